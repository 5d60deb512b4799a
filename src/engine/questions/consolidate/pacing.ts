import { getOrCreate } from '../../base/collections.js';
import { isEmptySelector } from '../../kubernetes/selectors.js';
import type { LabelSelector } from '../../kubernetes/index.js';
import { budgetsCovering } from '../../model/budgets.js';
import type { Cluster } from '../../model/cluster.js';
import type { ClusterNode } from '../../model/node.js';
import { byPodId, type Pod } from '../../model/pod.js';
import { byWorkload, type Workload } from '../../model/workload.js';
import { Phase } from '../../simulation/event-queue.js';
import type { DrainOptions } from '../../simulation/kubectl/drain-filters.js';
import { startDrain } from '../../simulation/kubectl/kubectl-drain.js';
import { podsOn } from '../../simulation/kubectl/node-drain.js';
import type { Session } from '../../simulation/session.js';
import { type DrainRun, resumedSimulation } from '../drain/simulate-drain.js';

/**
 * Holds back the drain of the last node that has Ready pods of a workload, until one is Ready elsewhere. kubectl goes on
 * as soon as a node's pods are gone, so two replicas without a budget would else be down together.
 */
export interface Guard {
  readonly node: ClusterNode;
  readonly workload: Workload;
  readonly selector: LabelSelector;
  /** Where the node has all of the replicas: the one that is deleted ahead of the others. */
  readonly pioneer: Pod | null;
  /** Whether a budget covers its pods, which most likely paces them already. */
  readonly hasBudget: boolean;
}

export interface PacedRun extends DrainRun {
  /** The guards that still wait when nothing more happens. */
  readonly stalled: readonly Guard[];
}

const DNS_SERVERS = ['coredns', 'kube-dns', 'rke2-coredns-rke2-coredns'];

function isReplica({ healthy, belongsToNode, controller }: Pod): boolean {
  return healthy && !belongsToNode && controller.replacesPods && !controller.type.runsToCompletion;
}

/** Whether its workload is down while it moves. No order of drains changes that. */
export function isSoleReplica(pod: Pod): boolean {
  return isReplica(pod) && !pod.workload.pods.some((other) => other !== pod && other.healthy);
}

/** Every service in the cluster would fail with it. */
export function isOnlyDnsPod(pod: Pod): boolean {
  const { namespace, name } = pod.workload.ref;
  return namespace === 'kube-system' && DNS_SERVERS.includes(name) && isSoleReplica(pod);
}

/** For the workloads with two or more Ready pods, all on these nodes, which are in the order of their drain. */
export function guardsOf(cluster: Cluster, nodes: readonly ClusterNode[]): Guard[] {
  const leaving = new Map<Workload, Pod[]>();
  for (const { pods } of nodes) {
    for (const pod of pods.filter(isReplica).sort(byPodId)) getOrCreate(leaving, pod.workload, () => []).push(pod);
  }
  const guards = [...leaving].flatMap(([workload, pods]): Guard[] => {
    const [first, last] = [pods[0], pods.at(-1)];
    if (!first || !last?.node || first === last) return [];
    if (workload.pods.filter(({ healthy }) => healthy).length > pods.length) return [];
    const selector = selectorOf(last);
    if (selector === undefined || isEmptySelector(selector)) return [];
    const hasBudget = budgetsCovering(cluster, last.shape).length > 0;
    return [{ node: last.node, workload, selector, pioneer: first.node === last.node ? last : null, hasBudget }];
  });
  return guards.sort((a, b) => byWorkload(a.workload.ref, b.workload.ref));
}

/** A Deployment's own selector outlasts a rollout, and its ReplicaSet's does not. */
function selectorOf({ workload: { object }, controller }: Pod): LabelSelector | undefined {
  return object?.kind === 'Deployment' ? object.spec.selector : controller.selector;
}

/** As one `kubectl drain` of all the nodes, but each node waits for its guards. */
export function simulatePacedDrain(
  session: Session,
  nodes: readonly ClusterNode[],
  options: DrainOptions,
  guards: readonly Guard[],
): PacedRun {
  const simulation = resumedSimulation(session, {});
  const { api, clock, events } = simulation;
  const pods = nodes.flatMap(podsOn);
  let gate: { waiting: readonly Guard[]; open: () => void } | null = null;
  const look = (): void => {
    if (gate === null) return;
    gate.waiting = gate.waiting.filter(
      ({ workload, node }) => !workload.pods.some((it) => it.healthy && it.node !== node),
    );
    if (gate.waiting.length > 0) return;
    const { open } = gate;
    gate = null;
    open();
  };
  events.podTurningReady.on(() => {
    if (gate) clock.after(0, Phase.CLIENT, look);
  });
  const holdBack = (node: ClusterNode, open: () => void): void => {
    gate = { waiting: guards.filter((guard) => guard.node === node), open };
    for (const { pioneer } of gate.waiting) if (pioneer) api.deletePod(pioneer, 'USER', options.gracePeriodSeconds);
    look();
  };
  const stalled = (): readonly Guard[] => gate?.waiting ?? [];
  const drains = startDrain(simulation, nodes, options, undefined, holdBack);
  simulation.run();
  return { simulation, options, drains, pods, stalled: stalled() };
}
