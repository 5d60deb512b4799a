import type { NodeColumn } from '../../model/resource-table.js';
import { localScorer } from '../framework/define.js';
import { alongShape, mostAllocated, percent, type ResourceScore } from './arithmetic.js';
import { amountOf, isScored } from './scored-resources.js';

const leastAllocated: ResourceScore = (requested, allocatable) =>
  requested > allocatable ? 0 : percent(allocatable - requested, allocatable);

/**
 * Rates how full the node would be, by the profile's strategy.
 * Mirrors pkg/scheduler/framework/plugins/noderesources/resource_allocation.go.
 */
export const nodeResourcesFit = localScorer({
  name: 'NodeResourcesFit',
  defaultWeight: 1,
  reads: { pod: ['scoredDemands'], cluster: ['resources', 'args'] },
  preScore: ({ scoredDemands }, { args }) =>
    args.strategy.resources
      .map(({ name, weight }) => ({ name, weight, amount: amountOf(scoredDemands, name) }))
      .filter(({ name, amount }) => isScored(name, amount)),
  score(scored, { resources, args: { strategy } }) {
    const byRatio = strategy.type === 'RequestedToCapacityRatio';
    const scoreOf = byRatio
      ? alongShape(strategy.shape)
      : strategy.type === 'MostAllocated'
        ? mostAllocated
        : leastAllocated;
    const requestedOf = (name: string): NodeColumn =>
      name === 'cpu'
        ? resources.scoringCpu
        : name === 'memory'
          ? resources.scoringMemory
          : resources.get(name).requested;
    const parts = scored.map(({ name, weight, amount }) => ({
      weight,
      amount,
      requested: requestedOf(name),
      allocatable: resources.get(name).allocatable,
    }));

    return (node) => {
      let sum = 0;
      let weights = 0;
      for (const { weight, amount, requested, allocatable } of parts) {
        const total = allocatable.at(node);
        if (total === 0) continue;
        const score = scoreOf(requested.at(node) + amount, total);
        if (byRatio && score === 0) continue;
        sum += score * weight;
        weights += weight;
      }
      if (weights === 0) return 0;
      return byRatio ? Math.round(sum / weights) : Math.floor(sum / weights);
    };
  },
});
