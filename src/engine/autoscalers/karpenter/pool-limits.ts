import type { PoolLimit } from '../../simulation/scaling/autoscaler.js';
import type { Config } from './config.js';
import { shareOf } from './limits.js';

export function poolLimitsOf(config: Config): PoolLimit[] {
  return config.pools.flatMap((pool) =>
    [...pool.limits].map(([resource, most]) => ({
      pool: pool.name,
      resource,
      most,
      shareOf: (node) => (config.poolOf(node) === pool ? shareOf(node, resource) : 0),
    })),
  );
}
