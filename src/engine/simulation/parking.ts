import { getOrCreate } from '../base/collections.js';
import { matchesSelector } from '../kubernetes/selectors.js';
import type { PodShape } from '../model/pod-shape.js';
import type { ClusterEvent, QueueingHint } from '../scheduler/framework/plugin.js';

/** All that is parked with one list of hints. */
interface Bay<Waiting> {
  parked: Waiting[];
}

interface Listener<Waiting> {
  readonly hint: QueueingHint;
  readonly bay: Bay<Waiting>;
}

/** A hint is filed under its event, and under as much as it says of the pod: its namespace, and one of its labels. */
function topicOf({ on, namespace, selector }: QueueingHint): string {
  if (namespace === undefined) return on;
  const [label] = Object.entries(selector?.matchLabels ?? {});
  return label ? `${on} ${namespace} ${label.join('=')}` : `${on} ${namespace}`;
}

function topicsOf(event: ClusterEvent, { namespace, labels }: PodShape): string[] {
  const topic = `${event} ${namespace}`;
  return [event, topic, ...Object.entries(labels).map(([key, value]) => `${topic} ${key}=${value}`)];
}

/** What has failed to get a node, by the events that could help it. An event costs nothing for those that it does not wake. */
export class Parking<Waiting> {
  private readonly bays = new Map<readonly QueueingHint[], Bay<Waiting>>();
  private readonly occupied = new Set<Bay<Waiting>>();
  private readonly listeners = new Map<string, Listener<Waiting>[]>();
  /** The events that some hint narrows down to a namespace. */
  private readonly narrowed = new Set<ClusterEvent>();

  get isEmpty(): boolean {
    return this.occupied.size === 0;
  }

  add(waiting: Waiting, hints: readonly QueueingHint[]): void {
    const bay = this.bays.get(hints) ?? this.open(hints);
    if (bay.parked.push(waiting) === 1) this.occupied.add(bay);
  }

  /** `shape` is that of the pod which the event is about. */
  isAwaited(event: ClusterEvent, shape?: PodShape): boolean {
    return this.baysAwaiting(event, shape).length > 0;
  }

  takeAwaiting(event: ClusterEvent, shape?: PodShape): Waiting[] {
    return this.baysAwaiting(event, shape).flatMap((bay) => this.clear(bay));
  }

  takeAll(): Waiting[] {
    return [...this.occupied].flatMap((bay) => this.clear(bay));
  }

  take(waiting: Waiting, hints: readonly QueueingHint[]): Waiting[] {
    const bay = this.bays.get(hints);
    if (!bay?.parked.includes(waiting)) return [];
    for (const other of this.clear(bay)) if (other !== waiting) this.add(other, hints);
    return [waiting];
  }

  private baysAwaiting(event: ClusterEvent, shape: PodShape | undefined): Bay<Waiting>[] {
    const bays: Bay<Waiting>[] = [];
    for (const topic of shape && this.narrowed.has(event) ? topicsOf(event, shape) : [event]) {
      for (const { hint, bay } of this.listeners.get(topic) ?? []) {
        if (bay.parked.length === 0) continue;
        if (hint.selector === undefined || (shape && matchesSelector(hint.selector, shape.labels))) bays.push(bay);
      }
    }
    return bays;
  }

  private open(hints: readonly QueueingHint[]): Bay<Waiting> {
    const bay: Bay<Waiting> = { parked: [] };
    this.bays.set(hints, bay);
    for (const hint of hints) {
      getOrCreate(this.listeners, topicOf(hint), (): Listener<Waiting>[] => []).push({ hint, bay });
      if (hint.namespace !== undefined) this.narrowed.add(hint.on);
    }
    return bay;
  }

  private clear(bay: Bay<Waiting>): Waiting[] {
    const { parked } = bay;
    bay.parked = [];
    this.occupied.delete(bay);
    return parked;
  }
}
