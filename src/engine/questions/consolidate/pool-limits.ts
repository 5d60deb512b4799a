import { sumOf } from '../../base/collections.js';
import type { ClusterNode } from '../../model/node.js';
import type { PoolLimit } from '../../simulation/scaling/autoscaler.js';
import type { Need } from '../packing/needs.js';

/**
 * A NodePool's limits hold for the nodes that are left, as they do in Karpenter's own consolidation. A pool that is
 * above one already does not grow.
 */
export function needsOfLimits(
  limits: readonly PoolLimit[],
  nodes: readonly ClusterNode[],
  samples: readonly ClusterNode[],
): Need[] {
  return limits.flatMap(({ pool, resource, most, shareOf }): Need[] => {
    if (!samples.some((sample) => shareOf(sample) > 0)) return [];
    const allowed = Math.max(most, sumOf(nodes, shareOf));
    // As shares, since bytes are too large for the solver.
    const unit = Math.max(1, allowed);
    const supply = [...nodes, ...samples].map((node) => -shareOf(node) / unit);
    const shortfall = (): string => `the NodePool ${pool} would be above its limit on ${resource}`;
    return [{ amount: -allowed / unit, supply, shortfall, isLimit: true }];
  });
}
