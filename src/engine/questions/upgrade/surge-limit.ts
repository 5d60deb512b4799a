import { firstBy, groupBy } from '../../base/collections.js';
import type { UpgradeAnswer } from '../../contract/upgrade.js';
import type { ClusterNode } from '../../model/node.js';
import { limitOnNodesLike, type NodeLimit, poolOf } from '../../providers/index.js';
import type { Session } from '../../simulation/session.js';
import { currentObject } from '../new-nodes.js';
import type { Body } from '../question.js';

/** The tightest pool maximum or address range of these nodes, where it allows less than the surge. Warns of it. */
export function limitOnSurge(
  { cluster, warnings }: Session,
  nodes: readonly ClusterNode[],
  maxSurge: number,
): NodeLimit | null {
  const wanted = Math.min(maxSurge, nodes.length);
  if (wanted === 0) return null;
  const present = cluster.nodes.all.map((node) => currentObject(cluster, node));
  const pools = groupBy(
    nodes.map((node) => currentObject(cluster, node)),
    (node) => poolOf(node, cluster.settings),
  );
  const limits = [...pools.values()].flatMap((members) => {
    const limit = members[0] && limitOnNodesLike(members[0], present, cluster);
    return limit && limit.room < Math.min(wanted, members.length) ? limit : [];
  });
  const limit = firstBy(limits, (a, b) => a.room - b.room);
  if (limit === undefined) return null;
  const message = `The surge is ${limit.room} and not ${wanted}, because of ${limit.bound}.`;
  warnings.add(limit.code, limit.subject, message);
  return limit;
}

/** For an upgrade that may take no node away until a new one has joined, where none can. */
export function blockedBy(limit: NodeLimit, plan: Body<UpgradeAnswer>): Body<UpgradeAnswer> {
  const cause = `no node can be added, because of ${limit.bound}`;
  const message = `The first wave waits for its surge, and ${cause}. ${limit.remedy}, or allow an unavailable node.`;
  const blocker = {
    code: limit.code,
    message,
    node: plan.nodes[0]?.name ?? '',
    pod: '',
    budget: null,
    cause,
    fix: null,
  };
  return { ...plan, outcome: 'BLOCKED', blockers: [blocker], firstBlocker: blocker };
}
