import { MAX_SCORE, type Scorer, SKIP } from '../framework/plugin.js';
import { isScored } from './scored-resources.js';

/** Of the first `count` values. Two have a formula of their own in Kubernetes, which rounds differently. */
function standardDeviation(values: Float64Array, count: number): number {
  if (count < 2) return 0;
  if (count === 2) return Math.abs(((values[0] ?? 0) - (values[1] ?? 0)) / 2);
  const used = values.subarray(0, count);
  const mean = used.reduce((sum, value) => sum + value, 0) / count;
  return Math.sqrt(used.reduce((sum, value) => sum + (value - mean) * (value - mean), 0) / count);
}

/** Prefers nodes whose resources would be used in equal shares. */
export const balancedAllocation: Scorer = {
  name: 'NodeResourcesBalancedAllocation',
  defaultWeight: 1,
  prepare({ shape }, { nodes: { resources }, rules }, profile) {
    const parts = profile.balancedResources
      .map((name) => ({ name, amount: shape.request(name), resource: resources.get(name) }))
      .filter(({ name, amount }) => isScored(name, amount));
    if (!rules.balancesEmptyPods && parts.every(({ amount }) => amount === 0)) return SKIP;

    const shares = new Float64Array(parts.length);
    return {
      key: parts.map(({ name, amount }) => `${name}=${amount}`).join(),
      score(node) {
        let count = 0;
        for (const { amount, resource } of parts) {
          const total = resource.allocatable.at(node);
          if (total > 0) shares[count++] = Math.min(1, (resource.requested.at(node) + amount) / total);
        }
        return Math.trunc((1 - standardDeviation(shares, count)) * MAX_SCORE);
      },
    };
  },
};
