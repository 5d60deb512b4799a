import { countOf, inGroupsOf } from '../../base/collections.js';
import type { Change } from '../../contract/changes.js';
import type { MigrateRequest } from '../../contract/migrate.js';
import type { Cluster } from '../../model/cluster.js';
import type { ClusterNode } from '../../model/node.js';
import { nodePoolsOf, ZONE_LABEL } from '../../providers/index.js';
import { podsOn } from '../../simulation/kubectl/node-drain.js';
import type { Session } from '../../simulation/session.js';
import { applyChanges } from '../changes.js';
import { disruptedPods } from '../drain/recovery.js';
import { drainOptionsOf, resumedSimulation } from '../drain/simulate-drain.js';
import { currentObject } from '../new-nodes.js';
import { owesPod } from '../replacements.js';
import { RollingUpgrade } from '../upgrade/rolling-upgrade.js';
import type { UpgradeRun } from '../upgrade/simulate-upgrade.js';
import { largestPodsFirst, movingPods, sumOf, type Zone } from './layout.js';

export type Counts = ReadonlyMap<Zone, number>;

export interface Move {
  readonly request: MigrateRequest;
  readonly instanceType: string;
  readonly old: readonly ClusterNode[];
}

export interface MoveRun extends UpgradeRun {
  readonly added: readonly ClusterNode[];
}

export function membersOf(cluster: Cluster, pool: string): ClusterNode[] {
  const objects = cluster.nodes.all.map((node) => currentObject(cluster, node));
  const members = nodePoolsOf(objects, cluster.settings).find(({ name }) => name === pool)?.nodes ?? [];
  return members.flatMap(({ metadata }) => cluster.nodes.find(metadata.name) ?? []);
}

export function moveOf(cluster: Cluster, request: MigrateRequest, instanceType: string): Move {
  return { request, instanceType, old: largestPodsFirst(cluster, membersOf(cluster, request.pool)) };
}

export function changesFor({ request: { pool }, instanceType }: Move, counts: Counts): Change[] {
  return [...counts].map(([zone, count]) => ({
    addNodes: { pool, instanceType, count, ...(zone !== null && { labels: { [ZONE_LABEL]: zone } }) },
  }));
}

/** Returns those that could join, with their DaemonSet pods on them. */
export function addNewNodes(session: Session, move: Move, counts: Counts): ClusterNode[] {
  const before = session.cluster.nodes.indexed.length;
  applyChanges(session, changesFor(move, counts));
  return session.cluster.nodes.indexed.slice(before);
}

/** Second zero is when the new nodes are Ready. All old ones are cordoned then, so that no pod moves twice. */
export function simulateMove(session: Session, move: Move, counts: Counts): MoveRun {
  const { request, old } = move;
  const added = addNewNodes(session, move, counts);
  // Nodes from an autoscaler would make any number of new ones look enough.
  const simulation = resumedSimulation(session, { autoscale: false });
  const pods = old.flatMap(podsOn);
  for (const node of old) simulation.nodes.cordon(node);
  const plans = inGroupsOf(old, request.waveSize).map((nodes) => ({
    surge: [],
    steps: nodes.map((node) => ({ node, successor: null, uncordons: false })),
  }));
  const options = { ...drainOptionsOf(request), nodeAwaySeconds: 0, taintWaitingNodes: false };
  const course = new RollingUpgrade(simulation, options, plans.values());
  course.run();
  const { waves } = course;
  return { simulation, options, pods, waves, drains: waves.flatMap(({ drains }) => drains), added };
}

/** The pods that are not where they should be in the end. Zero means that the move works. */
export function shortfallOf({ simulation }: MoveRun, { old }: Move): number {
  const stranded = countOf(disruptedPods(simulation), (pod) => {
    const successor = simulation.recorder.successorOf(pod);
    return successor === null ? owesPod(pod.controller) : !successor.ready;
  });
  return stranded + sumOf(old, (node) => (node.present ? 1 + movingPods(node).length : 0));
}
