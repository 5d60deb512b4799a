import type { DrainOutcome } from '../../contract/drain.js';
import type { ClusterNode } from '../../model/node.js';
import { byPodId, type Pod } from '../../model/pod.js';
import { DAEMON_SET } from '../../model/workload-kinds/daemon-set.js';
import type { ControlPlane } from '../control-plane.js';
import { toMilliseconds } from '../event-queue.js';
import type { Client } from './client.js';
import { type DrainOptions, type Sorting, sortPod } from './drain-filters.js';
import { PodRemoval } from './pod-removal.js';

export function podsOn(node: ClusterNode): Pod[] {
  return [...node.pods, ...node.finishedPods].sort(byPodId);
}

/**
 * kubectl's work on one cordoned node. It lists the pods once, and never waits for their replacements.
 * Mirrors RunDrain in kubectl's pkg/cmd/drain/drain.go.
 */
export class NodeDrain {
  /** BLOCKED until it ends, which it may never do. */
  outcome: DrainOutcome = 'BLOCKED';
  startedAtSeconds: number | null = null;
  endedAtSeconds: number | null = null;
  readonly sortings = new Map<Pod, Sorting>();
  readonly removals = new Map<Pod, PodRemoval>();

  constructor(
    private readonly plane: ControlPlane,
    private readonly client: Client,
    private readonly options: DrainOptions,
    readonly node: ClusterNode,
  ) {}

  start(onEnd: () => void): void {
    const { plane, client, options, sortings } = this;
    this.startedAtSeconds = plane.clock.seconds;
    client.send('core', null, () => {
      const pods = podsOn(this.node);
      for (const pod of pods) sortings.set(pod, sortPod(pod, options, plane));
      const lookUps = pods.filter((pod) => pod.controller.type === DAEMON_SET && !pod.finished);
      client.sendInTurn('apps', lookUps, noop, () => this.removePods(onEnd));
    });
  }

  private removePods(onEnd: () => void): void {
    const { plane, client, options } = this;
    const pods: Pod[] = [];
    for (const { action } of this.sortings.values())
      if (action === 'REFUSE') {
        this.end('REFUSED', onEnd);
        return;
      }
    for (const [pod, { action, reason }] of this.sortings) {
      if (action === 'SKIP') plane.events.podSkipped.emit(pod, reason);
      else pods.push(pod);
    }
    if (pods.length === 0) {
      this.end('COMPLETED', onEnd);
      return;
    }

    if (!options.disableEviction) {
      for (const removal of this.track(pods, onEnd)) removal.evict();
      return;
    }
    const remove = (pod: Pod): void => plane.api.deletePod(pod, 'USER', options.gracePeriodSeconds);
    client.sendInTurn('core', pods, remove, () => {
      for (const removal of this.track(pods, onEnd)) removal.awaitDeletion();
    });
  }

  /** The timeout starts here, and anew for each node. */
  private track(pods: readonly Pod[], onEnd: () => void): PodRemoval[] {
    const { plane, client, options } = this;
    const deadline = options.timeoutSeconds > 0 ? plane.clock.now + toMilliseconds(options.timeoutSeconds) : Infinity;
    let open = pods.length;
    const onPodEnd = (): void => {
      if (--open > 0) return;
      const results = new Set(removals.map(({ result }) => result));
      this.end(results.has('FAILED') ? 'FAILED' : results.has('TIMED_OUT') ? 'TIMED_OUT' : 'COMPLETED', onEnd);
    };
    const removals = pods.map((pod) => new PodRemoval(plane, client, options, pod, deadline, onPodEnd));
    for (const removal of removals) this.removals.set(removal.pod, removal);
    return removals;
  }

  private end(outcome: DrainOutcome, onEnd: () => void): void {
    const { clock, events } = this.plane;
    this.outcome = outcome;
    this.endedAtSeconds = clock.seconds;
    if (outcome === 'COMPLETED') events.nodeDrained.emit(this.node);
    onEnd();
  }
}

function noop(): void {
  // The request only takes its time.
}
