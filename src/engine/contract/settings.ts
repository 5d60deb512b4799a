import { z } from 'zod';

export const clusterSettings = z
  .strictObject({
    kubernetesVersion: z
      .string()
      .regex(/^v?\d+\.\d+(\.\d+)?([-+].*)?$/, 'Expected a version such as v1.34.3')
      .optional()
      .describe("Overrides the snapshots' version."),
    scheduler: z.record(z.string(), z.unknown()).optional().describe("The cluster's KubeSchedulerConfiguration."),
  })
  .meta({ id: 'ClusterSettings', description: 'What a dump cannot say about a cluster.' });
export type ClusterSettings = z.output<typeof clusterSettings>;
