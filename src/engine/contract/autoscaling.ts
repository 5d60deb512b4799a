import { z } from 'zod';
import { priceSources } from './prices.js';

export const autoscalerKind = z
  .enum(['KARPENTER', 'CLUSTER_AUTOSCALER', 'NONE'])
  .meta({ id: 'AutoscalerKind', description: 'A program that adds and removes nodes.' });
export type AutoscalerKind = z.output<typeof autoscalerKind>;

export const autoscalerSettings = z
  .strictObject({
    kind: autoscalerKind.optional().describe('The program; by default the one that the snapshot shows.'),
    version: z
      .string()
      .regex(/^v?\d+\.\d+(\.\d+)?([-+].*)?$/, 'Expected a version such as 1.14')
      .optional()
      .describe("The program's version; by default that of its image, or else the newest that is modelled."),
    flags: z
      .array(z.string().max(1000))
      .max(200)
      .optional()
      .describe("Spelt as the program's own, such as --expander=priority. They win over those in the snapshot."),
  })
  .meta({ id: 'AutoscalerSettings', description: "Overrides what the snapshot shows of the cluster's autoscaler." });
export type AutoscalerSettings = z.output<typeof autoscalerSettings>;

export const addedNode = z
  .object({
    name: z.string().describe('A made-up name, by which the rest of the answer knows it.'),
    pool: z.string().describe('Its NodePool or node group.'),
    instanceType: z.string().nullable().describe('Its instance type.'),
    zone: z.string().nullable().describe('Its zone.'),
    capacityType: z.string().nullable().describe('on-demand, spot or reserved.'),
    hourlyPrice: z.number().nullable().describe('Its price; null where that is unknown.'),
    readyAtSeconds: z.number().describe("When it is Ready; 0 if it comes before the question's own clock starts."),
    uncertainty: z.string().nullable().describe('Why the real node may be of another type, zone or pool.'),
  })
  .meta({ id: 'AddedNode', description: "A node that the cluster's autoscaler adds." });
export type AddedNode = z.output<typeof addedNode>;

export const nodesAdded = z.array(addedNode).default([]).describe('The nodes that the autoscaler adds, in order.');

/** What an answer has in which nodes may come. */
export const scalingFields = { nodesAdded, priceSources };
export type Scaling = z.output<z.ZodObject<typeof scalingFields>>;

export const autoscalerMessage = z
  .string()
  .nullable()
  .default(null)
  .describe('Why the autoscaler adds no node for the next replica, in its own words.');
