import { z } from 'zod';
import { answerFields } from './common.js';
import { figure, networkMode, providerName } from './providers.js';
import { questionFields } from './question.js';

export const podLimitsRequest = z
  .strictObject({
    ...questionFields,
    selector: z.string().optional().describe("Lists only these nodes, in kubectl's -l syntax."),
  })
  .meta({ id: 'PodLimitsRequest', description: "Asks for each node's pod slots and pod IPs." });
export type PodLimitsRequest = z.output<typeof podLimitsRequest>;

export const nodePodLimits = z
  .object({
    name: z.string().describe("The node's name."),
    pool: z.string().nullable().describe('Its node pool.'),
    instanceType: z.string().nullable().describe('Its instance type.'),
    maxPods: z.int().describe('Its pod slots.'),
    pods: z.int().describe('The slots that are taken.'),
    hostNetworkPods: z.int().describe('Of those, the pods that need no address.'),
    podIps: z.int().nullable().describe('Its pod IPs; null where no limit is known.'),
    usedPodIps: z.int().describe('The pods on it that need one of them.'),
    safeMaxPods: z.int().nullable().describe('The highest safe max pods: its pod IPs plus its hostNetwork pods.'),
    figures: z.array(figure).describe('The arithmetic and sources of `podIps` and `safeMaxPods`.'),
  })
  .meta({ id: 'NodePodLimits', description: 'The two limits on the pods of one node.' });
export type NodePodLimits = z.output<typeof nodePodLimits>;

export const podLimitsAnswer = z
  .object({
    ...answerFields,
    provider: providerName.nullable().describe('The provider; null where none is detected.'),
    networkMode: networkMode.nullable().describe('Its network mode.'),
    additionalNodes: z
      .int()
      .nullable()
      .describe(
        'How many more nodes the container CIDR allows; null without `network.containerCidrs` in the settings.',
      ),
    figures: z.array(figure).describe('The arithmetic and source of `additionalNodes`.'),
    nodes: z.array(nodePodLimits).describe('The nodes, by name, without the serverless ones.'),
  })
  .meta({ id: 'PodLimitsAnswer', description: 'Pod slots against pod IPs, for each node.' });
export type PodLimitsAnswer = z.output<typeof podLimitsAnswer>;
