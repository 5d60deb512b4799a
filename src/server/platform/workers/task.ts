import type { Refusal } from '../errors/api-error.js';

export interface TaskContext {
  /** Throws once the caller has given up. A task that never calls it is stopped with its whole thread. */
  readonly checkpoint: () => void;
  /** Tells the caller how far the task has got. */
  readonly progress: (done: number, total: number) => void;
  /** Hands the bytes' buffer to the caller without a copy. Nothing else may share that buffer. */
  readonly transfer: (bytes: Uint8Array<ArrayBuffer>) => void;
}

/**
 * Work for a worker thread, which imports `module` and runs its export called `name`.
 * Keep such modules (`*.task.ts`) free of Nest and Prisma, so that threads start quickly.
 */
export interface Task<Input, Output> {
  /** The `import.meta.url` of the module that exports this task. */
  readonly module: string;
  readonly name: string;
  run(input: Input, context: TaskContext): Output | Promise<Output>;
}

export interface TaskCall {
  readonly module: string;
  readonly name: string;
  readonly input: unknown;
  /** Shared memory, since a busy thread reads no messages. Not zero once the caller has given up. */
  readonly abandoned: Int32Array;
  /** Shared memory too: the share of the task that is done. */
  readonly progress: Float32Array | undefined;
}

/** Errors lose their class between threads, so they travel as data. */
export type TaskResult =
  | { readonly type: 'done'; readonly output: unknown }
  | { readonly type: 'refused'; readonly refusal: Refusal }
  | { readonly type: 'failed'; readonly error: unknown };
