import { z } from 'zod';
import { clusterSettings } from '../../engine/contract/settings.js';
import { connectionOf, pageOf } from '../platform/paging.js';
import { clusterName } from '../platform/schema/cluster-name.js';

export const cluster = z
  .object({
    name: z.string().describe("The cluster's name."),
    createdAt: z.string().describe('When Stowage first heard of it, as an ISO date.'),
    settings: clusterSettings.describe('What its dumps cannot say.'),
  })
  .meta({ id: 'Cluster', description: 'A Kubernetes cluster, which has snapshots.' });
export type Cluster = z.output<typeof cluster>;

export const clusterUpdate = z
  .strictObject({ settings: clusterSettings.optional().describe('Replaces all settings; none by default.') })
  .meta({ id: 'ClusterUpdate', description: "A cluster's new settings." });
export type ClusterUpdate = z.output<typeof clusterUpdate>;

export const clusterArgs = z.strictObject({ name: clusterName });
export type ClusterArgs = z.output<typeof clusterArgs>;
export const clusterUpdateArgs = clusterArgs.extend(clusterUpdate.shape);

export const clusterPage = pageOf(cluster);
export const clusterConnection = connectionOf(cluster);
