import { ApiError } from '../errors/api-error.js';
import { FairShares, type Work } from './fair-shares.js';
import type { Requester } from './lifetime.js';
import { Worker, type WorkerOptions } from './worker.js';

/** How long work waits for a busy worker that holds its snapshot, before another one loads it as well. */
const PATIENCE_MS = 250;
/** A question that takes longer is no quick one. */
const QUICK_MS = 200;
/** The first worker is the warm one. It is not passed over for holding less than this, such as the demo. */
const LIGHT_BYTES = 8 * 2 ** 20;

export interface PoolOptions extends WorkerOptions {
  readonly size: number;
  readonly maxQueue: number;
}

export interface Claim {
  /** The server itself, by default. */
  readonly requester?: Requester;
  /** A worker that holds this key is preferred. */
  readonly key?: string;
  /** Gives up waiting, for a worker or for its result. */
  readonly signal?: AbortSignal;
  /** Waits even in a full queue: for the last step of work that was admitted long ago. */
  readonly isAdmitted?: boolean;
  /** Waits for its turn, and interrupts nothing. */
  readonly isLong?: boolean;
}

/** What work can say of its worker, while it has one. */
export interface Lease {
  /** Aborts with the claim's signal, or if the work is turned away after it has stood aside. */
  readonly signal: AbortSignal;
  /** Runs a step that has no effect but its result. If it fails once `interrupt` aborts, the work begins again later. */
  repeatable<Result>(step: (interrupt: AbortSignal) => Promise<Result>): Promise<Result>;
  /** Lets others have the worker too, for work that mostly waits. It takes a place in the queue instead. */
  standAside(): void;
}

interface Ticket extends Work {
  readonly key: string | undefined;
  readonly refusal: AbortController;
  isPatient: boolean;
  /** Set while it waits. */
  take?: (worker: Worker) => void;
  worker?: Worker;
  interrupt?: AbortController;
  /** The work for which it has been interrupted. */
  heir?: Ticket;
}

/** Settles like `work`, or fails as soon as the signal aborts. */
function untilAborted<Result>(work: Promise<Result>, signal: AbortSignal): Promise<Result> {
  return new Promise((resolve, reject) => {
    const abort = (): void => reject(signal.reason as Error);
    if (signal.aborted) abort();
    signal.addEventListener('abort', abort);
    void work.then(resolve, reject).finally(() => signal.removeEventListener('abort', abort));
  });
}

function overloaded(): ApiError {
  return ApiError.unavailable('OVERLOADED', 'Every worker is busy and the queue is full. Try again shortly.');
}

/** Lends out workers from a bounded queue, by the rules of `FairShares`. */
export class WorkerPool {
  private readonly workers: readonly Worker[];
  private readonly shares = new FairShares<Ticket>();

  constructor(private readonly options: PoolOptions) {
    this.workers = Array.from({ length: options.size }, () => new Worker(options));
  }

  get load(): { workers: number; busy: number; queued: number } {
    const busy = this.shares.thatAre('running').length;
    return { workers: this.workers.length, busy, queued: this.shares.size - busy };
  }

  /** Gives `work` a worker to itself until it settles. */
  async use<Result>(claim: Claim, work: (worker: Worker, lease: Lease) => Promise<Result>): Promise<Result> {
    claim.signal?.throwIfAborted();
    const ticket = this.admit(claim);
    const signal = AbortSignal.any([ticket.refusal.signal, ...(claim.signal ? [claim.signal] : [])]);
    const lease: Lease = {
      signal,
      repeatable: (step) => this.repeatable(ticket, step),
      standAside: () => this.release(ticket, 'aside'),
    };
    return untilAborted(this.serve(ticket, lease, work), signal);
  }

  async close(): Promise<void> {
    await Promise.all(this.workers.map((worker) => worker.close()));
  }

