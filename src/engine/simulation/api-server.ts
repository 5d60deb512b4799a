import { chargePod, refundPod } from '../admission/resource-quota.js';
import { refusalMessage } from '../admission/step.js';
import { Pod } from '../model/pod.js';
import type { PodShape } from '../model/pod-shape.js';
import { warnAboutCopying, warnAboutPlacing, warnAboutRemoving } from './caveats.js';
import { toMilliseconds } from './event-queue.js';
import { isHeldByFinalizers } from './kubelets.js';
import { buildPod, type PodOrder } from './pod-factory.js';
import type { Simulation } from './simulation.js';

/** Who deletes a pod. All but its own controller disrupt it. */
export type Deleter = 'EVICTION' | 'PREEMPTION' | 'NODE' | 'USER' | 'CONTROLLER';

const EVENTS = {
  EVICTION: 'POD_EVICTED',
  PREEMPTION: 'POD_PREEMPTED',
  NODE: 'POD_DELETED',
  USER: 'POD_DELETED',
  CONTROLLER: 'POD_DELETED',
} as const;

/** Creates and deletes pods, and tells every part that would hear of it through a watch. */
export class ApiServer {
  private readonly announced = new Set<PodShape>();

  constructor(private readonly simulation: Simulation) {}

  /** Null if the pod is refused; the controller then keeps the reason, and tries again when that may have passed. */
  createPod(order: PodOrder): Pod | null {
    const { session, cluster, recorder, queue, controllers } = this.simulation;
    const { controller } = order;
    const pod = buildPod(session, order);
    if (typeof pod === 'string') return this.refuse(order, pod);
    const refusal = chargePod(cluster, pod.shape);
    if (refusal) return this.refuse(order, refusalMessage(refusal, pod.name));

    if (!this.announced.has(pod.shape)) {
      this.announced.add(pod.shape);
      warnAboutPlacing(session, pod);
      if (order.source instanceof Pod) warnAboutCopying(session, pod);
    }
    pod.createdAt = this.simulation.time;
    if (controller.refusal !== null) cluster.journal.set(controller, 'refusal', null);
    cluster.journal.set(controller.workload, 'created', controller.workload.created + 1);
    cluster.addPod(pod);
    recorder.created(pod);
    recorder.event('POD_CREATED', pod);
    queue.add(pod);
    controllers.podChanged(pod);
    return pod;
  }

  /** A negative grace period means the pod's own. A running termination can only be shortened. */
  deletePod(pod: Pod, deleter: Deleter, graceSeconds = -1): void {
    if (pod.gone) return;
    const { cluster, recorder, kubelets, queue, controllers, time } = this.simulation;
    const disrupted = deleter !== 'CONTROLLER' && pod.active;
    recorder.departing(pod, disrupted);
    recorder.event(EVENTS[deleter], pod, deleter === 'EVICTION' ? { status: 201 } : {});
    if (disrupted) controllers.podDisrupted(pod, deleter);
    if (deleter === 'PREEMPTION') cluster.journal.set(pod, 'preempted', true);

    const grace = pod.finished || pod.node === null ? 0 : graceSeconds < 0 ? pod.shape.graceSeconds : graceSeconds;
    // Not even a forced deletion lifts a finalizer.
    if ((deleter === 'EVICTION' || deleter === 'USER') && isHeldByFinalizers(cluster, pod)) return;
    if (grace === 0) {
      this.removePod(pod);
      return;
    }
    cluster.markTerminating(pod, Math.min(pod.deadline ?? Infinity, time + toMilliseconds(grace)));
    kubelets.stop(pod, grace);
    queue.podTerminating();
    controllers.podChanged(pod);
  }

  /** The pod ends and frees its room. Its object goes too, unless its controller holds that. */
  removePod(pod: Pod): void {
    if (pod.gone) return;
    const { cluster, recorder, kubelets, queue, controllers } = this.simulation;
    const heldRoom = (pod.node !== null && !pod.finished) || pod.nominatedNode !== null;
    warnAboutRemoving(this.simulation.session, pod);
    recorder.departing(pod, false);
    if (refundPod(cluster, pod)) controllers.quotaFreed(pod.shape.namespace);
    cluster.removePod(pod);

    if (!controllers.holds(pod)) this.reportGone(pod);
    kubelets.released(pod);
    if (heldRoom) queue.podGone(pod);
    controllers.podChanged(pod);
  }

  reportGone(pod: Pod): void {
    const { clock, recorder } = this.simulation;
    const departure = recorder.departures.get(pod);
    if (departure) departure.goneAt = clock.seconds;
    recorder.event('POD_GONE', pod);
  }

  private refuse({ controller }: PodOrder, message: string): null {
    const { cluster, recorder, controllers } = this.simulation;
    if (controller.refusal === null) recorder.refusal(controller.workload, message);
    cluster.journal.set(controller, 'refusal', message);
    controllers.refused(controller);
    return null;
  }
}
