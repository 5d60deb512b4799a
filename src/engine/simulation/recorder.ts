import type { ReadyCount } from '../contract/drain.js';
import type { EventType, TimelineEvent } from '../contract/timeline.js';
import type { PodDisruptionBudget } from '../kubernetes/index.js';
import { countOf, getOrCreate } from '../base/collections.js';
import type { ClusterNode } from '../model/node.js';
import type { Pod } from '../model/pod.js';
import type { Workload } from '../model/workload.js';
import type { EventQueue } from './event-queue.js';

/** What became of a pod that was deleted. Times are in seconds. */
export interface Departure {
  readonly removedAt: number;
  goneAt: number | null;
  /** Whether it was a replica that its controller still wanted. */
  readonly disrupted: boolean;
  replacement: Pod | null;
}

export interface PreemptionRecord {
  readonly preemptor: Pod;
  readonly node: ClusterNode;
  readonly victims: readonly Pod[];
  readonly violatedBudgets: readonly PodDisruptionBudget[];
}

/** A workload's Ready pods over time. */
export class Availability {
  readonly steps: ReadyCount[];
  current: number;
  lowest: number;
  /** When one of its pods last turned available or began to terminate. */
  settledAt = 0;
  /** Its disrupted pods that have no replacement yet. */
  readonly vacancies: Pod[] = [];

  constructor(readonly initial: number) {
    this.current = this.lowest = initial;
    this.steps = [{ atSeconds: 0, ready: initial }];
  }

  shift(atSeconds: number, change: number): void {
    this.current += change;
    this.lowest = Math.min(this.lowest, this.current);
    const last = this.steps.at(-1);
    if (last?.atSeconds === atSeconds) last.ready = this.current;
    else this.steps.push({ atSeconds, ready: this.current });
  }

  /** How long it had no Ready pod after having had one; null if that never ends. */
  get downtimeSeconds(): number | null {
    if (this.initial === 0) return 0;
    if (this.current === 0) return null;
    const gaps = this.steps.map(({ atSeconds, ready }, i) =>
      ready === 0 ? (this.steps[i + 1]?.atSeconds ?? 0) - atSeconds : 0,
    );
    return Math.round(gaps.reduce((sum, gap) => sum + gap, 0) * 1000) / 1000;
  }
}

interface EventDetails {
  readonly node?: ClusterNode | null;
  readonly status?: number;
  readonly message?: string | null;
}

/** Everything that a simulation's reports are made from. */
export class Recorder {
  readonly timeline: TimelineEvent[] = [];
  readonly departures = new Map<Pod, Departure>();
  readonly readyAt = new Map<Pod, number>();
  readonly preemptions: PreemptionRecord[] = [];
  private readonly availabilities = new Map<Workload, Availability>();

  constructor(
    private readonly clock: EventQueue,
    /** Without it, no event is kept and no message is made. */
    readonly keepsTimeline: boolean,
  ) {}

  event(type: EventType, pod: Pod | null, { node = pod?.node, status, message }: EventDetails = {}): void {
    if (!this.keepsTimeline) return;
    this.timeline.push({
      atSeconds: this.clock.seconds,
      type,
      node: node?.name ?? null,
      pod: pod?.id ?? null,
      workload: pod?.workload.ref ?? null,
      status: status ?? null,
      message: message ?? null,
    });
  }

  refusal(workload: Workload, message: string): void {
    if (!this.keepsTimeline) return;
    const event = {
      atSeconds: this.clock.seconds,
      node: null,
      pod: null,
      workload: workload.ref,
      status: null,
      message,
    };
    this.timeline.push({ ...event, type: 'POD_REFUSED' });
  }

  /** Counting starts at the first call, so call it before the change that is to be recorded. */
  availabilityOf(workload: Workload): Availability {
    return getOrCreate(this.availabilities, workload, () => {
      let ready = 0;
      for (const { pods } of workload.controllers) ready += countOf(pods, (pod) => pod.healthy);
      return new Availability(ready);
    });
  }

  /** Before a pod stops being Ready for any reason but its deletion. */
  unready(pod: Pod): void {
    if (pod.healthy) this.availabilityOf(pod.workload).shift(this.clock.seconds, -1);
  }

  /** Before a pod turns Ready. */
  ready(pod: Pod): void {
    this.availabilityOf(pod.workload).shift(this.clock.seconds, 1);
    this.readyAt.set(pod, this.clock.seconds);
  }

  /** Before a pod is deleted. */
  departing(pod: Pod, disrupted: boolean): void {
    if (this.departures.has(pod)) return;
    const availability = this.availabilityOf(pod.workload);
    this.unready(pod);
    if (pod.active) availability.settledAt = this.clock.seconds;
    if (disrupted) availability.vacancies.push(pod);
    this.departures.set(pod, { removedAt: this.clock.seconds, goneAt: null, disrupted, replacement: null });
  }

  /** Links a new pod to the one that it replaces: by name in a StatefulSet, by node in a DaemonSet, else the oldest. */
  created(pod: Pod): void {
    const { vacancies } = this.availabilityOf(pod.workload);
    const keepsName = pod.controller.kind === 'StatefulSet';
    const index = vacancies.findIndex((old) => (keepsName ? old.name === pod.name : old.pinnedTo === pod.pinnedTo));
    const [old] = index < 0 ? [] : vacancies.splice(index, 1);
    const departure = old && this.departures.get(old);
    if (departure) departure.replacement = pod;
  }

  /** The pod that has this one's place in the end, after any number of moves; null if the place is empty. */
  successorOf(pod: Pod): Pod | null {
    let current: Pod | null = pod;
    for (
      let left = this.departures.get(pod);
      current && left;
      left = current ? this.departures.get(current) : undefined
    ) {
      current = left.replacement;
    }
    return current;
  }
}
