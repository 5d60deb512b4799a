import { z } from 'zod';
import { clusterName } from '../platform/schema/cluster-name.js';
import { snapshotRef, warning } from '../../engine/contract/common.js';
import { clusterSettings } from '../../engine/contract/settings.js';
import { workloadKinds } from '../../engine/contract/workload-kinds.js';
import { connectionOf, pageOf } from '../platform/paging.js';
import { isoDate } from '../platform/schema/dates.js';
import { snapshotCounts } from './counts.js';
import { IN_THE_FUTURE, latestCredibleTime } from './taken-at.js';

/** Serves as an id for reading. */
export const LATEST = 'latest';

export const manifestKey = z
  .object({
    snapshot: z.string().describe("The snapshot's id. The key holds for no other."),
    salt: z.string().describe("What its templates' secret fields were digested with."),
    workloadKinds: workloadKinds.describe("The custom kinds that the cluster's settings describe."),
  })
  .meta({ id: 'ManifestKey', description: 'What a client needs to strip a manifest, and still get the same answer.' });
export type ManifestKey = z.output<typeof manifestKey>;

export const snapshot = z
  .object({
    ...snapshotRef.shape,
    createdAt: z.string().describe('When it was uploaded, as an ISO date.'),
    kubernetesVersion: z.string().nullable().describe("The version that the upload named, or the newest kubelet's."),
    kinds: z.array(z.string()).describe('The kinds that were listed, even if empty. Nothing is known of the others.'),
    counts: snapshotCounts.describe('Its objects by kind.'),
    format: z.int().describe('The version of the format in which it is stored.'),
    dumpBytes: z.number().describe('The size of the dump, unpacked.'),
    storedBytes: z.number().describe('The size of what is stored.'),
    warnings: z.array(warning).describe('What was odd or missing in the dump.'),
  })
  .meta({ id: 'Snapshot', description: "A cluster's objects at one time. It never changes." });
export type Snapshot = z.output<typeof snapshot>;

export const uploadQuery = z.strictObject({
  takenAt: isoDate
    .refine((text) => new Date(text) <= latestCredibleTime(), IN_THE_FUTURE)
    .optional()
    .describe('When the dump was taken; now by default. A time in the future is refused.'),
  kubernetesVersion: clusterSettings.shape.kubernetesVersion.describe(
    "The API server's version; the newest kubelet's by default.",
  ),
  kinds: z
    .array(z.string())
    .optional()
    .describe('The kinds that were listed, as kubectl names them; by default those that occur.'),
});
export type UploadQuery = z.output<typeof uploadQuery>;

export const idempotencyKey = z
  .string()
  .regex(/^[ -~]{1,255}$/, 'Expected 1 to 255 printable ASCII characters')
  .optional();

export const snapshotIdArgs = z.strictObject({
  id: z.string().default(LATEST).describe("The snapshot's id, or `latest`."),
});
export const snapshotArgs = z.strictObject({ cluster: clusterName, ...snapshotIdArgs.shape });
export type SnapshotArgs = z.output<typeof snapshotArgs>;

export const deleteQuery = z.strictObject({
  withHistory: z
    .boolean()
    .default(false)
    .describe('Also deletes its totals, cost, audit and watch results, even if the snapshot itself is gone already.'),
});
export type DeleteQuery = z.output<typeof deleteQuery>;
export const deleteSnapshotArgs = z.strictObject({
  cluster: clusterName,
  id: snapshotRef.shape.id,
  ...deleteQuery.shape,
});
export type DeleteSnapshotArgs = z.output<typeof deleteSnapshotArgs>;

export const snapshotPage = pageOf(snapshot);
export const snapshotConnection = connectionOf(snapshot);
