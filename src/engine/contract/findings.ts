import { z } from 'zod';
import { answerFields, fix, namespaceName, severity, workloadRef } from './common.js';
import { questionFields } from './question.js';

/** A later release may add to these, so an answer's `code` is plain text. */
export const FINDING_CODES = [
  'ALL_REPLICAS_ON_ONE_NODE',
  'BUDGET_ALLOWS_NO_DISRUPTION',
  'CPU_STRANDED',
  'DIFFERS_BY_VERSION',
  'MAX_PODS_ABOVE_POD_IPS',
  'MAX_REPLICAS_BEYOND_CAPACITY',
  'NEW_PODS_WOULD_NOT_RUN',
  'NODE_AFFINITY_DRIFT',
  'NODE_AFFINITY_DRIFT_STRANDS',
  'NODE_NEVER_SCALES_DOWN',
  'NODE_NOT_READY',
  'NODE_SHORT_OF_POD_IPS',
  'NODE_SHORT_OF_POD_SLOTS',
  'OVERLAPPING_BUDGETS',
  'PODS_NOT_CREATED',
  'PODS_PENDING',
  'ROLLOUT_WOULD_STALL',
  'SINGLE_ELIGIBLE_NODE',
] as const;
export type FindingCode = (typeof FINDING_CODES)[number];

export const findingsRequest = z
  .strictObject({
    ...questionFields,
    severity: severity.optional().describe('Only findings that are at least this severe.'),
    namespace: namespaceName
      .optional()
      .describe(
        'Only findings in this namespace, so none about nodes. With `manifest`: that of objects that name none.',
      ),
    manifest: z
      .string()
      .optional()
      .describe('Applies this first, and gives only the findings about it or caused by it.'),
    regressionsOnly: z.boolean().optional().describe('With `manifest`: only the findings that are new, or graver.'),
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
