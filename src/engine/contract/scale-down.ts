import { z } from 'zod';
import { autoscalerKind, scalingFields } from './autoscaling.js';
import { answerFields, fix, seconds, workloadRef } from './common.js';
import { questionFields } from './question.js';

export const scaleDownRequest = z
  .strictObject({
    ...questionFields,
    patienceSeconds: seconds
      .default(1800)
      .describe("How long one of Karpenter's timers is waited for: consolidateAfter, a budget's window, or an expiry."),
  })
  .meta({ id: 'ScaleDownRequest', description: "Asks what the cluster's autoscaler does if it is left alone." });
export type ScaleDownRequest = z.output<typeof scaleDownRequest>;

export const nodeFate = z
  .object({
    name: z.string().describe("The node's name."),
    pool: z.string().nullable().describe('Its pool.'),
    action: z
      .enum(['KEEP', 'DELETE', 'REPLACE'])
      .meta({ id: 'ScaleDownAction', description: 'REPLACE means that a new node is launched for its pods.' }),
    reason: z.string().describe("cluster-autoscaler's own code, or the reason of Karpenter's event."),
    message: z.string().describe('The pod, budget or annotation behind it.'),
    hourlyPrice: z.number().nullable().describe('Its price; null where that is unknown.'),
    goneAtSeconds: z.number().nullable().describe('When it is gone; null if it stays.'),
    fix: fix.nullable().describe('A change after which a node that is kept goes.'),
  })
  .meta({ id: 'NodeFate', description: 'What the autoscaler does with one node.' });
export type NodeFate = z.output<typeof nodeFate>;

export const scaleDownAnswer = z
  .object({
    ...answerFields,
    autoscaler: autoscalerKind.describe('The program that was simulated.'),
    nodes: z.array(nodeFate).describe('Every node of the snapshot, by name.'),
    ...scalingFields,
    outages: z
      .array(workloadRef)
      .default([])
      .describe('Workloads that drop to no Ready pod: a node that goes has their only one, or all and no budget.'),
    lostPods: z.array(z.string()).default([]).describe('Running pods on the nodes that go, which nothing replaces.'),
    hourlyCostBefore: z.number().nullable().describe('What all nodes cost now; null where a price is unknown.'),
    hourlyCostAfter: z.number().nullable().describe('What they cost in the end; null where a price is unknown.'),
    hourlySavings: z.number().nullable().describe('The difference, for which only nodes that come or go need a price.'),
  })
  .meta({ id: 'ScaleDownAnswer', description: 'What the autoscaler does, until nothing more changes.' });
export type ScaleDownAnswer = z.output<typeof scaleDownAnswer>;
