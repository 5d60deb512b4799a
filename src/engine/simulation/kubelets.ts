import type { Cluster } from '../model/cluster.js';
import { countOf } from '../base/collections.js';
import type { ClusterNode } from '../model/node.js';
import { byPodId, type Pod } from '../model/pod.js';
import { describeWorkload } from '../model/workload.js';
import { warnIfAddressesAreAssumed } from './caveats.js';
import { Phase, toMilliseconds } from './event-queue.js';
import { heldVolume } from './held-volumes.js';
import type { Simulation } from './simulation.js';

/** How many more pods the node can give an address. */
export function freeAddresses(node: ClusterNode): number {
  if (node.podIps === null) return Infinity;
  return node.podIps - countOf(node.pods, (pod) => pod.shape.takesPodIp && !pod.withoutIp);
}

/** Finalizers that have outlasted the grace period in the snapshot are taken to stay. */
export function isHeldByFinalizers({ takenAt }: Cluster, { notes, deadline }: Pod): boolean {
  return notes?.finalizers !== undefined && deadline !== null && deadline <= takenAt;
}

/** Starts the pods that are bound, and ends those that are deleted. */
export class Kubelets {
  private readonly withoutVolume = new Set<Pod>();

  constructor(private readonly simulation: Simulation) {}

  /** The scheduler counts slots and not addresses, so a bound pod may find none. */
  admit(pod: Pod, node: ClusterNode): void {
    if (!pod.shape.takesPodIp || freeAddresses(node) >= 0) {
      this.start(pod, node);
      return;
    }
    this.simulation.cluster.journal.set(pod, 'withoutIp', true);
    warnIfAddressesAreAssumed(this.simulation.session, node);
  }

  stop(pod: Pod, graceSeconds: number): void {
    const { session, clock, api, time, cluster } = this.simulation;
    if (isHeldByFinalizers(cluster, pod)) return;
    const delay = Math.min(
      toMilliseconds(session.timing.shutdownSeconds(pod, graceSeconds)),
      (pod.deadline ?? time) - time,
    );
    clock.after(delay, Phase.CLUSTER, () => {
      if (pod.node?.alive ?? true) api.removePod(pod);
    });
  }

  /** Lets pods that were terminating before the simulation began run out their time. */
  resumeTerminations(pods: Iterable<Pod> = this.simulation.cluster.terminating): void {
    for (const pod of [...pods].sort((a, b) => a.serial - b.serial)) {
      if (pod.terminating) this.stop(pod, pod.shape.graceSeconds);
    }
  }

  /** Lets pods that were being set up when the snapshot was taken turn Ready, as if they had just been bound. */
  resumeStarts(pods: readonly Pod[] = this.simulation.cluster.starting): void {
    for (const pod of pods) if (pod.node && pod.phase === 'Pending' && !pod.gone) this.start(pod, pod.node);
  }

  /** A pod has gone, and its address goes to the one that has waited longest. */
  released(gone: Pod): void {
    const { node, shape, withoutIp } = gone;
    if (this.withoutVolume.size > 0) this.retryVolumes(gone);
    if (node === null || node.podIps === null || !shape.takesPodIp || withoutIp) return;
    const next = node.pods.find((pod) => pod.withoutIp && pod.active);
    if (next === undefined || freeAddresses(node) <= 0) return;
    this.simulation.cluster.journal.set(next, 'withoutIp', false);
    this.start(next, node);
  }

  start(pod: Pod, node: ClusterNode): void {
    const { session, clock, cluster, recorder, controllers } = this.simulation;
    const { journal } = cluster;
    journal.set(pod, 'startedAt', this.simulation.time);
    clock.after(toMilliseconds(session.timing.startupSeconds(pod)), Phase.CLUSTER, () => {
      if (pod.gone || pod.terminating || pod.ready || !node.alive || this.waitsForVolume(pod)) return;
      recorder.ready(pod);
      journal.set(pod, 'phase', 'Running');
      journal.set(pod, 'ready', true);
      journal.set(pod, 'readyAt', this.simulation.time);
      recorder.event('POD_READY', pod);

      const makeAvailable = (): void => {
        if (pod.gone || !pod.healthy) return;
        journal.set(pod, 'available', true);
        recorder.availabilityOf(pod.workload).settledAt = clock.seconds;
        controllers.podChanged(pod);
      };
      const { minReadySeconds } = pod.controller;
      if (minReadySeconds > 0) clock.after(toMilliseconds(minReadySeconds), Phase.CLUSTER, makeAvailable);
      else makeAvailable();
    });
  }

  /** Only a disk on a failed node is waited for. How long a live node takes to give one up is not modelled. */
  private waitsForVolume(pod: Pod): boolean {
    const { cluster, session } = this.simulation;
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
      for (const pod of [...this.simulation.cluster.usersOf(shape.namespace, claim)].sort(byPodId)) {
        if (pod.node && this.withoutVolume.delete(pod)) this.start(pod, pod.node);
      }
    }
  }
}
