import { countOf, inGroupsOf } from '../../base/collections.js';
import type { ClusterNode } from '../../model/node.js';
import type { Pod } from '../../model/pod.js';
import type { Workload } from '../../model/workload.js';
import type { Session } from '../../simulation/session.js';
import { Simulation } from '../../simulation/simulation.js';
import { recoveryOf } from '../drain/recovery.js';
import { resumedSimulation } from '../drain/simulate-drain.js';
import { RollingUpgrade, taintAsWaiting } from './rolling-upgrade.js';
import type { Upgrade } from './simulate-upgrade.js';
import { type Order, WaveMaker } from './waves.js';

/** How far down the line to look for a node that goes well with a wave. */
const LOOKAHEAD = 50;
const MOST_PASSES = 5;

const movablePods = (node: ClusterNode): Pod[] => node.pods.filter((pod) => pod.healthy && !pod.belongsToNode);

/**
 * Picks each wave when its time comes. The emptiest nodes go first: the pods of the first wave have only waiting nodes
 * to go to, and move again, while later ones are drawn to the room on upgraded nodes. A wave is rather left short than
 * made to hold all of a workload's replicas.
 */
export function* emptiestFirst({ nodes, waveSize }: Upgrade): Generator<readonly ClusterNode[]> {
  const waiting = [...nodes];
  while (waiting.length > 0) {
    waiting.sort((a, b) => a.pods.length - b.pods.length);
    const wave: ClusterNode[] = [];
    /** For each workload in the wave, its Ready pods outside it. */
    const outside = new Map<Workload, number>();
    const takesLastReplica = (node: ClusterNode): boolean =>
      movablePods(node).some(
        ({ workload }, _, pods) => outside.get(workload) === countOf(pods, (pod) => pod.workload === workload),
      );
    while (wave.length < waveSize) {
      const place = waiting.slice(0, LOOKAHEAD).findIndex((node) => !takesLastReplica(node));
      if (place < 0) break;
      const chosen = waiting.splice(place, 1);
      wave.push(...chosen);
      for (const { workload } of chosen.flatMap(movablePods)) {
        const ready = outside.get(workload) ?? countOf(workload.pods, (pod) => pod.healthy);
        outside.set(workload, ready - 1);
      }
    }
    yield wave;
  }
}

/**
 * Tries each wave before it takes it, and puts off the nodes that would block it: room or a budget may open later.
 * Nodes that never drain come last, so that as many as can be are upgraded. It changes the cluster.
 */
export function aroundBlockers(session: Session, upgrade: Upgrade): Order {
  const { nodes, options } = upgrade;
  const setUp = new Simulation(session);
  const maker = new WaveMaker(setUp, nodes, options);
  for (const spare of maker.spares) setUp.nodes.join(spare);
  if (options.taintWaitingNodes) taintAsWaiting(setUp, nodes);
  setUp.run();

  /** Returns the nodes that are to blame if the wave goes wrong. */
  const take = (wave: readonly ClusterNode[], strands: boolean): readonly ClusterNode[] => {
    const simulation = resumedSimulation(session, {});
    const run = new RollingUpgrade(simulation, options, [maker.wave(wave)].values());
    run.run();
    const stuck = run.waves.flatMap(({ drains }) => drains).filter(({ outcome }) => outcome !== 'COMPLETED');
    if (stuck.length > 0 || strands) return stuck.map(({ node }) => node);
    return recoveryOf(simulation, new Set()).recovered ? [] : wave;
  };

  const order: (readonly ClusterNode[])[] = [];
  let waiting: readonly ClusterNode[] = nodes.toSorted((a, b) => a.pods.length - b.pods.length);
  let size = upgrade.waveSize;
  let strands = false;
  for (let pass = 0; pass < MOST_PASSES && waiting.length > 0; pass++) {
    const putOff: ClusterNode[] = [];
    for (let wave of inGroupsOf(waiting, size)) {
      while (wave.length > 0) {
        const blamed = session.cluster.fork(() => take(wave, strands));
        if (blamed.length === 0) break;
        // They may only be in each other's way, so half of them get another try.
        const dropped = blamed.slice(Math.floor(blamed.length / 2));
        putOff.push(...dropped);
        wave = wave.filter((node) => !dropped.includes(node));
      }
      if (wave.length === 0) continue;
      take(wave, true);
      order.push(wave);
    }
    // With no progress, go one by one; after that, also take the nodes that drain but leave a pod Pending.
    if (putOff.length === waiting.length) {
      if (strands) break;
      [size, strands] = [1, size === 1];
    }
    waiting = putOff;
  }
  return [...order, ...inGroupsOf(waiting, upgrade.waveSize)];
}
