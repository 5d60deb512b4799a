import { z } from 'zod';
import { currency, moneyFields } from './bill.js';
import { answerFields } from './common.js';
import { priceSources } from './prices.js';
import { questionFields } from './question.js';

export const costRequest = z
  .strictObject({
    ...questionFields,
    groupBy: z
      .string()
      .regex(
        /^((node-|pod-)?label:)?\w[\w./-]*$/i,
        "Expected cluster, pool, zone, node, namespace, workload or a label's key",
      )
      .default('pool')
      .describe(
        "`cluster`, `pool`, `zone`, `node`, `namespace`, `workload`, or a label's key, which `node-label:` or `pod-label:` may precede.",
      ),
    selector: z.string().optional().describe("Counts only these nodes and their pods, in kubectl's -l syntax."),
  })
  .meta({ id: 'CostRequest', description: 'Asks what the nodes cost, and who requests it.' });
export type CostRequest = z.output<typeof costRequest>;

const knownHourlyCost = z.number().describe('The part of `hourlyCost` that is on nodes with a price.');

export const costRow = z
  .object({
    takenAt: z.string().describe('When the snapshot was taken, as an ISO date.'),
    group: z
      .string()
      .nullable()
      .describe("The name, or the label's value. Null for what has none, and for the idle row among groups of pods."),
    part: z
      .enum(['REQUESTED', 'IDLE'])
      .meta({ id: 'CostPart', description: 'What pods request, or the rest of the nodes.' }),
    ...moneyFields,
    cpuHourlyCost: z.number().nullable().describe('The part of `hourlyCost` that is for CPU.'),
    memoryHourlyCost: z.number().nullable().describe('The part that is for memory.'),
    gpuHourlyCost: z.number().nullable().describe('The part that is for GPUs.'),
    knownHourlyCost,
    currency,
    unpricedNodes: z.int().describe('On how many nodes without a price it has a share.'),
  })
  .meta({ id: 'CostRow', description: 'One part of the cost of one group at one time. The rows add up to the whole.' });
export type CostRow = z.output<typeof costRow>;

export const unpricedNode = z
  .object({
    name: z.string().describe("The node's name."),
    pool: z.string().nullable().describe('Its pool.'),
    instanceType: z.string().nullable().describe('Its instance type.'),
    reason: z.string().describe('Why it has no price.'),
  })
  .meta({ id: 'UnpricedNode', description: 'A node whose price is unknown.' });
export type UnpricedNode = z.output<typeof unpricedNode>;

export const costAnswer = z
  .object({
    ...answerFields,
    ...moneyFields,
    idleHourlyCost: z.number().nullable().describe('The part of `hourlyCost` that no pod requests.'),
    knownHourlyCost,
    currency,
    rows: z.array(costRow).describe('By group, with what is requested before what is idle.'),
    unpricedNodes: z.array(unpricedNode).describe('By name.'),
    priceSources,
  })
  .meta({ id: 'CostAnswer', description: 'What the nodes cost, and who requests it.' });
export type CostAnswer = z.output<typeof costAnswer>;
