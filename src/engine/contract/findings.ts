import { z } from 'zod';
import { answerFields, fix, severity, workloadRef } from './common.js';
import { questionFields } from './question.js';

export const findingsRequest = z
  .strictObject({
    ...questionFields,
    severity: severity.optional().describe('Only findings that are at least this severe.'),
    namespace: z.string().min(1).optional().describe('Only findings in this namespace, and so none about nodes.'),
  })
  .meta({ id: 'FindingsRequest', description: 'Asks for an audit of a snapshot.' });
export type FindingsRequest = z.output<typeof findingsRequest>;

export const finding = z
  .object({
    code: z.string().describe('A stable code, such as BUDGET_ALLOWS_NO_DISRUPTION.'),
    severity: severity.describe('ERROR where something fails now, or will at the next eviction or rollout.'),
    subject: z.string().describe('The object that it is about, as "Kind namespace/name" or "Node name".'),
    namespace: z.string().nullable().describe("The subject's namespace."),
    workload: workloadRef.nullable().describe('The workload that it is about.'),
    node: z.string().nullable().describe('The node that it is about.'),
    message: z.string().describe('What is wrong, and what would come of it.'),
    fix: fix.nullable().describe('A change after which the finding is gone.'),
  })
  .meta({ id: 'Finding', description: 'A risk in how a cluster is set up.' });
export type Finding = z.output<typeof finding>;

export const findingsAnswer = z
  .object({ ...answerFields, findings: z.array(finding).describe('The most severe first, then by code and subject.') })
  .meta({ id: 'FindingsAnswer', description: 'An audit of a snapshot.' });
export type FindingsAnswer = z.output<typeof findingsAnswer>;
