import { groupBy } from '../../engine/base/collections.js';
import type { CostFigures, CostTotal } from '../cost/cost.task.js';

export type ClusterCosts = Partial<Record<CostTotal['dimension'], CostFigures>>;

export const COST_HELP = {
  hourly_cost: 'What the nodes cost, by whether pods request it or it is idle.',
  pool_hourly_cost: "What a pool's nodes cost.",
  zone_hourly_cost: "What a zone's nodes cost.",
  namespace_hourly_cost: "The cost of what a namespace's pods request.",
  unpriced_nodes: 'Nodes whose price is unknown. A cost that they are part of is not exported.',
};

type Report = (name: keyof typeof COST_HELP, labels: Record<string, string>, value: number) => void;

/** A group has both of its parts or neither, so that no sum over them is short. */
function knownRowsOf(figures: CostFigures | undefined): CostFigures['rows'] {
  const groups = [...groupBy(figures?.rows ?? [], ({ group }) => group).values()];
  return groups.filter((parts) => parts.every(({ hourlyCost }) => hourlyCost !== null)).flat();
}

export function reportCosts(report: Report, cluster: string, costs: ClusterCosts): void {
  if (costs.CLUSTER) report('unpriced_nodes', { cluster }, costs.CLUSTER.unpricedNodes);
  const labelsOf = ({ part, currency }: CostFigures['rows'][number]): Record<string, string> => ({
    part: part.toLowerCase(),
    currency: currency ?? '',
  });
  for (const row of knownRowsOf(costs.CLUSTER))
    report('hourly_cost', { cluster, ...labelsOf(row) }, row.knownHourlyCost);
  for (const [label, figures] of [
    ['pool', costs.POOL],
    ['zone', costs.ZONE],
  ] as const) {
    for (const row of knownRowsOf(figures)) {
      report(`${label}_hourly_cost`, { cluster, [label]: row.group ?? '', ...labelsOf(row) }, row.knownHourlyCost);
    }
  }
  for (const { group: namespace, currency, knownHourlyCost } of knownRowsOf(costs.NAMESPACE)) {
    if (namespace !== null)
      report('namespace_hourly_cost', { cluster, namespace, currency: currency ?? '' }, knownHourlyCost);
  }
}
