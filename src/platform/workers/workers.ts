import { Injectable, type OnApplicationShutdown } from '@nestjs/common';
import { Config } from '../config.js';
import { WorkerPool } from './worker-pool.js';

const UPLOAD_WORKER_IDLE_MS = 10_000;

/** Uploads have threads of their own, so that a slow sender never holds up a question. */
@Injectable()
export class Workers implements OnApplicationShutdown {
  readonly questions: WorkerPool;
  readonly uploads: WorkerPool;

  constructor({ workers: { questions, uploads, heapBytes, maxQueue } }: Config) {
    this.questions = new WorkerPool({ size: questions, maxQueue, heapBytes, idleMs: Infinity });
    this.uploads = new WorkerPool({ size: uploads, maxQueue, heapBytes, idleMs: UPLOAD_WORKER_IDLE_MS });
  }

  async onApplicationShutdown(): Promise<void> {
    await Promise.all([this.questions.close(), this.uploads.close()]);
  }
}
