import type { Transferable } from 'node:worker_threads';
import { Piscina } from 'piscina';
import { ApiError } from '../errors/api-error.js';
import type { Task, TaskCall, TaskResult } from './task.js';

const MIB = 2 ** 20;
/** How long an abandoned task has to reach a checkpoint, which saves its thread and the snapshots loaded there. */
const GRACE_MS = 2000;
/** Parsing and answering make mostly short-lived objects, for which V8's default of 16 MB is tight. */
const YOUNG_BYTES = 192 * MIB;

export interface WorkerOptions {
  readonly heapBytes: number;
  /** The part of the heap for new objects. Less saves memory, and costs time. */
  readonly youngBytes?: number;
  /** The thread ends after this long without work, which returns its memory. */
  readonly idleMs: number;
  /** Lowers the thread's priority, where the system has one for each thread. */
  readonly niceness?: number;
}

export interface RunOptions {
  /** Stops the task at its next checkpoint, or else with its thread. */
  readonly signal?: AbortSignal;
  /** Stops it at its next checkpoint, if it has one. */
  readonly interrupt?: AbortSignal;
  /** Shared memory, for the share of the task that is done. */
  readonly progress?: Float32Array;
  readonly transfer?: Transferable[];
}

/** One thread, started on demand and again after it dies. It has a pool to itself so that work can be sent to it. */
export class Worker {
  /** The keys of what the thread has in memory, as far as is known. */
  holds: readonly string[] = [];
  heldBytes = 0;
  /** How many tasks the thread has. Only those that mostly wait share one. */
  tasks = 0;
  private isClosed = false;
  private thread: Piscina<TaskCall, TaskResult>;

  constructor(private readonly options: WorkerOptions) {
    this.thread = this.newThread();
  }

  async run<Input, Output>(task: Task<Input, Output>, input: Input, options: RunOptions = {}): Promise<Output> {
    const result = await this.call(task, input, options);
    if (result.type === 'refused') throw new ApiError(result.refusal);
    if (result.type === 'failed') throw result.error;
    return result.output as Output;
  }

  close(): Promise<void> {
    this.isClosed = true;
    return this.thread.destroy();
  }

  /** Ends the thread if it has no task, and so returns its memory now. The next task starts another. */
  async rest(): Promise<void> {
    if (this.tasks > 0 || this.isClosed) return;
    const { thread } = this;
    this.thread = this.newThread();
    this.forget();
    await thread.destroy();
  }

  private newThread(): Piscina<TaskCall, TaskResult> {
    const { heapBytes, idleMs, niceness = 0, youngBytes = YOUNG_BYTES } = this.options;
    const thread = new Piscina<TaskCall, TaskResult>({
      filename: new URL('./thread.js', import.meta.url).href,
      minThreads: 0,
      maxThreads: 1,
      concurrentTasksPerWorker: Number.MAX_SAFE_INTEGER,
      idleTimeout: idleMs,
      niceIncrement: process.platform === 'linux' ? niceness : 0,
      atomics: 'disabled',
      resourceLimits: { maxOldGenerationSizeMb: heapBytes / MIB, maxYoungGenerationSizeMb: youngBytes / MIB },
    });
    return thread.on('error', () => this.forget());
  }

  private forget(): void {
    this.holds = [];
    this.heldBytes = 0;
  }

  private async call<Input>(
    { module, name }: Task<Input, unknown>,
    input: Input,
    { signal, interrupt, progress, transfer = [] }: RunOptions,
  ): Promise<TaskResult> {
    signal?.throwIfAborted();
    // Piscina would start a new thread, for a job that is still under way at shutdown.
    if (this.isClosed) throw ApiError.unavailable('WORKER_LOST', 'The server is shutting down.');
    const abandoned = new Int32Array(new SharedArrayBuffer(Int32Array.BYTES_PER_ELEMENT));
    let grace: NodeJS.Timeout | undefined;
    const stop = (): void => void Atomics.store(abandoned, 0, 1);
    const abandon = (): void => {
      stop();
      grace = setInterval(() => {
        // The thread's other tasks are not to blame.
        if (this.tasks === 1) void this.thread.threads[0]?.terminate();
      }, GRACE_MS);
    };
    signal?.addEventListener('abort', abandon);
    interrupt?.addEventListener('abort', stop);
    this.tasks += 1;
    try {
      return await this.thread.run({ module, name, input, abandoned, progress }, { transferList: transfer as never });
    } catch (cause) {
      this.forget();
      const fate = (cause as NodeJS.ErrnoException).code === 'ERR_WORKER_OUT_OF_MEMORY' ? 'ran out of memory' : 'died';
      throw ApiError.unavailable('WORKER_LOST', `The worker for this request ${fate}.`, cause);
    } finally {
      this.tasks -= 1;
      signal?.removeEventListener('abort', abandon);
      interrupt?.removeEventListener('abort', stop);
      clearInterval(grace);
    }
  }
}
