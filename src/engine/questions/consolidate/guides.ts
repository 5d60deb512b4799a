import { groupBy } from '../../base/collections.js';
import type { ClusterNode } from '../../model/node.js';
import { ZONE_LABEL, zoneOf } from '../../providers/index.js';
import type { Session } from '../../simulation/session.js';
import { settlePendingPods } from '../../simulation/simulation.js';
import { type Load, Regions } from '../packing/loads.js';
import { avoidsItsLike, type Need, needsOf, roomsOf } from '../packing/needs.js';
import type { Packing } from './surviving.js';

/** A node is cramped if it has less than this share of the free room of the average one. */
const CRAMPED = 0.5;

/**
 * Needs that allow for what the scheduler does, the most cautious set first. No bound may count on them.
 *
 * - Pods fill the nodes evenly, so those that spread find room to the last only if the zones keep their shares.
 * - Spreading sends pods to cramped nodes too, which then are full long before the last drain. Of 50 nodes, 25 of
 *   them cramped, only 25 are left for the replicas that need a node each.
 */
export function guidesOf(session: Session, { nodes, loads }: Packing, present: readonly ClusterNode[]): Need[][] {
  const { cluster } = session;
  // Pods that are Pending today take the new nodes before any drain starts.
  const late = new Set(cluster.pending);
  settlePendingPods(session);
  const rooms = roomsOf(cluster, nodes, (pod) => pod.active && (pod.belongsToNode || late.has(pod)));

  const zones = nodes.map(({ labels }) => zoneOf({ metadata: { labels } }));
  const cramped = crampedNodes(session, present);
  const zoned = loads.some(spreadsOverZones) ? narrowed(loads, zones, (i, zone) => zones[i] === zone) : loads;
  const roomy = cramped.size > 0 ? narrowed(zoned, [], (i) => !cramped.has(i)) : zoned;
  return [...new Set([roomy, zoned, loads])].map((each) => needsOf(each, nodes, rooms));
}

function spreadsOverZones(load: Load): boolean {
  const { topologySpreadConstraints: constraints = [] } = load.shape.spec;
  return (
    avoidsItsLike(load, ZONE_LABEL) ||
    constraints.some((it) => it.topologyKey === ZONE_LABEL && it.whenUnsatisfiable === 'DoNotSchedule')
  );
}

/** Their positions. */
function crampedNodes({ cluster }: Session, nodes: readonly ClusterNode[]): Set<number> {
  return new Set(
    ['cpu', 'memory'].flatMap((name) => {
      const free = nodes.map((node) => Math.max(0, cluster.nodes.resources.get(name).free(node)));
      const average = free.reduce((sum, each) => sum + each, 0) / free.length;
      return free.flatMap((each, i) => (each < CRAMPED * average ? i : []));
    }),
  );
}

/** Confines each load to the nodes that `admits` for the zone of its home, unless that leaves it none. */
function narrowed(
  loads: readonly Load[],
  zones: readonly (string | null)[],
  admits: (position: number, zone: string | null | undefined) => boolean,
): Load[] {
  const regions = new Regions();
  return [...groupBy(loads, ({ region }) => region)].flatMap(([whole, members]) =>
    [...groupBy(members, ({ home }) => zones[home])].flatMap(([zone, own]) => {
      const part = whole.map((isIn, i) => isIn && admits(i, zone));
      const region = regions.of(part.includes(true) ? part : whole);
      return own.map((load) => ({ ...load, region }));
    }),
  );
}
