import type { ClusterNode } from '../../model/node.js';
import { localScorer } from '../framework/define.js';
import { MAX_SCORE, SKIP } from '../framework/plugin.js';
import { amountOf, isScored } from './scored-resources.js';

const HALF = MAX_SCORE / 2;

/** Of the first `count` values. Two have a formula of their own in Kubernetes, which rounds differently. */
function standardDeviation(values: Float64Array, count: number): number {
  if (count < 2) return 0;
  if (count === 2) return Math.abs(((values[0] ?? 0) - (values[1] ?? 0)) / 2);
  const used = values.subarray(0, count);
  const mean = used.reduce((sum, value) => sum + value, 0) / count;
  return Math.sqrt(used.reduce((sum, value) => sum + (value - mean) * (value - mean), 0) / count);
}

/**
 * Prefers nodes whose resources would be used in equal shares or, from v1.36, in more equal shares than now: a pod that
 * takes a node's balance from 80 to 90 scores 50 + (50 + 10) / 2. Either way the score rests on that node alone, which
 * is all that a ranking assumes. It may well rise as the node fills.
 * Mirrors pkg/scheduler/framework/plugins/noderesources/balanced_allocation.go.
 */
export const balancedAllocation = localScorer({
  name: 'NodeResourcesBalancedAllocation',
  defaultWeight: 1,
  reads: { pod: ['demands'], cluster: ['resources', 'rules', 'args'] },
  preScore({ demands }, { rules, args }) {
    const scored = args.balancedResources
      .map((name) => ({ name, amount: amountOf(demands, name) }))
      .filter(({ name, amount }) => isScored(name, amount));
    return !rules.balancesEmptyPods && scored.every(({ amount }) => amount === 0) ? SKIP : scored;
  },
  score(scored, { resources, rules }) {
    const parts = scored.map(({ name, amount }) => ({ amount, resource: resources.get(name) }));
    const shares = new Float64Array(parts.length);
    const balance = (node: ClusterNode, copies: 0 | 1): number => {
      let count = 0;
      for (const { amount, resource } of parts) {
        const total = resource.allocatable.at(node);
        if (total > 0) shares[count++] = Math.min(1, (resource.requested.at(node) + copies * amount) / total);
      }
      return Math.trunc((1 - standardDeviation(shares, count)) * MAX_SCORE);
    };
    if (!rules.ratesChangeInBalance) return (node) => balance(node, 1);
    return (node) => HALF + Math.trunc((HALF + balance(node, 1) - balance(node, 0)) / 2);
  },
});
