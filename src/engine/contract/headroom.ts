import { z } from 'zod';
import { autoscalerMessage, scalingFields } from './autoscaling.js';
import { answerFields, workloadFields, workloadTarget } from './common.js';
import { injectedContainer, manifestFields, placement } from './fit.js';
import { questionFields } from './question.js';

export const headroomRequest = z
  .strictObject({
    ...questionFields,
    manifest: z.string().optional().describe('YAML or JSON text with one or more objects.'),
    ...manifestFields,
    workload: workloadTarget.optional().describe('A workload of the snapshot; stands instead of `manifest`.'),
  })
  .meta({ id: 'HeadroomRequest', description: 'Asks how many more replicas fit.' });
export type HeadroomRequest = z.output<typeof headroomRequest>;

export const headroomLimit = z
  .object({
    plugin: z.string().describe('The scheduler or admission plugin, or PodNetwork for pod IPs.'),
    message: z.string().describe('What runs out, such as "Insufficient cpu".'),
    nodes: z.int().describe('The nodes on which it does.'),
  })
  .meta({ id: 'HeadroomLimit', description: 'Something that keeps one more replica from starting.' });
export type HeadroomLimit = z.output<typeof headroomLimit>;

export const autoscalerHeadroom = z
  .object({
    name: z.string().describe("The HorizontalPodAutoscaler's name."),
    maxReplicas: z.int().describe('The most replicas that it may ask for.'),
    fits: z.boolean().describe('Whether that many would start.'),
    shortfall: z.int().describe('How many of them would not.'),
  })
  .meta({ id: 'AutoscalerHeadroom', description: 'Whether a HorizontalPodAutoscaler can reach its maximum.' });
export type AutoscalerHeadroom = z.output<typeof autoscalerHeadroom>;

export const workloadHeadroom = z
  .object({
    ...workloadFields,
    currentReplicas: z.int().describe('Its replicas that have a node now.'),
    additionalReplicas: z.int().describe('How many more would start, with no preemption.'),
    capped: z
      .boolean()
      .describe('Whether counting stopped at the limit on replicas or added nodes, so that more may fit.'),
    message: z.string().nullable().describe('Why the next replica would not start.'),
    autoscalerMessage,
    ...scalingFields,
    limitedBy: z.array(headroomLimit).describe('What runs out on the nodes that could take it, the commonest first.'),
    placements: z.array(placement).describe('Where the additional replicas go, by node name.'),
    injectedContainers: z.array(injectedContainer).describe('Sidecars that were added to the template.'),
    autoscaler: autoscalerHeadroom.nullable().describe('The HorizontalPodAutoscaler that targets it.'),
  })
  .meta({ id: 'WorkloadHeadroom', description: 'How far one workload can grow, if no other does.' });
export type WorkloadHeadroom = z.output<typeof workloadHeadroom>;

export const headroomAnswer = z
  .object({ ...answerFields, workloads: z.array(workloadHeadroom).describe("The workloads, in the manifest's order.") })
  .meta({ id: 'HeadroomAnswer', description: 'How many more replicas fit, and what runs out first.' });
export type HeadroomAnswer = z.output<typeof headroomAnswer>;
