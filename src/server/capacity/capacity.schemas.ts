import { z } from 'zod';
import { clusterName } from '../platform/schema/cluster-name.js';
import { capacityFields, capacityRow } from '../../engine/contract/capacity.js';
import { answerFields, snapshotRef } from '../../engine/contract/common.js';
import { isoDate } from '../platform/schema/dates.js';
import { LATEST } from '../snapshots/snapshots.schemas.js';

export const historyQuery = z.strictObject({
  ...capacityFields,
  from: isoDate.optional().describe('The earliest time, inclusive; the beginning by default.'),
  to: isoDate.optional().describe('The latest time, inclusive; the end by default.'),
  maxPoints: z
    .int()
    .min(1)
    .max(10_000)
    .default(500)
    .describe('With more snapshots than this, time is cut into equal steps, and the last one of each stands for it.'),
});
export type HistoryQuery = z.output<typeof historyQuery>;
export const historyArgs = z.strictObject({ cluster: clusterName, ...historyQuery.shape });

export const historyAnswer = z
  .object({
    snapshot: snapshotRef.nullable().describe('The newest snapshot in the range, which may have been deleted since.'),
    stepSeconds: z.number().nullable().describe('The length of a step; null where every point in time is shown.'),
    warnings: answerFields.warnings,
    rows: z.array(capacityRow).describe('Oldest first, then by group and resource.'),
  })
  .meta({ id: 'HistoryAnswer', description: 'Capacity over time.' });
export type HistoryAnswer = z.output<typeof historyAnswer>;

export const diffQuery = z.strictObject({
  from: z.string().optional().describe("A snapshot's id; by default the one before `to`."),
  to: z.string().default(LATEST).describe("A snapshot's id, or `latest`."),
});
export type DiffQuery = z.output<typeof diffQuery>;
export const diffArgs = z.strictObject({ cluster: clusterName, ...diffQuery.shape });
