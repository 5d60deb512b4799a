import { compareText, firstBy } from '../../base/collections.js';
import type { ClusterNode } from '../../model/node.js';
import type { Pod } from '../../model/pod.js';
import { REPLICA_SET, REPLICATION_CONTROLLER } from '../../model/workload-kinds/replica-set.js';
import type { Controller } from '../../model/workload.js';
import type { ControlPlane } from '../control-plane.js';
import { generatedName } from '../pod-factory.js';
import type { WorkloadController } from './controller.js';

const PHASE_ORDER = ['Pending', 'Unknown', 'Running'];

/** Mirrors pkg/controller/replicaset/replica_set.go. */
export const replicaSets: WorkloadController = {
  manages: [REPLICA_SET, REPLICATION_CONTROLLER],
  start: (plane) => ({ sync: (controller) => syncReplicaSet(plane, controller) }),
};

/** Creates pods until one is refused. With no template, each is a copy of the pod that it replaces. */
export function createReplicas(plane: ControlPlane, controller: Controller, count: number): void {
  const vacancies = plane.vacancies.of(controller.workload);
  for (let i = 0; i < count; i++) {
    const source = controller.template ?? vacancies.find((pod) => pod.controller === controller) ?? controller.sample;
    if (source === null || !plane.api.createPod({ controller, name: generatedName(controller), source })) return;
  }
}

/** Keeps the number of active pods at `replicas`. A terminating pod is not one, so its replacement runs beside it. */
function syncReplicaSet(plane: ControlPlane, controller: Controller): void {
  const missing = controller.replicas - controller.activePods;
  if (missing > 0) {
    createReplicas(plane, controller, missing);
    return;
  }
  if (controller.refusal !== null) plane.cluster.journal.set(controller, 'refusal', null);
  if (missing === 0) return;
  for (const pod of firstToDelete(controller, -missing, plane.clock.time)) plane.api.deletePod(pod, 'CONTROLLER');
}

/** Mirrors ActivePodsWithRanks in pkg/controller/controller_utils.go. */
function firstToDelete({ pods, workload }: Controller, count: number, now: number): Pod[] {
  const crowding = new Map<ClusterNode | null, number>();
  for (const set of workload.controllers) {
    for (const { node, active } of set.pods) if (active) crowding.set(node, (crowding.get(node) ?? 0) + 1);
  }

  // Ages compare by their power of two in nanoseconds, and differing ages of the same power by UID.
  const magnitude = (time: number): number => Math.floor(Math.log2(Math.max(1, (now - time) * 1e6)));
  const newerFirst = (a: Pod, b: Pod, timeA: number, timeB: number): number =>
    timeA === timeB ? 0 : magnitude(timeA) - magnitude(timeB) || compareText(a.uid, b.uid);

  const compare = (a: Pod, b: Pod): number =>
    Number(a.bound) - Number(b.bound) ||
    (a.phase === b.phase ? 0 : PHASE_ORDER.indexOf(a.phase) - PHASE_ORDER.indexOf(b.phase)) ||
    Number(a.ready) - Number(b.ready) ||
    (a.notes?.deletionCost ?? 0) - (b.notes?.deletionCost ?? 0) ||
    (crowding.get(b.node) ?? 0) - (crowding.get(a.node) ?? 0) ||
    newerFirst(a, b, a.readyAt ?? now, b.readyAt ?? now) ||
    b.restarts - a.restarts ||
    newerFirst(a, b, a.createdAt, b.createdAt);

  // Those rules are no total order, so the result depends on the order that they start from.
  const active = [...pods].filter((pod) => pod.active).sort((a, b) => a.serial - b.serial);
  const first = count === 1 ? firstBy(active, compare) : undefined;
  return first ? [first] : active.sort(compare).slice(0, count);
}
