import { z } from 'zod';
import { isDnsLabel } from '../kubernetes/names.js';
import type { WarningCode } from './warning-codes.js';
import { bill } from './bill.js';

export const labelMap = z.record(z.string(), z.string());
export const LONGEST_SECONDS = 31_536_000;
export const seconds = z.number().min(0).max(LONGEST_SECONDS);
export const count = z.int().min(0);

/** For a namespace that is only looked up, where a wrong name finds nothing. */
export const soughtNamespace = z.string().trim();
/** A name that no namespace can have would escape every quota, or select nothing and so pass. */
export const namespaceName = soughtNamespace.refine(
  isDnsLabel,
  'Expected a namespace: up to 63 of a-z, 0-9 and inner "-"',
);

export const workloadFields = {
  group: z.string().describe('The API group; empty for the core group.'),
  kind: z.string().describe('The kind, such as Deployment.'),
  namespace: z.string().describe('The namespace.'),
  name: z.string().describe('The name.'),
};

export const workloadRef = z
  .object(workloadFields)
  .meta({ id: 'WorkloadRef', description: "A pod's top controller, or the pod itself where it has none." });
export type WorkloadRef = z.output<typeof workloadRef>;

export const workloadTarget = z
  .strictObject({
    group: z.string().optional().describe('The API group, needed only where two groups have this kind.'),
    kind: z.string().default('Deployment').describe('The kind.'),
    namespace: soughtNamespace.default('default').describe('The namespace.'),
    name: z.string().min(1).describe('The name.'),
  })
  .meta({ id: 'WorkloadTarget', description: 'Names a workload.' });
export type WorkloadTarget = z.output<typeof workloadTarget>;

export const severity = z
  .enum(['INFO', 'WARNING', 'ERROR'])
  .meta({ id: 'Severity', description: 'How much it matters.' });
export type Severity = z.output<typeof severity>;

export const warning = z
  .object({
    // Text to a client, since the list grows with each release.
    code: z.string().describe('A stable code, such as PARTIAL_SNAPSHOT.') as z.ZodType<WarningCode>,
    severity: severity.describe('How far it could change the answer.'),
    subject: z.string().nullable().describe('The object or kind that it is about.'),
    message: z.string().describe('What was left out or assumed.'),
  })
  .meta({ id: 'Warning', description: 'Something that the answer could not take into account.' });
export type Warning = z.output<typeof warning>;

export const snapshotRef = z
  .object({
    id: z.string().describe("The snapshot's id."),
    cluster: z.string().describe("The cluster's name."),
    takenAt: z.string().describe('When the snapshot was taken, as an ISO date.'),
  })
  .meta({ id: 'SnapshotRef', description: 'The snapshot that an answer is about.' });
export type SnapshotRef = z.output<typeof snapshotRef>;

export const answerFields = {
  snapshot: snapshotRef.describe('The snapshot that was asked.'),
  planId: z.string().nullable().describe("The saved plan's id, where the question was saved."),
  warnings: z.array(warning).describe('What the answer could not take into account.'),
  bill: bill
    .nullable()
    .default(null)
    .describe(
      'What the `changes` add to the bill, and a fit, explanation, drain or peak. Null where there is neither.',
    ),
};

export const fix = z
  .object({
    description: z.string().describe('The change, in words.'),
    request: z
      .record(z.string(), z.unknown())
      .describe('Fields to add to the question: append `changes` and `patches`, and replace any other field.'),
  })
  .meta({ id: 'Fix', description: 'A change that the engine has tried and found to work.' });
export type Fix = z.output<typeof fix>;

export const hint = z
  .object({
    code: z.string().describe('A stable code, such as LABEL_VALUE_CASE.'),
    message: z.string().describe('What is probably wrong.'),
    fix: fix.nullable().describe('A change that mends it.'),
  })
  .meta({ id: 'Hint', description: 'A likely cause of a failure.' });
export type Hint = z.output<typeof hint>;

export { withFix } from './with-fix.js';
