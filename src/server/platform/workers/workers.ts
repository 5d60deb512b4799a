import { Injectable, type OnApplicationShutdown } from '@nestjs/common';
import { Config } from '../config.js';
import { WorkerPool } from './worker-pool.js';

const UPLOAD_WORKER_IDLE_MS = 10_000;
/** Longer than the jobs of one upload are apart, so that they load its snapshot once. */
const BACKGROUND_IDLE_MS = 5000;
/** Enough for a question to win a core, and not so much that a busy machine never runs a job. */
const BACKGROUND_NICENESS = 5;
const BACKGROUND_YOUNG_BYTES = 48 * 2 ** 20;

/** Uploads and jobs have threads of their own, so that neither a slow sender nor a long job holds up a question. */
@Injectable()
export class Workers implements OnApplicationShutdown {
  readonly questions: WorkerPool;
  readonly uploads: WorkerPool;
  readonly background: WorkerPool;

  constructor({ workers: { questions, uploads, heapBytes, maxQueue } }: Config) {
    this.questions = new WorkerPool({ size: questions, maxQueue, heapBytes, idleMs: Infinity });
    this.uploads = new WorkerPool({ size: uploads, maxQueue, heapBytes, idleMs: UPLOAD_WORKER_IDLE_MS });
    this.background = new WorkerPool({
      size: 1,
      maxQueue,
      heapBytes,
      idleMs: BACKGROUND_IDLE_MS,
      niceness: BACKGROUND_NICENESS,
      youngBytes: BACKGROUND_YOUNG_BYTES,
    });
  }

  async onApplicationShutdown(): Promise<void> {
    await Promise.all([this.questions.close(), this.uploads.close(), this.background.close()]);
  }
}
