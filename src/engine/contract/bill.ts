import { z } from 'zod';
import { priceSources } from './prices.js';

export const moneyFields = {
  hourlyCost: z.number().nullable().describe('For an hour; null where a price that is part of it is unknown.'),
  monthlyCost: z.number().nullable().describe('For 730 hours; null likewise.'),
};

export const currency = z.string().nullable().describe('Such as USD; null where no price names one.');

export const bill = z
  .object({
    ...moneyFields,
    currency,
    nodesAdded: z.int().describe('The nodes that come, by a change or from the autoscaler.'),
    nodesRemoved: z.int().describe('The nodes that a change removes.'),
    unpricedNodes: z.array(z.string()).describe('Those of both that have no price, and serverless ones with new pods.'),
    priceSources,
  })
  .meta({ id: 'Bill', description: 'How much more the nodes cost than in the snapshot. A saving is negative.' });
export type Bill = z.output<typeof bill>;
