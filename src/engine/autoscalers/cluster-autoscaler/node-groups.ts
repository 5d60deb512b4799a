import { byName, getOrCreate } from '../../base/collections.js';
import { listed } from '../../base/words.js';
import type { NodePoolSettings } from '../../contract/settings.js';
import type { NodeObject } from '../../kubernetes/index.js';
import type { Cluster } from '../../model/cluster.js';
import type { ClusterNode } from '../../model/node.js';
import type { Warnings } from '../../model/warnings.js';
import {
  isControlPlane,
  KARPENTER_POOL_LABEL,
  type NodePool,
  nodePoolsOf,
  poolOf,
  zoneOf,
} from '../../providers/index.js';
import { scalingOf } from '../../simulation/scaling/launches.js';
import { declaredGroups } from './declared-groups.js';
import { type JoinedGroup, joinToNodes, lastPartOf } from './membership.js';
import type { Options } from './options.js';

/** Clouds take from one to several minutes. */
const PROVISION_SECONDS = 120;

export interface NodeGroup extends JoinedGroup {
  /** What answers and changes call it: its pool's name, unless the pool has several groups. */
  readonly name: string;
  readonly provisionSeconds: number;
}

const hasBounds = ({ minNodes, maxNodes }: NodePoolSettings): boolean => (minNodes ?? maxNodes) !== undefined;

/** The groups that the program may resize, from the snapshot and the settings. */
export class NodeGroups {
  /** By name. */
  readonly all: readonly NodeGroup[];
  private readonly known = new WeakMap<NodeObject, NodeGroup | null>();

  constructor(
    private readonly cluster: Cluster,
    options: Options,
    warnings: Warnings,
  ) {
    const pools = nodePoolsOf(cluster.snapshotNodes, cluster.settings);
    const joined = joinToNodes(cluster, declaredGroups(cluster, options, warnings), pools);
    const declared = joined.map((group) => settled(group, joined, pools));
    const others = pools.filter(({ name }) => !declared.some((group) => [group.name, group.pool].includes(name)));
    const further = declared.length > 0 ? others.filter(hasBounds) : poolsTakenForGroups(cluster, others, warnings);
    this.all = [...declared, ...further.map(groupFor)].sort(byName);

    for (const node of cluster.snapshotNodes) this.known.set(node, null);
    for (const group of this.all) for (const node of group.members) this.known.set(node, group);
    const lost = declared.filter(({ members, target = 0 }) => members.length === 0 && target > 0).map(({ id }) => id);
    if (lost.length === 0) return;
    const message = `No node could be matched to ${listed(lost, 3)}. Give a pool of that name a selector in the settings.`;
    warnings.add('NODE_GROUP_NOT_MATCHED', null, message);
  }

  /** A pool may be several groups, one for each zone. */
  mostNodesLike(members: readonly ClusterNode[]): number {
    const own = new Set(members.map((node) => this.of(node)));
    const pools = new Set([...own].flatMap((group) => group?.pool ?? []));
    const groups = this.all.filter((group) => own.has(group) || (group.pool !== null && pools.has(group.pool)));
    return own.has(null) ? Infinity : groups.reduce((sum, { max }) => sum + max, 0);
  }

  /** A node stays in its group, whatever becomes of its labels. */
  of(node: ClusterNode): NodeGroup | null {
    return getOrCreate(this.known, node.object, () => {
      const launched = scalingOf(this.cluster).launches.get(node)?.order.pool;
      if (launched !== undefined) return this.all.find(({ name }) => name === launched) ?? null;
      const pool = poolOf(node.object, this.cluster.settings);
      const zone = zoneOf(node.object);
      return this.all.find((group) => pool !== null && group.pool === pool && (group.zone ?? zone) === zone) ?? null;
    });
  }
}

/** The settings win. Where a pool is several groups, they share its bounds. */
function settled(group: JoinedGroup, all: readonly JoinedGroup[], pools: readonly NodePool[]): NodeGroup {
  const siblings = group.pool === null ? [group] : all.filter(({ pool }) => pool === group.pool);
  const short = lastPartOf(group.id);
  const distinct = all.some((other) => other !== group && lastPartOf(other.id) === short) ? group.id : short;
  const name = (siblings.length === 1 ? group.pool : null) ?? distinct;
  const [own, shared] = [name, group.pool].map((wanted) => pools.find((pool) => pool.name === wanted));
  const share = (total: number | undefined): number | undefined =>
    total === undefined ? undefined : Math.ceil((total - siblings.indexOf(group)) / siblings.length);
  return {
    ...group,
    name,
    min: own?.minNodes ?? share(shared?.minNodes) ?? group.min,
    max: own?.maxNodes ?? share(shared?.maxNodes) ?? group.max,
    provisionSeconds: own?.provisionSeconds ?? shared?.provisionSeconds ?? PROVISION_SECONDS,
  };
}

function groupFor(pool: NodePool): NodeGroup {
  const { name, nodes, minNodes = 0, maxNodes = Infinity, provisionSeconds = PROVISION_SECONDS } = pool;
  return { id: name, name, pool: name, members: nodes, min: minNodes, max: maxNodes, provisionSeconds };
}

/** For a snapshot that declares no group: the pools that the settings say most about. */
function poolsTakenForGroups({ settings }: Cluster, pools: readonly NodePool[], warnings: Warnings): NodePool[] {
  const bounded = pools.filter((pool) => hasBounds(pool) || pool.template !== undefined);
  if (bounded.length > 0) return bounded;
  const named = pools.filter(({ name }) => settings.nodePools?.some((pool) => pool.name === name));
  const isOthers = (node: NodeObject): boolean =>
    isControlPlane(node) || KARPENTER_POOL_LABEL in (node.metadata.labels ?? {});
  const taken = named.length > 0 ? named : pools.filter(({ nodes }) => !nodes.some(isOthers));
  const names = listed(
    taken.map(({ name }) => name),
    5,
  );
  const outcome = taken.length > 0 ? `${names} may grow without limit, and shrink to nothing` : 'no node comes or goes';
  const message = `No node group's bounds are known, so ${outcome}. Give minNodes and maxNodes in the settings' nodePools.`;
  warnings.add('NODE_GROUPS_UNKNOWN', null, message);
  return taken;
}
