import type { ClusterNode } from '../../model/node.js';
import type { Cycle } from '../framework/cycle.js';
import type { NodeGroup, Ranking } from './ranking.js';

/** The nodes that a ranking leaves out. The cycle's local checks must come first, so that it is they that speak. */
export function refusedGroups(cycle: Cycle, ranking: Ranking): NodeGroup[] {
  const groups = new Map<string | ClusterNode, NodeGroup>();
  for (const node of cycle.cluster.nodes.all) {
    if (ranking.has(node)) continue;
    const verdict = node.nominated.length > 0 ? node : cycle.inspect(node, spell);
    const group = groups.get(verdict ?? node);
    if (group) group.size++;
    else groups.set(verdict ?? node, { node, size: 1 });
  }
  return [...groups.values()];
}

function spell({ prepared }: Cycle['checks'][number], node: ClusterNode, status: number): string {
  return `${status} ${prepared.messages(node).join()}`;
}
