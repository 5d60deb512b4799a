import { z } from 'zod';
import { labelMap } from '../../engine/contract/common.js';
import { settingsPatch } from '../../engine/contract/question.js';
import { clusterSettings } from '../../engine/contract/settings.js';
import { isLabelValue, isQualifiedName } from '../../engine/kubernetes/names.js';
import { connectionOf, pageOf } from '../platform/paging.js';
import { clusterName } from '../platform/schema/cluster-name.js';

export const MAX_LABELS = 64;
const BAD_KEY = 'Expected a key such as env or example.com/env';

const labels = z.record(
  z.string().refine(isQualifiedName),
  z.string().refine(isLabelValue, 'Expected up to 63 letters, digits and inner "-", "_" or "."'),
  { error: ({ code }) => (code === 'invalid_key' ? BAD_KEY : undefined) },
);

export const cluster = z
  .object({
    name: z.string().describe("The cluster's name."),
    createdAt: z.string().describe('When Stowage first heard of it, as an ISO date.'),
    labels: labelMap.describe('What selects it in a fleet.'),
    settings: clusterSettings.describe('What its dumps cannot say.'),
  })
  .meta({ id: 'Cluster', description: 'A Kubernetes cluster, which has snapshots.' });
export type Cluster = z.output<typeof cluster>;

export const clusterUpdate = z
  .strictObject({
    settings: clusterSettings.optional().describe('Replaces all settings; none by default, unless `labels` is given.'),
    labels: labels.optional().describe('Replaces all labels; by default they stay.'),
  })
  .meta({ id: 'ClusterUpdate', description: "A cluster's new settings and labels." });
export type ClusterUpdate = z.output<typeof clusterUpdate>;

export const labelChange = z
  .strictObject({
    set: labels.optional().describe('The labels to add or to overwrite.'),
    remove: z
      .array(z.string().refine(isQualifiedName, BAD_KEY))
      .max(1000)
      .optional()
      .describe('The keys to remove first.'),
  })
  .meta({ id: 'LabelChange', description: "A change to some of a cluster's labels." });
export type LabelChange = z.output<typeof labelChange>;
export const labelChangeArgs = z.strictObject({ cluster: clusterName, ...labelChange.shape });

export const settingsPatchArgs = z.strictObject({ cluster: clusterName, settings: settingsPatch });
export type SettingsPatchArgs = z.output<typeof settingsPatchArgs>;

export const clusterArgs = z.strictObject({ name: clusterName });
export type ClusterArgs = z.output<typeof clusterArgs>;
export const clusterUpdateArgs = clusterArgs.extend(clusterUpdate.shape);

export const clusterPage = pageOf(cluster);
export const clusterConnection = connectionOf(cluster);
