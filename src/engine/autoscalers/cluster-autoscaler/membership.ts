import { firstBy } from '../../base/collections.js';
import type { NodeObject } from '../../kubernetes/index.js';
import type { Cluster } from '../../model/cluster.js';
import { type NodePool, poolOf, scalingGroupRules, zoneOf } from '../../providers/index.js';
import { isMachineOf } from './cluster-api.js';
import type { DeclaredGroup } from './declared-groups.js';

export interface JoinedGroup extends DeclaredGroup {
  /** The pool that it is, or is one zone of. */
  readonly pool: string | null;
  readonly zone?: string;
  /** Its nodes in the snapshot. */
  readonly members: readonly NodeObject[];
}

export const lastPartOf = (id: string): string => id.slice(id.lastIndexOf('/') + 1);

/** Only the cloud knows for sure which nodes a group has. Their labels, annotations and names nearly always tell. */
export function joinToNodes(
  cluster: Cluster,
  declared: readonly DeclaredGroup[],
  pools: readonly NodePool[],
): JoinedGroup[] {
  const { snapshotNodes, settings } = cluster;
  const rules = scalingGroupRules(snapshotNodes);
  const joined = declared.map((group): JoinedGroup => {
    const { id } = group;
    const zone = rules.zoneIn?.(id);
    const own = snapshotNodes.filter((node) => isMachineOf(id, node) || rules.holds?.(id, node));
    if (own[0]) return { ...group, zone, pool: poolOf(own[0], settings), members: own };
    const names = [id, lastPartOf(id), rules.poolIn?.(id)];
    const pool = pools.find(({ name }) => names.includes(name)) ?? (zone ? poolMentionedIn(id, pools) : undefined);
    const members = pool?.nodes.filter((node) => zone === undefined || zoneOf(node) === zone) ?? [];
    return { ...group, zone, pool: pool?.name ?? rules.poolIn?.(id) ?? null, members };
  });

  // A group that people have named themselves is taken for a pool only if both its name and its size agree.
  const taken = new Set(joined.map(({ pool }) => pool));
  return joined.map((group) => {
    const pool = group.pool === null && group.members.length === 0 ? poolMentionedIn(group.id, pools) : undefined;
    if (!pool || taken.has(pool.name) || (group.target ?? pool.nodes.length) !== pool.nodes.length) return group;
    taken.add(pool.name);
    return { ...group, pool: pool.name, members: pool.nodes };
  });
}

/** Of `web` and `web-spot`, `prod-web-spot-asg` mentions the latter. */
function poolMentionedIn(id: string, pools: readonly NodePool[]): NodePool | undefined {
  const words = (text: string): string => `-${text.toLowerCase().replaceAll(/[._]/g, '-')}-`;
  const mentioned = pools.filter(({ name }) => words(lastPartOf(id)).includes(words(name)));
  return firstBy(mentioned, (a, b) => b.name.length - a.name.length);
}
