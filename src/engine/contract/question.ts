import { z } from 'zod';
import { change } from './changes.js';
import { labelMap, namespaceName, seconds, workloadRef, workloadTarget } from './common.js';
import { kubernetesVersion } from './providers.js';

const timingFields = {
  podStartupSeconds: seconds.optional().describe("From binding to Ready. By default, as the workload's pods show it."),
  podShutdownSeconds: seconds
    .optional()
    .describe('From deletion to gone, never more than the grace period. By default, the whole grace period.'),
};

export const timing = z
  .strictObject({
    ...timingFields,
    workloads: z
      .array(
        z
          .strictObject({ workload: workloadTarget.describe('The workload.'), ...timingFields })
          .meta({ id: 'WorkloadTiming', description: "One workload's start-up and shutdown times." }),
      )
      .optional()
      .describe('Times for single workloads, which win over the general ones.'),
  })
  .meta({ id: 'Timing', description: 'How long pods take to start and to stop.' });
export type Timing = z.output<typeof timing>;

export const assumedTiming = z
  .object({
    workload: workloadRef.describe('The workload.'),
    podStartupSeconds: z.number().describe('From binding to Ready.'),
    podShutdownSeconds: z.number().describe('From deletion to gone.'),
    startupSource: z
      .enum(['REQUEST', 'SNAPSHOT', 'DEFAULT'])
      .meta({ id: 'TimingSource', description: 'Where a start-up time comes from.' }),
  })
  .meta({ id: 'AssumedTiming', description: "The times that were assumed for a workload's pods." });
export type AssumedTiming = z.output<typeof assumedTiming>;

export const sidecarOverride = z
  .strictObject({
    namespace: namespaceName.optional().describe('Holds for this namespace only.'),
    workload: workloadTarget.optional().describe('Holds for this workload only.'),
    containers: z
      .array(
        z
          .strictObject({
            name: z.string().min(1).describe("The container's name."),
            requests: labelMap.optional().describe('Its requests, as quantities.'),
            limits: labelMap.optional().describe('Its limits, as quantities.'),
          })
          .meta({ id: 'Sidecar', description: 'A container that a webhook adds.' }),
      )
      .describe('The containers that are injected; an empty list means none.'),
  })
  .meta({ id: 'SidecarOverride', description: 'States what webhooks inject, in place of what the snapshot shows.' });
export type SidecarOverride = z.output<typeof sidecarOverride>;

export const settingsPatch = z
  .record(z.string(), z.unknown().nullable())
  .describe(
    'A JSON Merge Patch of the settings, in which null removes one. To touch only some `instanceTypes` or `nodePools`, give them as a mapping by name.',
  );

/** What every question takes. */
export const questionFields = {
  snapshot: z.string().optional().describe("A snapshot's id; the latest by default."),
  maxSnapshotAgeSeconds: z.number().min(0).optional().describe('A snapshot that is older than this is an error.'),
  kubernetesVersion: kubernetesVersion
    .optional()
    .describe("Answers as a control plane of this version would, such as v1.37. By default, the cluster's own."),
  settings: settingsPatch
    .optional()
    .describe("Tries a change to the cluster's settings, given as for `patchSettings`, without storing it."),
  changes: z.array(change).max(1000).optional().describe('What-if steps, applied first and in order.'),
  timing: timing.optional().describe('How long pods take to start and to stop.'),
  sidecars: z.array(sidecarOverride).optional().describe('Overrides the injected sidecars; the narrowest entry wins.'),
  autoscale: z
    .boolean()
    .optional()
    .describe('Whether the node autoscaler acts. By default it does, where the snapshot or the settings show one.'),
  save: z.boolean().optional().describe('Stores the plan and returns its `planId`.'),
};

export type QuestionOptions = z.output<z.ZodObject<typeof questionFields>>;
