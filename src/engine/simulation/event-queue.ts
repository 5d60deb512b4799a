import TinyQueue from 'tinyqueue';

/** What goes first at one instant: a poll still sees a pod that goes then, and the cluster moves before kubectl retries. */
export const Phase = { POLL: 0, CLUSTER: 1, CONTROLLERS: 2, SCHEDULER: 3, CLIENT: 4, AUTOSCALER: 5 } as const;
export type Phase = (typeof Phase)[keyof typeof Phase];

/** A client that asks again and again. By itself it changes nothing. */
export interface Waiter {
  /** The queue's `progress` when it last got an answer. */
  readonly seen: number;
  /** Whether it gives up at some time. */
  readonly bounded: boolean;
}

interface QueuedEvent {
  readonly at: number;
  readonly phase: Phase;
  readonly serial: number;
  readonly action: () => void;
  readonly seen: number | null;
  readonly bounded: boolean;
}

const LULL = 60_000;
const CHECKPOINT_EVERY = 1024;

export const toMilliseconds = (seconds: number): number => Math.round(seconds * 1000);

function inOrder(a: QueuedEvent, b: QueuedEvent): number {
  return a.at - b.at || a.phase - b.phase || a.serial - b.serial;
}

/**
 * Virtual time, in whole milliseconds. It stops by itself when only hopeless retries are left.
 *
 * Say a budget refuses an eviction at 0 s and 5 s, and a replacement turns Ready at 7 s. That change makes the retry at
 * 10 s hopeful again. If it is refused too, and no change is queued, no later answer can differ: the run ends.
 */
export class EventQueue {
  now = 0;
  /** Rises whenever the cluster may have changed. */
  progress = 0;
  private readonly heap = new TinyQueue<QueuedEvent>([], inOrder);
  private progressAt = 0;
  private queued = 0;
  private changes = 0;
  private waiters = 0;
  private boundedWaiters = 0;
  /** Waiters whose last answer is older than the last change. */
  private hopefulWaiters = 0;

  constructor(
    private readonly checkpoint: () => void,
    /** When second zero is, in milliseconds since the epoch. */
    private readonly startedAt = 0,
  ) {}

  /** The present, in milliseconds since the epoch. */
  get time(): number {
    return this.startedAt + this.now;
  }

  get seconds(): number {
    return this.now / 1000;
  }

  /** True once nothing is due to change, and every waiter has been turned down in the cluster as it is. */
  private get stalled(): boolean {
    return this.changes === 0 && this.hopefulWaiters === 0;
  }

  /** Up to when no waiter can get a different answer. It is only worked out once nothing has changed for a while. */
  get quietUntil(): number {
    if (this.hopefulWaiters > 0) return this.now;
    if (this.changes === 0) return Infinity;
    if (this.now - this.progressAt < LULL) return this.now;
    return this.heap.data.reduce((next, { at, seen }) => (seen === null ? Math.min(next, at) : next), Infinity);
  }

  /** Queues a change to the cluster. */
  after(delay: number, phase: Phase, action: () => void): void {
    this.changes++;
    this.push(delay, phase, action, null, false);
  }

  /** Queues a client's next request. */
  retryAfter(delay: number, phase: Phase, { seen, bounded }: Waiter, action: () => void): void {
    this.waiters++;
    if (bounded) this.boundedWaiters++;
    if (seen !== this.progress) this.hopefulWaiters++;
    this.push(delay, phase, action, seen, bounded);
  }

  /** For a waiter whose request did change the cluster. */
  noteProgress(): void {
    this.progress++;
    this.progressAt = this.now;
    this.hopefulWaiters = this.waiters;
  }

  run(): void {
    for (let count = 0; !this.stalled || this.boundedWaiters > 0; count++) {
      if (count % CHECKPOINT_EVERY === 0) this.checkpoint();
      const event = this.heap.pop();
      if (event === undefined) return;
      this.now = event.at;
      if (event.seen === null) {
        this.changes--;
        this.noteProgress();
      } else {
        this.waiters--;
        if (event.bounded) this.boundedWaiters--;
        if (event.seen !== this.progress) this.hopefulWaiters--;
      }
      event.action();
    }
  }

  private push(delay: number, phase: Phase, action: () => void, seen: number | null, bounded: boolean): void {
    this.heap.push({
      at: this.now + Math.max(0, delay),
      phase,
      serial: this.queued++,
      action,
      seen,
      bounded,
    });
  }
}
