import { countOf } from '../../engine/base/collections.js';
import type { CostRow } from '../../engine/contract/cost.js';
import type { PriceSource } from '../../engine/contract/prices.js';
import { costRowsOf, isBilled, nodeCostsOf } from '../../engine/cost/index.js';
import { sourcesOf } from '../../engine/index.js';
import { KEPT_DIMENSIONS } from '../capacity/capacity.task.js';
import { snapshotTask } from '../snapshots/loaded-snapshots.task.js';

/** Stored as JSON, so a field that is added must be optional. A row's time is its sample's, which can be corrected. */
export interface CostFigures {
  readonly rows: readonly Omit<CostRow, 'takenAt'>[];
  readonly unpricedNodes: number;
  readonly priceSources: readonly PriceSource[];
}

export interface CostTotal {
  readonly dimension: (typeof KEPT_DIMENSIONS)[number];
  readonly rowCount: number;
  /** `CostFigures`, serialised here to spare the main thread. */
  readonly figures: string;
}

export const snapshotCosts = snapshotTask<null, CostTotal[]>(import.meta.url, 'snapshotCosts', (_, { cluster }) => {
  const costs = nodeCostsOf(cluster, cluster.nodes.all.filter(isBilled));
  const prices = costs.map(({ price }) => price);
  const common = { unpricedNodes: countOf(prices, (price) => price === null), priceSources: sourcesOf(prices) };
  return KEPT_DIMENSIONS.map((dimension) => {
    const rows = costRowsOf(cluster, costs, { by: dimension }).map(({ takenAt: _takenAt, ...row }) => row);
    return { dimension, rowCount: rows.length, figures: JSON.stringify({ rows, ...common } satisfies CostFigures) };
  });
});
