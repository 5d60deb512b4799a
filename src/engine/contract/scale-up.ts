import { z } from 'zod';
import { taint } from './changes.js';
import { answerFields, count, labelMap } from './common.js';
import { drainFlagFields, drainTargetFields } from './drain.js';
import { manifestFields } from './fit.js';
import { hourlyPrice, priceSources } from './prices.js';
import { questionFields } from './question.js';

export const scaleUpCandidate = z
  .strictObject({
    pool: z.string().optional().describe('A node pool.'),
    instanceType: z
      .string()
      .optional()
      .describe("An instance type. With `pool` or `like`, the nodes keep that one's labels, taints and zones."),
    like: z.string().optional().describe('The name of a node to copy.'),
    labels: labelMap.optional().describe('Labels to set on the new nodes.'),
    taints: z.array(taint).optional().describe("The new nodes' taints, in place of their model's."),
    hourlyPrice: hourlyPrice
      .optional()
      .describe("The price of one node, in place of the one in the cluster's settings."),
  })
  .meta({
    id: 'ScaleUpCandidate',
    description: 'A kind of node to try. Give `pool` or `like`, or an `instanceType`, or both.',
  });
export type ScaleUpCandidate = z.output<typeof scaleUpCandidate>;

export const scaleUpRequest = z
  .strictObject({
    ...questionFields,
    manifest: z.string().optional().describe('Makes room for this manifest.'),
    ...manifestFields,
    replicas: count.optional().describe('Overrides the replicas of a manifest with one workload.'),
    drain: z
      .strictObject({ ...drainTargetFields, ...drainFlagFields })
      .meta({ id: 'ScaleUpDrain', description: 'A drain that has to complete and recover.' })
      .optional()
      .describe('Makes room for this drain. With neither it nor `manifest`, room is made for the Pending pods.'),
    candidates: z
      .array(scaleUpCandidate)
      .min(1)
      .max(100)
      .optional()
      .describe("By default the cluster's pools and priced instance types, and each kind of node outside a pool."),
  })
  .meta({ id: 'ScaleUpRequest', description: 'Asks which nodes to add.' });
export type ScaleUpRequest = z.output<typeof scaleUpRequest>;

const candidateFields = {
  pool: z.string().nullable().describe('The node pool.'),
  instanceType: z.string().nullable().describe("The new nodes' instance type."),
  like: z.string().nullable().describe('The node that is copied.'),
};

export const scaleUpOption = z
  .object({
    description: z.string().describe('The option, in words.'),
    ...candidateFields,
    nodes: z.int().describe('How many nodes to add.'),
    hourlyPrice: z.number().nullable().describe('The price of them all; null where none is known.'),
    provisionSeconds: z.number().nullable().describe("How long they take to turn Ready, from the pool's settings."),
    doubt: z
      .string()
      .nullable()
      .default(null)
      .describe('Why the pods may not run there although they are placed, such as a new architecture.'),
    changes: z.array(z.record(z.string(), z.unknown())).describe("Steps to append to any question's `changes`."),
  })
  .meta({ id: 'ScaleUpOption', description: 'Nodes with which the engine has seen it succeed.' });
export type ScaleUpOption = z.output<typeof scaleUpOption>;

export const rejectedCandidate = z
  .object({ ...candidateFields, message: z.string().describe('Why no number of these nodes is enough.') })
  .meta({ id: 'RejectedCandidate', description: 'A kind of node that does not help.' });
export type RejectedCandidate = z.output<typeof rejectedCandidate>;

export const scaleUpAnswer = z
  .object({
    ...answerFields,
    needed: z.boolean().describe('Whether it fails as the cluster is. If not, the only option adds no node.'),
    options: z
      .array(scaleUpOption)
      .describe('Best first: those with no `doubt`, the cheapest of those with a price, then the fewest nodes.'),
    priceSources,
    rejected: z.array(rejectedCandidate).describe('The candidates that do not help.'),
    message: z.string().nullable().describe('Where there is no option: why no number of nodes would help.'),
  })
  .meta({ id: 'ScaleUpAnswer', description: 'The fewest or cheapest nodes that make it succeed.' });
export type ScaleUpAnswer = z.output<typeof scaleUpAnswer>;
