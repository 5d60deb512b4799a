import { chargePod } from '../../admission/resource-quota.js';
import type { ObjectOf } from '../../kubernetes/index.js';
import { scaled } from '../../model/budgets.js';
import type { ClusterNode } from '../../model/node.js';
import type { Pod } from '../../model/pod.js';
import type { Workload } from '../../model/workload.js';
import { Cycle } from '../../scheduler/cycle.js';
import { NodeTrial } from '../../scheduler/node-trial.js';
import { rollingLimits } from '../../simulation/controllers/deployment.js';
import { freeAddresses } from '../../simulation/kubelets.js';
import { buildPod, shapeFor } from '../../simulation/pod-factory.js';
import type { Session } from '../../simulation/session.js';
import { nextOrder } from '../fit/probe.js';
import { type PlacedPod, placedPods } from './audit.js';

export type Rollable = ObjectOf<'Deployment' | 'StatefulSet' | 'DaemonSet'>;

const SPREAD = 'PodTopologySpread';

function unscoredCycle({ cluster, scheduler }: Session, pod: Pod, without?: string): Cycle {
  const profile = scheduler.profileOf(pod.shape);
  const filters = profile.filters.filter(({ name }) => name !== without);
  return new Cycle(cluster, { ...profile, filters, scorers: [] }, pod);
}

function startsOn(cycle: Cycle, node: ClusterNode): boolean {
  return cycle.rejection === null && cycle.passes(node) && (!cycle.pod.shape.takesPodIp || freeAddresses(node) > 0);
}

/** Whether the cycle's pod would start on the old pod's node once that has gone. */
function takesThePlaceOf(cycle: Cycle, old: PlacedPod): boolean {
  return NodeTrial.run(cycle, old.node, (trial) => {
    trial.remove(old);
    return startsOn(cycle, old.node);
  });
}

function hardSpreadKeys({ shape }: Pod): string[] {
  const constraints = shape.spec.topologySpreadConstraints ?? [];
  return constraints.filter((it) => it.whenUnsatisfiable === 'DoNotSchedule').map(({ topologyKey }) => topologyKey);
}

function hasRoomInEveryDomain(cycle: Cycle, key: string): boolean {
  const hasRoom = new Map<string | undefined, boolean>();
  for (const node of cycle.cluster.nodes.all) {
    if (hasRoom.get(node.labels[key]) !== true) hasRoom.set(node.labels[key], startsOn(cycle, node));
  }
  return [...hasRoom.values()].every(Boolean);
}

/** Whether the rollout may stop an old pod before a new one is Ready. */
export function stopsOldPodsFirst(object: Rollable): boolean {
  if (object.kind === 'StatefulSet') return true;
  if (object.kind === 'DaemonSet')
    return scaled(object.spec.updateStrategy?.rollingUpdate?.maxSurge ?? 0, 100, Math.ceil) === 0;
  const { strategy, replicas = 1 } = object.spec;
  return strategy?.type === 'Recreate' || rollingLimits(strategy, replicas).unavailable > 0;
}

/**
 * Simulating every rollout of a large cluster would take minutes. This clears a workload by filters alone, where each
 * old pod leaves room that a new one can use, and the first new one has room too. The caller must revert.
 */
export function mayStall(session: Session, workload: Workload, object: Rollable): boolean {
  const order = workload.current && nextOrder(session.cluster, workload.current);
  if (!order || workload.pods.some((pod) => pod.active && !pod.ready)) return true;
  const shape = shapeFor(session, order);
  if (typeof shape === 'string' || chargePod(session.cluster, shape) !== null) return true;
  if (object.kind === 'DaemonSet') return !stopsOldPodsFirst(object);

  const pods = placedPods(workload);
  if (pods.length < (object.spec.replicas ?? 1)) return true;
  if (object.kind === 'StatefulSet') return !pods.every((pod) => takesThePlaceOf(unscoredCycle(session, pod), pod));

  const probe = buildPod(session, order);
  if (typeof probe === 'string') return true;
  // A spread can send a pod to any domain, so it is judged by the room in each.
  const cycle = unscoredCycle(session, probe, SPREAD);
  if (!pods.every((pod) => takesThePlaceOf(cycle, pod))) return true;
  if (probe.shape.spec.topologySpreadConstraints?.some(({ minDomains }) => minDomains !== undefined)) return true;
  if (!hardSpreadKeys(probe).every((key) => hasRoomInEveryDomain(cycle, key))) return true;
  return !stopsOldPodsFirst(object) && !session.cluster.nodes.all.some((node) => startsOn(cycle, node));
}
