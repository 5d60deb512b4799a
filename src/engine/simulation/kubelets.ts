import { countOf } from '../base/collections.js';
import type { ClusterNode } from '../model/node.js';
import { byPodId, type Pod } from '../model/pod.js';
import { describeWorkload } from '../model/workload.js';
import { type ApiServer, isHeldByFinalizers } from './api-server.js';
import { warnIfAddressesAreAssumed } from './caveats.js';
import type { Context } from './context.js';
import { Phase, toMilliseconds } from './event-queue.js';
import { heldVolume } from './held-volumes.js';

/** How many more pods the node can give an address. */
export function freeAddresses(node: ClusterNode): number {
  if (node.podIps === null) return Infinity;
  return node.podIps - countOf(node.pods, (pod) => pod.shape.takesPodIp && !pod.withoutIp);
}

/** Starts the pods that are bound, and ends those that are deleted. Mirrors pkg/kubelet/kubelet.go. */
export class Kubelets {
  private readonly withoutVolume = new Set<Pod>();

  constructor(
    private readonly context: Context,
    private readonly api: ApiServer,
  ) {
    const { events } = context;
    events.podScheduled.on((pod, node) => this.admit(pod, node));
    events.podTerminating.on((pod, graceSeconds) => this.stop(pod, graceSeconds));
    events.podEnded.on((pod) => this.released(pod));
    events.nodeRestored.on((node, wereRunning) => this.restart(node, wereRunning));
  }

  /** Lets pods that were terminating before the simulation began run out their time. */
  resumeTerminations(pods: Iterable<Pod> = this.context.cluster.terminating): void {
    for (const pod of [...pods].sort((a, b) => a.serial - b.serial)) {
      if (pod.terminating) this.stop(pod, pod.shape.graceSeconds);
    }
  }

  /** Lets pods that were being set up when the snapshot was taken turn Ready, as if they had just been bound. */
  resumeStarts(pods: readonly Pod[] = this.context.cluster.starting): void {
    for (const pod of pods) if (pod.node && pod.phase === 'Pending' && !pod.gone) this.start(pod, pod.node);
  }

  /** The scheduler counts slots and not addresses, so a bound pod may find none. */
  private admit(pod: Pod, node: ClusterNode): void {
    if (!pod.shape.takesPodIp || freeAddresses(node) >= 0) {
      this.start(pod, node);
      return;
    }
    this.context.cluster.journal.set(pod, 'withoutIp', true);
    warnIfAddressesAreAssumed(this.context.session, node);
  }

  private stop(pod: Pod, graceSeconds: number): void {
    const { session, clock, cluster } = this.context;
    const { time } = clock;
    if (isHeldByFinalizers(cluster, pod)) return;
    const delay = Math.min(
      toMilliseconds(session.timing.shutdownSeconds(pod, graceSeconds)),
      (pod.deadline ?? time) - time,
    );
    clock.after(delay, Phase.CLUSTER, () => {
      if (pod.node?.alive ?? true) this.api.removePod(pod);
    });
  }

  /** A kubelet that is back starts the pods that are still its own. */
  private restart(node: ClusterNode, wereRunning: readonly Pod[]): void {
    this.resumeTerminations(node.pods);
    for (const pod of node.pods) {
      if (pod.active && !pod.withoutIp && (pod.simulated || wereRunning.includes(pod))) this.start(pod, node);
    }
  }

  /** A pod has gone, and its address goes to the one that has waited longest. */
  private released(gone: Pod): void {
    const { node, shape, withoutIp } = gone;
    if (this.withoutVolume.size > 0) this.retryVolumes(gone);
    if (node === null || node.podIps === null || !shape.takesPodIp || withoutIp) return;
    const next = node.pods.find((pod) => pod.withoutIp && pod.active);
    if (next === undefined || freeAddresses(node) <= 0) return;
    this.context.cluster.journal.set(next, 'withoutIp', false);
    this.start(next, node);
  }

  private start(pod: Pod, node: ClusterNode): void {
    const { session, clock, cluster, events } = this.context;
    const { journal } = cluster;
    journal.set(pod, 'startedAt', clock.time);
    clock.after(toMilliseconds(session.timing.startupSeconds(pod)), Phase.CLUSTER, () => {
      if (pod.gone || pod.terminating || pod.ready || !node.alive || this.waitsForVolume(pod)) return;
      events.podTurningReady.emit(pod);
      journal.set(pod, 'phase', 'Running');
      journal.set(pod, 'ready', true);
      journal.set(pod, 'readyAt', clock.time);

      const makeAvailable = (): void => {
        if (pod.gone || !pod.healthy) return;
        journal.set(pod, 'available', true);
        events.podAvailable.emit(pod);
      };
      const { minReadySeconds } = pod.controller;
      if (minReadySeconds > 0) clock.after(toMilliseconds(minReadySeconds), Phase.CLUSTER, makeAvailable);
      else makeAvailable();
    });
  }

  /** Only a disk on a failed node is waited for. How long a live node takes to give one up is not modelled. */
  private waitsForVolume(pod: Pod): boolean {
    const { cluster, session } = this.context;
    const held = pod.claims.length > 0 ? heldVolume(cluster, pod) : null;
    if (held === null) return false;
    if (held.holder.node?.alive === false) {
      this.withoutVolume.add(pod);
      return true;
    }
    const message =
      `The volume of the claim ${held.claim} attaches to one node at a time, so ${pod.id} cannot start ` +
      `until ${held.holder.id} is gone. That wait is left out; a rolling update may hang on it.`;
    session.warnings.add('VOLUME_ATTACHED_ELSEWHERE', describeWorkload(pod.workload.ref), message);
    return false;
  }

  private retryVolumes({ claims, shape }: Pod): void {
    for (const claim of claims) {
      for (const pod of [...this.context.cluster.usersOf(shape.namespace, claim)].sort(byPodId)) {
        if (pod.node && this.withoutVolume.delete(pod)) this.start(pod, pod.node);
      }
    }
  }
}