  private admit({ requester, key, isAdmitted = false, isLong = false }: Claim): Ticket {
    const caller = requester?.caller ?? '';
    if (!isAdmitted && this.shares.size >= this.workers.length + this.options.maxQueue) {
      const excess = this.shares.toTurnAwayFor(caller);
      if (!excess) throw overloaded();
      this.shares.remove(excess);
      excess.refusal.abort(overloaded());
    }
    const ticket: Ticket = {
      caller,
      request: requester?.lifetime ?? {},
      isRefusable: !isAdmitted,
      state: 'waiting',
      isOverdue: false,
      isLong,
      interruptions: 0,
      key,
      refusal: new AbortController(),
      isPatient: true,
    };
    this.shares.add(ticket);
    return ticket;
  }

  private async serve<Result>(
    ticket: Ticket,
    lease: Lease,
    work: (worker: Worker, lease: Lease) => Promise<Result>,
  ): Promise<Result> {
    try {
      for (;;) {
        const worker = await this.acquire(ticket, lease.signal);
        try {
          return await work(worker, lease);
        } catch (error) {
          if (!ticket.heir || lease.signal.aborted) throw error;
          ticket.isLong = true;
          ticket.interruptions += 1;
          this.release(ticket, 'waiting');
        }
      }
    } finally {
      this.shares.remove(ticket);
      this.release(ticket, 'aside');
    }
  }

  private acquire(ticket: Ticket, signal: AbortSignal): Promise<Worker> {
    return new Promise((resolve, reject) => {
      const leave = (): void => {
        ticket.take = undefined;
        clearTimeout(patience);
        signal.removeEventListener('abort', abort);
      };
      const abort = (): void => {
        leave();
        this.shares.remove(ticket);
        reject(signal.reason as Error);
      };
      const patience = setTimeout(() => {
        ticket.isPatient = false;
        this.dispatch();
      }, PATIENCE_MS);
      ticket.take = (worker) => {
        leave();
        ticket.worker = worker;
        this.shares.start(ticket);
        resolve(worker);
      };
      signal.addEventListener('abort', abort);
      this.dispatch();
    });
  }

  private async repeatable<Result>(ticket: Ticket, step: (interrupt: AbortSignal) => Promise<Result>): Promise<Result> {
    // An earlier step may have ended without heeding its interruption.
    ticket.heir = undefined;
    ticket.interrupt = new AbortController();
    const clock = setTimeout(() => {
      ticket.isOverdue = true;
      this.dispatch();
    }, QUICK_MS);
    try {
      return await step(ticket.interrupt.signal);
    } finally {
      clearTimeout(clock);
      ticket.isOverdue = false;
    }
  }

  private release(ticket: Ticket, state: 'waiting' | 'aside'): void {
    const { worker, heir } = ticket;
    Object.assign(ticket, { state, worker: undefined, heir: undefined });
    if (worker) heir?.take?.(worker);
    this.dispatch();
  }

  private dispatch(): void {
    while (this.idleWorkers().length > 0) if (!this.serveNext()) return;
    if (this.shares.thatAre('running').some(({ heir }) => heir)) return;
    const interruption = this.shares.interruption();
    if (!interruption) return;
    interruption.run.heir = interruption.heir;
    interruption.run.interrupt?.abort();
  }

  private serveNext(): boolean {
    for (const ticket of this.shares.queue()) {
      const worker = this.choose(ticket);
      if (!worker || !ticket.take) continue;
      ticket.take(worker);
      return true;
    }
    return false;
  }

  private idleWorkers(): Worker[] {
    const running = this.shares.thatAre('running');
    return this.workers.filter((worker) => !running.some((ticket) => ticket.worker === worker));
  }

  private choose({ key, isPatient }: Ticket): Worker | undefined {
    const idle = this.idleWorkers();
    const holders = this.workers.filter((worker) => key !== undefined && worker.holds.includes(key));
    const holder = holders.find((worker) => idle.includes(worker));
    if (holder || (holders.length > 0 && isPatient)) return holder;
    const burden = ({ heldBytes }: Worker): number => Math.floor(heldBytes / LIGHT_BYTES);
    return idle.sort((a, b) => a.tasks - b.tasks || burden(a) - burden(b))[0];
  }
}
