import type { ClusterNode } from '../../model/node.js';
import type { Config } from './config.js';
import { shareOf } from './limits.js';

/** Under a limit of 20 cores, a pool whose nodes have 4 and 8 can have three of their mean size. */
export function mostNodesLike(config: Config, members: readonly ClusterNode[]): number {
  const [first] = members;
  const pool = first && config.poolOf(first);
  const counts = [...(pool?.limits ?? [])].map(([resource, limit]) => {
    const taken = members.reduce((sum, node) => sum + shareOf(node, resource), 0);
    return taken === 0 ? Infinity : Math.floor((limit * members.length) / taken);
  });
  return Math.min(...counts);
}
