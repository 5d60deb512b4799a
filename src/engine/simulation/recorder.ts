import type { ReadyCount } from '../contract/drain.js';
import type { TimelineEvent } from '../contract/timeline.js';
import { getOrCreate, sumOf } from '../base/collections.js';
import type { Pod } from '../model/pod.js';
import type { Workload } from '../model/workload.js';
import type { Context } from './context.js';
import type { EventQueue } from './event-queue.js';
import type { PreemptionRecord } from './events.js';
import { recordTimeline } from './timeline.js';

/** What became of a pod that was deleted. Times are in seconds. */
export interface Departure {
  readonly removedAt: number;
  goneAt: number | null;
  /** Whether it was a replica that its controller still wanted. */
  readonly disrupted: boolean;
  replacement: Pod | null;
}

/** A workload's Ready pods over time. */
export class Availability {
  readonly steps: ReadyCount[];
  current: number;
  lowest: number;
  /** When one of its pods last turned available or began to terminate. */
  settledAt = 0;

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

/** Everything that a simulation's reports are made from. It only listens: no part of the simulation reads it. */
export class Recorder {
  /** Empty unless it was asked for, since its messages cost more than the decisions behind them. */
  readonly timeline: TimelineEvent[];
  readonly departures = new Map<Pod, Departure>();
  readonly readyAt = new Map<Pod, number>();
  readonly preemptions: PreemptionRecord[] = [];
  /** The snapshot's Pending pods that got a node. */
  readonly placedLate: Pod[] = [];
  private readonly availabilities = new Map<Workload, Availability>();
  private readonly clock: EventQueue;

  constructor(context: Context, keepsTimeline: boolean) {
    const { clock, events } = context;
    this.clock = clock;
    this.timeline = keepsTimeline ? recordTimeline(context) : [];
    events.workloadChanged.on((workload) => this.availabilityOf(workload));
    events.preempting.on((preemption) => this.preemptions.push(preemption));
    events.podScheduled.on((pod) => {
      if (!pod.simulated) this.placedLate.push(pod);
    });
    events.podTurningReady.on((pod) => this.ready(pod));
    events.podTurningUnready.on((pod) => this.unready(pod));
    events.podAvailable.on((pod) => this.settled(pod));
    events.podDeleting.on((pod, _deleter, disrupted) => this.departing(pod, disrupted));
    events.podEnding.on((pod) => this.departing(pod, false));
    events.podReplaced.on((old, replacement) => this.amend(old, { replacement }));
    events.podGone.on((pod) => this.amend(pod, { goneAt: clock.seconds }));
  }

  /** Counting starts at the first event about the workload; for one that nothing happened to, at this call. */
  availabilityOf(workload: Workload): Availability {
    const start = (): Availability => new Availability(sumOf(workload.controllers, (it) => it.healthyPods));
    return getOrCreate(this.availabilities, workload, start);
  }

  /** The pod that has this one's place in the end, after any number of moves; null if the place is empty. */
  successorOf(pod: Pod): Pod | null {
    let current = pod;
    for (let left = this.departures.get(pod); left; left = this.departures.get(current)) {
      if (left.replacement === null) return null;
      current = left.replacement;
    }
    return current;
  }

  private ready(pod: Pod): void {
    this.availabilityOf(pod.workload).shift(this.clock.seconds, 1);
    this.readyAt.set(pod, this.clock.seconds);
  }

  private unready(pod: Pod): void {
    if (pod.healthy) this.availabilityOf(pod.workload).shift(this.clock.seconds, -1);
  }

  private settled(pod: Pod): void {
    this.availabilityOf(pod.workload).settledAt = this.clock.seconds;
  }

  private departing(pod: Pod, disrupted: boolean): void {
    if (this.departures.has(pod)) return;
    this.unready(pod);
    if (pod.active) this.settled(pod);
    this.departures.set(pod, { removedAt: this.clock.seconds, goneAt: null, disrupted, replacement: null });
  }

  private amend(pod: Pod, news: Partial<Departure>): void {
    const departure = this.departures.get(pod);
    if (departure) Object.assign(departure, news);
  }
}
