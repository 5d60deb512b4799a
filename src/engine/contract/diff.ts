import { z } from 'zod';
import { answerFields, snapshotRef, workloadFields } from './common.js';

const fieldChange = z
  .object({
    field: z.string().describe('Its path, such as `template.spec.containers[web].image`.'),
    from: z.string().nullable().describe('The value before; null if there was none.'),
    to: z.string().nullable().describe('The value after; null if there is none.'),
  })
  .meta({ id: 'FieldChange', description: 'A value that differs between two snapshots.' });
export type FieldChange = z.output<typeof fieldChange>;

const differenceFields = {
  change: z
    .enum(['ADDED', 'REMOVED', 'CHANGED'])
    .meta({ id: 'DiffChange', description: 'What became of an object between two snapshots.' }),
  fields: z.array(fieldChange).describe('What differs, by path; empty unless it is CHANGED.'),
};
export type Difference = z.output<z.ZodObject<typeof differenceFields>>;

const nodeDiff = z
  .object({ name: z.string().describe("The node's name."), ...differenceFields })
  .meta({ id: 'NodeDiff', description: 'A node that was added, removed or changed.' });

const workloadDiff = z
  .object({ ...workloadFields, ...differenceFields })
  .meta({ id: 'WorkloadDiff', description: 'A workload that was added, removed or changed.' });

export const diffAnswer = z
  .object({
    snapshot: snapshotRef.describe('The same as `to`.'),
    from: snapshotRef.describe('The snapshot that stands for before.'),
    to: snapshotRef.describe('The snapshot that stands for after.'),
    warnings: answerFields.warnings,
    nodes: z.array(nodeDiff).describe('The nodes that differ, by name.'),
    workloads: z.array(workloadDiff).describe('The workloads that differ, by namespace and name.'),
  })
  .meta({ id: 'DiffAnswer', description: 'How two snapshots differ.' });
export type DiffAnswer = z.output<typeof diffAnswer>;
