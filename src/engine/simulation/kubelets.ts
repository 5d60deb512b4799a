import { countOf } from '../base/collections.js';
import type { ClusterNode } from '../model/node.js';
import { byPodId, type Pod } from '../model/pod.js';
import { type ApiServer, isHeldByFinalizers } from './api-server.js';
import { warnIfAddressesAreAssumed } from './caveats.js';
import type { Context } from './context.js';
import { Phase, toMilliseconds } from './event-queue.js';
import { warnAboutDisks, warnAboutNode } from './node-caveats.js';
import { holdUpOf } from './pod-start.js';

/** How many more pods the node can give an address. */
export function freeAddresses(node: ClusterNode): number {
  if (node.podIps === null) return Infinity;
  return node.podIps - countOf(node.pods, (pod) => pod.shape.takesPodIp && !pod.withoutIp);
}

/** Starts the pods that are bound, and ends those that are deleted. Mirrors pkg/kubelet/kubelet.go. */
export class Kubelets {
  constructor(
    private readonly context: Context,
    private readonly api: ApiServer,
  ) {
    const { events } = context;
    events.podScheduled.on((pod, node) => this.admit(pod, node));
    events.podTerminating.on((pod, graceSeconds) => this.stop(pod, graceSeconds));
    events.victimsAwaited.on((pods) => this.resumeTerminations(pods));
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

  /**
   * The scheduler counts slots and not addresses, and sees neither a pod's system nor where its disk is attached. A pod
   * that the kubelet rejects stays, and stands for the endless row of replacements that would be sent to the same node.
   */
  private admit(pod: Pod, node: ClusterNode): void {
    const { cluster, session } = this.context;
    const holdUp = holdUpOf(cluster, pod, node);
    if (holdUp !== null) cluster.journal.set(pod, 'holdUp', holdUp);
    if (holdUp === 'SYSTEM') return;
    warnAboutNode(session, pod, node);
    if (pod.claims.length > 0) warnAboutDisks(session, pod);
    if (pod.shape.takesPodIp && freeAddresses(node) < 0) {
      cluster.journal.set(pod, 'withoutIp', true);
      warnIfAddressesAreAssumed(session, node);
    }
    this.start(pod, node);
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
      if (pod.active && (pod.simulated || wereRunning.includes(pod))) this.start(pod, node);
    }
  }

  /** A pod has gone, and its address goes to the one that has waited longest. */
  private released(gone: Pod): void {
    const { node, shape, withoutIp } = gone;
    this.retryVolumes(gone);
    if (node === null || node.podIps === null || !shape.takesPodIp || withoutIp) return;
    const next = node.pods.find((pod) => pod.withoutIp && pod.active);
    if (next === undefined || freeAddresses(node) <= 0) return;
    this.context.cluster.journal.set(next, 'withoutIp', false);
    this.start(next, node);
  }

  private start(pod: Pod, node: ClusterNode): void {
    const { session, clock, cluster, events } = this.context;
    const { journal } = cluster;
    if (pod.cannotStart) return;
    journal.set(pod, 'startedAt', clock.time);
    clock.after(toMilliseconds(session.timing.startupSeconds(pod)), Phase.CLUSTER, () => {
      if (pod.gone || pod.terminating || pod.ready || !node.alive) return;
      events.podTurningReady.emit(pod);
      journal.set(pod, 'phase', 'Running');
      cluster.setReady(pod, true);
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

  /** A disk moves as soon as its last user on a node is gone. The time that its driver takes counts as startup. */
  private retryVolumes({ claims, shape }: Pod): void {
    const { cluster } = this.context;
    for (const claim of claims) {
      for (const pod of [...cluster.usersOf(shape.namespace, claim)].sort(byPodId)) {
        if (pod.holdUp !== 'VOLUME' || pod.node === null || holdUpOf(cluster, pod, pod.node) !== null) continue;
        cluster.journal.set(pod, 'holdUp', null);
        this.start(pod, pod.node);
      }
    }
  }
}
