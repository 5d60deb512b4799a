import type { ClusterNode } from '../../../model/node.js';
import { byPodId, type Pod } from '../../../model/pod.js';
import type { ControlPlane } from '../../../simulation/control-plane.js';
import { Phase, toMilliseconds } from '../../../simulation/event-queue.js';
import { judgeEviction } from '../../../simulation/eviction-api.js';
import { isDrained, protectedUntil } from './blockers.js';

/** Karpenter backs off from 100 ms to 10 s. Only a try after a pod has turned Ready, or gone, can end otherwise. */
const RETRY = 1000;

const isCritical = ({ shape }: Pod): boolean =>
  /^system-(cluster|node)-critical$/.test(shape.spec.priorityClassName ?? '');

/** Drains nodes, critical pods last, and removes each once it is empty. Mirrors pkg/controllers/node/termination. */
export class Termination {
  /** With the time at which its pods must be gone, in milliseconds since the epoch. */
  private readonly draining = new Map<ClusterNode, number>();
  private isDue = false;

  constructor(private readonly plane: ControlPlane) {
    for (const signal of [plane.events.podTurningReady, plane.events.podGone]) signal.on(() => this.drainSoon());
  }

  start(node: ClusterNode, gracePeriod: number): void {
    const { clock, cluster, api } = this.plane;
    this.draining.set(node, clock.time + gracePeriod);
    this.drainSoon();
    for (const pod of node.pods) {
      const until = protectedUntil(cluster, pod);
      if (Number.isFinite(until)) clock.after(until - clock.time, Phase.CLUSTER, () => this.drainSoon());
    }
    // A timer would keep the clock running long after a drain that ends in time, so it is set only if that is unlikely.
    const held = node.pods.filter((pod) => this.isAwaited(pod) && !this.mayEvict(pod));
    for (const pod of Number.isFinite(gracePeriod) ? held : []) {
      clock.after(gracePeriod - toMilliseconds(pod.shape.graceSeconds), Phase.CLUSTER, () =>
        api.deletePod(pod, 'USER'),
      );
    }
  }

  /** Ends the drains that have come to a halt and have a deadline. False if there is none. */
  enforceDeadlines(): boolean {
    const { clock } = this.plane;
    const overdue = [...this.draining].filter(([, deadline]) => Number.isFinite(deadline));
    for (const [node, deadline] of overdue) clock.after(deadline - clock.time, Phase.CLUSTER, () => this.remove(node));
    return overdue.length > 0;
  }

  private drainSoon(): void {
    if (this.isDue || this.draining.size === 0) return;
    this.isDue = true;
    this.plane.clock.after(RETRY, Phase.CLIENT, () => {
      this.isDue = false;
      for (const node of [...this.draining.keys()]) this.drain(node);
    });
  }

  private drain(node: ClusterNode): void {
    // With no kubelet, no pod ever ends, and Karpenter gives up on them a minute after their grace period.
    const awaited = node.pods.filter((pod) => this.isAwaited(pod) && (node.alive || pod.active));
    const ordinary = awaited.filter((pod) => !isCritical(pod));
    if (awaited.length === 0) this.remove(node);
    for (const pod of (ordinary.length > 0 ? ordinary : awaited).sort(byPodId)) {
      if (!pod.active || !this.mayEvict(pod)) continue;
      this.plane.api.deletePod(pod, 'EVICTION');
      if (!node.alive) this.drainSoon();
    }
  }

  private isAwaited(pod: Pod): boolean {
    const isStuck = pod.deadline !== null && pod.deadline <= this.plane.cluster.takenAt;
    return !pod.belongsToNode && isDrained(pod) && !isStuck;
  }

  private mayEvict(pod: Pod): boolean {
    const { cluster, clock } = this.plane;
    return protectedUntil(cluster, pod) <= clock.time && judgeEviction(cluster, pod) === null;
  }

  private remove(node: ClusterNode): void {
    if (this.draining.delete(node)) this.plane.nodes.remove(node);
  }
}
