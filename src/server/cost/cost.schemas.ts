import { z } from 'zod';
import { costRow } from '../../engine/contract/cost.js';
import { priceSource } from '../../engine/contract/prices.js';
import { historyAnswer, historyQuery } from '../capacity/capacity.schemas.js';
import { clusterName } from '../platform/schema/cluster-name.js';

export const costHistoryQuery = historyQuery.pick({ from: true, to: true, maxPoints: true }).extend({
  groupBy: z
    .string()
    .regex(
      /^(cluster|pool|zone|namespace)$/i,
      'Expected cluster, pool, zone or namespace. `cost` takes a snapshot and any group',
    )
    .default('cluster')
    .describe('`cluster`, `pool`, `zone` or `namespace`.'),
});
export type CostHistoryQuery = z.output<typeof costHistoryQuery>;
export const costHistoryArgs = z.strictObject({ cluster: clusterName, ...costHistoryQuery.shape });

export const costHistoryAnswer = z
  .object({
    ...historyAnswer.shape,
    rows: z.array(costRow).describe('Oldest first, then by group. Each is at the prices of its time.'),
    priceSources: z.array(priceSource).describe('Where those prices came from.'),
  })
  .meta({ id: 'CostHistoryAnswer', description: 'Cost over time.' });
export type CostHistoryAnswer = z.output<typeof costHistoryAnswer>;
