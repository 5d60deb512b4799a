import { chargePod, refundPod } from '../admission/resource-quota.js';
import { refusalMessage } from '../admission/step.js';
import type { Cluster } from '../model/cluster.js';
import type { Pod } from '../model/pod.js';
import type { PodShape } from '../model/pod-shape.js';
import { warnAboutPlacing, warnAboutRemoving } from './caveats.js';
import type { Context } from './context.js';
import { toMilliseconds } from './event-queue.js';
import type { Deleter } from './events.js';
import { warnIfLifted } from './operator-budgets/index.js';
import { buildPod, type PodOrder } from './pod-factory.js';

/** Finalizers that have outlasted the grace period in the snapshot are taken to stay. */
export function isHeldByFinalizers({ takenAt }: Cluster, { notes, deadline }: Pod): boolean {
  return notes?.finalizers !== undefined && deadline !== null && deadline <= takenAt;
}

/** Creates and deletes pods, and tells of it. Mirrors pkg/registry/core/pod/strategy.go. */
export class ApiServer {
  private readonly announced = new Set<PodShape>();
  private readonly held = new Set<Pod>();

  constructor(private readonly context: Context) {}

  /** Null if the pod is refused; the controller then keeps the reason, and tries again when that may have passed. */
  createPod(order: PodOrder): Pod | null {
    const { session, cluster, clock, events } = this.context;
    const { controller } = order;
    session.touched.placed.add(controller.workload);
    const pod = buildPod(session, order);
    if (typeof pod === 'string') return this.refuse(order, pod);
    const refusal = chargePod(cluster, pod.shape);
    if (refusal) return this.refuse(order, refusalMessage(refusal, pod.name));

    if (!this.announced.has(pod.shape)) {
      this.announced.add(pod.shape);
      warnAboutPlacing(session, pod);
    }
    pod.createdAt = clock.time;
    if (controller.refusal !== null) cluster.journal.set(controller, 'refusal', null);
    cluster.journal.set(controller.workload, 'created', controller.workload.created + 1);
    cluster.addPod(pod);
    events.podCreated.emit(pod);
    return pod;
  }

  /** A negative grace period means the pod's own. A running termination can only be shortened. */
  deletePod(pod: Pod, deleter: Deleter, graceSeconds = -1): void {
    if (pod.gone) return;
    const { cluster, clock, events } = this.context;
    if (deleter === 'EVICTION' && pod.healthy) warnIfLifted(this.context.session, pod);
    events.podDeleting.emit(pod, deleter, deleter !== 'CONTROLLER' && pod.active);
    if (deleter === 'PREEMPTION') cluster.journal.set(pod, 'preempted', true);

    const grace = pod.finished || pod.node === null ? 0 : graceSeconds < 0 ? pod.shape.graceSeconds : graceSeconds;
    // Not even a forced deletion lifts a finalizer.
    if ((deleter === 'EVICTION' || deleter === 'USER') && isHeldByFinalizers(cluster, pod)) return;
    if (grace === 0) {
      this.removePod(pod);
      return;
    }
    cluster.markTerminating(pod, Math.min(pod.deadline ?? Infinity, clock.time + toMilliseconds(grace)));
    events.podTerminating.emit(pod, grace);
  }

  /** The pod ends and frees its room. Its object goes too, unless a controller holds that. */
  removePod(pod: Pod): void {
    if (pod.gone) return;
    const { session, cluster, events } = this.context;
    const heldRoom = (pod.node !== null && !pod.finished) || pod.nominatedNode !== null;
    warnAboutRemoving(session, pod);
    events.podEnding.emit(pod);
    if (refundPod(cluster, pod)) events.quotaFreed.emit(pod.shape.namespace);
    session.scheduler.remove(pod);
    events.podEnded.emit(pod, heldRoom);
    if (!this.held.has(pod)) events.podGone.emit(pod);
  }

  /** Keeps the pod's object after the pod has ended. */
  addFinalizer(pod: Pod): void {
    this.held.add(pod);
  }

  removeFinalizer(pod: Pod): void {
    if (this.held.delete(pod) && pod.gone) this.context.events.podGone.emit(pod);
  }

  /** Whether a client that asks for the pod still gets it. */
  has(pod: Pod): boolean {
    return !pod.gone || this.held.has(pod);
  }

  private refuse({ controller }: PodOrder, message: string): null {
    const isNews = controller.refusal === null;
    this.context.cluster.journal.set(controller, 'refusal', message);
    this.context.events.podRefused.emit(controller, message, isNews);
    return null;
  }
}
