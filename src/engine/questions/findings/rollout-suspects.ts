import { chargePod } from '../../admission/resource-quota.js';
import type { ObjectOf } from '../../kubernetes/index.js';
import { scaled } from '../../model/budgets.js';
import type { ClusterNode } from '../../model/node.js';
import type { Pod } from '../../model/pod.js';
import { selectsNode } from '../../model/selectors.js';
import type { Workload } from '../../model/workload.js';
import { Cycle } from '../../scheduler/cycle.js';
import { NodeTrial } from '../../scheduler/node-trial.js';
import { PASS } from '../../scheduler/plugin.js';
import { rollingLimits } from '../../simulation/controllers/deployment.js';
import { freeAddresses } from '../../simulation/kubelets.js';
import { shapeFor } from '../../simulation/pod-factory.js';
import type { Session } from '../../simulation/session.js';
import { nextOrder, withProbe } from '../fit/probe.js';
import { type PlacedPod, placedPods } from './audit.js';

export type Rollable = ObjectOf<'Deployment' | 'StatefulSet' | 'DaemonSet'>;

const SPREAD = 'PodTopologySpread';

function unscoredCycle({ cluster, scheduler }: Session, pod: Pod): Cycle {
  return new Cycle(cluster, { ...scheduler.profileOf(pod.shape), scorers: [] }, pod);
}

function hasAddress({ pod }: Cycle, node: ClusterNode): boolean {
  return !pod.shape.takesPodIp || freeAddresses(node) > 0;
}

/** Whether the cycle's pod would start on the old pod's node once that has gone. */
function takesThePlaceOf(cycle: Cycle, old: PlacedPod): boolean {
  return NodeTrial.run(cycle, old.node, (trial) => {
    trial.remove(old);
    return cycle.rejection === null && cycle.passes(old.node) && hasAddress(cycle, old.node);
  });
}

/** Whether there is room for one more pod in whichever domain its spread constraints may send it to. */
function hasRoomForOneMore(cycle: Cycle): boolean {
  const { nodes } = cycle.cluster;
  if (cycle.rejection !== null || !nodes.all.some((node) => cycle.passes(node) && hasAddress(cycle, node)))
    return false;
  const others = cycle.checks.filter(({ plugin }) => plugin !== SPREAD);
  const constraints = cycle.pod.shape.spec.topologySpreadConstraints ?? [];
  return constraints.every(({ whenUnsatisfiable, topologyKey }) => {
    if (whenUnsatisfiable !== 'DoNotSchedule') return true;
    const hasRoom = new Map<string | undefined, boolean>();
    for (const node of nodes.all) {
      const domain = node.labels[topologyKey];
      if (hasRoom.get(domain) !== true)
        hasRoom.set(
          domain,
          others.every(({ prepared }) => prepared.status(node) === PASS),
        );
    }
    return [...hasRoom.values()].every(Boolean);
  });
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
 * Simulating every rollout of a large cluster would take minutes. This clears a workload, by filters alone, where a
 * new pod has room beside the old ones, or where each old one goes first and leaves room that the new one can use.
 */
export function mayStall(session: Session, workload: Workload, object: Rollable): boolean {
  const order = workload.current && nextOrder(session.cluster, workload.current);
  if (!order || workload.pods.some((pod) => pod.active && !pod.ready) || typeof shapeFor(session, order) === 'string')
    return true;
  if (object.kind === 'DaemonSet') return !stopsOldPodsFirst(object);

  const pods = placedPods(workload);
  if (pods.length < (object.spec.replicas ?? 1)) return true;
  if (object.kind === 'StatefulSet') return !pods.every((pod) => takesThePlaceOf(unscoredCycle(session, pod), pod));
  return withProbe(session, order, (probe) => {
    if (typeof probe === 'string' || chargePod(session.cluster, probe.shape) !== null) return true;
    const cycle = unscoredCycle(session, probe);
    const isReusable = ({ node }: PlacedPod): boolean => !node.cordoned && selectsNode(probe.shape.spec, node);
    if (pods.every(isReusable) && hasRoomForOneMore(cycle)) return false;
    return !(stopsOldPodsFirst(object) && pods.every((pod) => takesThePlaceOf(cycle, pod)));
  });
}
