import { ApiError } from '../errors/api-error.js';
import { Worker, type WorkerOptions } from './worker.js';

/** How long work waits for a busy worker that holds its snapshot, before another one loads it as well. */
const PATIENCE_MS = 250;

export interface PoolOptions extends WorkerOptions {
  readonly size: number;
  readonly maxQueue: number;
}

export interface Claim {
  /** A worker that holds this key is preferred. */
  readonly key?: string;
  /** Gives up waiting, for a worker or for its result. */
  readonly signal?: AbortSignal;
  /** Waits even in a full queue: for the last step of work that was admitted long ago. */
  readonly isAdmitted?: boolean;
}

interface Waiter {
  readonly key: string | undefined;
  isPatient: boolean;
  take(worker: Worker): void;
}

/** Settles like `work`, or fails as soon as the signal aborts. */
function untilAborted<Result>(work: Promise<Result>, signal: AbortSignal | undefined): Promise<Result> {
  if (!signal) return work;
  return new Promise((resolve, reject) => {
    const abort = (): void => reject(signal.reason as Error);
    if (signal.aborted) abort();
    signal.addEventListener('abort', abort);
    void work.then(resolve, reject).finally(() => signal.removeEventListener('abort', abort));
  });
}

/** Lends out workers, first come first served, from a bounded queue. */
export class WorkerPool {
  private readonly workers: readonly Worker[];
  private readonly busy = new Set<Worker>();
  private readonly queue = new Set<Waiter>();

  constructor(private readonly options: PoolOptions) {
    this.workers = Array.from({ length: options.size }, () => new Worker(options));
  }

  get load(): { workers: number; busy: number; queued: number } {
    return { workers: this.workers.length, busy: this.busy.size, queued: this.queue.size };
  }

  /** Gives `work` a worker to itself until it settles. */
  async use<Result>(claim: Claim, work: (worker: Worker) => Promise<Result>): Promise<Result> {
    const worker = await this.acquire(claim);
    const result = work(worker).finally(() => {
      this.busy.delete(worker);
      this.dispatch();
    });
    return untilAborted(result, claim.signal);
  }

  async close(): Promise<void> {
    await Promise.all(this.workers.map((worker) => worker.close()));
  }

  private acquire({ key, signal, isAdmitted = false }: Claim): Promise<Worker> {
    signal?.throwIfAborted();
    if (!isAdmitted && this.busy.size + this.queue.size >= this.workers.length + this.options.maxQueue) {
      throw ApiError.unavailable('OVERLOADED', 'Every worker is busy and the queue is full. Try again shortly.');
    }
    return new Promise((resolve, reject) => {
      const leave = (): void => {
        this.queue.delete(waiter);
        clearTimeout(patience);
        signal?.removeEventListener('abort', abort);
      };
      const abort = (): void => {
        leave();
        reject(signal?.reason as Error);
      };
      const waiter: Waiter = {
        key,
        isPatient: true,
        take: (worker) => {
          leave();
          this.busy.add(worker);
          resolve(worker);
        },
      };
      const patience = setTimeout(() => {
        waiter.isPatient = false;
        this.dispatch();
      }, PATIENCE_MS);
      signal?.addEventListener('abort', abort);
      this.queue.add(waiter);
      this.dispatch();
    });
  }

  private dispatch(): void {
    for (const waiter of this.queue) {
      if (this.busy.size === this.workers.length) return;
      const worker = this.choose(waiter);
      if (worker) waiter.take(worker);
    }
  }

  private choose({ key, isPatient }: Waiter): Worker | undefined {
    const isIdle = (worker: Worker): boolean => !this.busy.has(worker);
    const holders = this.workers.filter((worker) => key !== undefined && worker.holds.includes(key));
    const holder = holders.find(isIdle);
    if (holder || (holders.length > 0 && isPatient)) return holder;
    return this.workers.filter(isIdle).sort((a, b) => a.holds.length - b.holds.length)[0];
  }
}
