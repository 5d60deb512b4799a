import { countOf } from '../../base/collections.js';
import type { Cluster } from '../../model/cluster.js';
import type { ClusterNode } from '../../model/node.js';
import type { Pod } from '../../model/pod.js';
import type { Session } from '../../simulation/session.js';
import { disruptedPods } from '../drain/recovery.js';
import { byZone, movingPods, sumOf, type Zone } from './layout.js';
import { addNewNodes, type Counts, type Move, shortfallOf, simulateMove } from './simulate-move.js';

/** In one zone. A type that is far too small for the pool gets no further than this. */
const MOST_NODES = 2000;

export interface Sizing {
  readonly counts: Counts;
  /** What the pods' totals ask for. */
  readonly floor: Counts;
}

interface Attempt {
  readonly counts: Counts;
  readonly shortfall: number;
  /** Whether a replacement lacks room or an address, and some zone's new nodes are all in use. */
  readonly mayGrow: boolean;
}

/**
 * The new nodes for each zone. Totals give a floor, which the simulation tries. If that fails, it doubles the extra
 * nodes of all zones until more do no good, and then takes back from each zone what that does not need.
 *
 * Totals of 2 + 2 that fail are tried as 3 + 3 and 4 + 4. If the last works, bisection may leave 4 + 2.
 */
export function sizingOf(session: Session, move: Move): Sizing {
  const floor = floorOf(session, move);
  const mostExtra = Math.min(
    MOST_NODES,
    sumOf(move.old, (node) => movingPods(node).length),
  );
  let best = attempt(session, move, floor);
  for (let last = best, extra = 1; last.mayGrow && extra < 2 * mostExtra; extra *= 2) {
    last = attempt(session, move, new Map([...floor].map(([zone, count]) => [zone, count + extra])));
    if (last.shortfall < best.shortfall) best = last;
  }
  for (const [zone, least] of floor) {
    for (let tooFew = least - 1, enough = best.counts.get(zone) ?? least; enough - tooFew > 1;) {
      const count = (tooFew + enough) >> 1;
      const next = attempt(session, move, new Map([...best.counts, [zone, count]]));
      if (next.shortfall <= best.shortfall) [best, enough] = [next, count];
      else tooFew = count;
    }
  }
  return { counts: best.counts, floor };
}

function attempt(session: Session, move: Move, counts: Counts): Attempt {
  return session.trial((trial) => {
    const run = simulateMove(trial, move, counts);
    const { simulation, added } = run;
    const successors = disruptedPods(simulation).flatMap((pod) => simulation.recorder.successorOf(pod) ?? []);
    const haveAllJoined = added.length === sumOf([...counts.values()], (count) => count);
    const isFull = [...byZone(added).values()].some((nodes) => nodes.every((node) => movingPods(node).length > 0));
    const lacksRoom = successors.some((pod) => !pod.bound || pod.withoutIp);
    return { counts, shortfall: shortfallOf(run, move), mayGrow: lacksRoom && haveAllJoined && isFull };
  });
}

/** Each zone keeps a node, and gets room for what its old nodes hold. Other pools' free room is not counted on. */
function floorOf(session: Session, move: Move): Counts {
  const { old, request } = move;
  const floor = new Map<Zone, number>();
  for (const [zone, nodes] of byZone(old)) {
    const needed = session.trial((trial) => {
      const [sample] = addNewNodes(trial, move, new Map([[zone, 1]]));
      return sample ? nodesWorthOf(trial.cluster, nodes.flatMap(movingPods), sample) : 0;
    });
    floor.set(zone, Math.min(MOST_NODES, Math.max(1, Math.ceil(needed / request.maxUtilization))));
  }
  const minNodes = session.cluster.settings.nodePools?.find(({ name }) => name === request.pool)?.minNodes ?? 0;
  for (let total = sumOf([...floor.values()], (count) => count); total < Math.min(minNodes, MOST_NODES); total++) {
    const [zone, count] = [...floor].reduce((emptiest, next) => (next[1] < emptiest[1] ? next : emptiest));
    floor.set(zone, count + 1);
  }
  return floor;
}

/** By whatever runs out first. What the node has none of is left for the simulation to name. */
function nodesWorthOf({ nodes: { resources } }: Cluster, pods: readonly Pod[], node: ClusterNode): number {
  const daemons = node.pods.filter((pod) => pod.belongsToNode);
  const share = (room: number, needOf: (some: readonly Pod[]) => number): number =>
    room > needOf(daemons) ? needOf(pods) / (room - needOf(daemons)) : 0;
  const names = new Set(pods.flatMap(({ shape }) => shape.demands.map(({ name }) => name)));
  return Math.max(
    share(resources.slots.allocatable.at(node), ({ length }) => length),
    share(node.podIps ?? Infinity, (some) => countOf(some, ({ shape }) => shape.takesPodIp)),
    ...[...names].map((name) =>
      share(resources.get(name).allocatable.at(node), (some) => sumOf(some, ({ shape }) => shape.request(name))),
    ),
  );
}
