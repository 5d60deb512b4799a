import { createHash } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import { Config } from '../platform/config.js';
import { ApiError } from '../platform/errors/api-error.js';
import { withDeadline } from '../platform/workers/deadline.js';
import type { Worker } from '../platform/workers/worker.js';
import type { WorkerPool } from '../platform/workers/worker-pool.js';
import { Workers } from '../platform/workers/workers.js';
import { loadSnapshot, type SnapshotSource, type SnapshotTask } from './loaded-snapshots.task.js';
import type { Chunk } from './snapshots.repository.js';
import type { OpenSnapshot } from './snapshots.service.js';

export const BACKGROUND_SECONDS = 900;
/** Too small for any cluster, so that the thread holds only the one that it loaded last. */
const ONE_SNAPSHOT = 1;

/** A cluster is built for one snapshot and one set of settings, so a key never goes stale. */
function keyOf({ facts, settings }: SnapshotSource): string {
  return `${facts.id}/${createHash('sha256').update(JSON.stringify(settings)).digest('base64url')}`;
}

/** Runs tasks on snapshots in worker threads, where possible in one that has the snapshot loaded. */
@Injectable()
export class SnapshotRunner {
  constructor(
    private readonly workers: Workers,
    private readonly config: Config,
  ) {}

  /** Subject to the bounded queue and to a question's deadline. */
  run<Input, Output>(
    snapshot: OpenSnapshot,
    task: SnapshotTask<Input, Output>,
    input: Input,
    hangUp?: AbortSignal,
  ): Promise<Output> {
    const seconds = this.config.limits.questionSeconds;
    const message = `The question took more than ${seconds} s; see STOWAGE_QUESTION_TIMEOUT_SECONDS.`;
    const timeout = (): Error => ApiError.of(503, 'DEADLINE_EXCEEDED', message);
    return withDeadline({ seconds, signal: hangUp, timeout }, (signal) =>
      this.runIn({ signal, isAdmitted: false }, snapshot, task, input),
    );
  }

  /** For the last steps of an upload, which a full queue must not undo. */
  runAdmitted<Output>(snapshot: OpenSnapshot, task: SnapshotTask<null, Output>, signal: AbortSignal): Promise<Output> {
    return this.runIn({ signal, isAdmitted: true }, snapshot, task, null);
  }

  /** For jobs. Their thread has its own copy of the snapshot, so that no question waits for one. */
  runInBackground<Input, Output>(
    snapshot: OpenSnapshot,
    task: SnapshotTask<Input, Output>,
    input: Input,
  ): Promise<Output> {
    const timeout = (): Error => ApiError.of(503, 'DEADLINE_EXCEEDED', `It took more than ${BACKGROUND_SECONDS} s.`);
    return withDeadline({ seconds: BACKGROUND_SECONDS, signal: undefined, timeout }, (signal) =>
      this.runIn({ signal, isAdmitted: true }, snapshot, task, input, this.workers.background),
    );
  }

  private runIn<Input, Output>(
    claim: { signal: AbortSignal; isAdmitted: boolean },
    snapshot: OpenSnapshot,
    task: SnapshotTask<Input, Output>,
    input: Input,
    pool: WorkerPool = this.workers.questions,
  ): Promise<Output> {
    const key = keyOf(snapshot);
    const {
      ingestLimits: limits,
      limits: { replicas: maxReplicas },
    } = this.config;
    const call = { key, salt: snapshot.salt, limits, maxReplicas, input };
    const cacheBytes = pool === this.workers.background ? ONE_SNAPSHOT : this.config.workers.cacheBytes;
    return pool.use({ ...claim, key }, async (worker) => {
      for (;;) {
        const result = await worker.run(task, call, { signal: claim.signal });
        if (result) return result.output;
        await this.load(worker, key, snapshot, cacheBytes);
      }
    });
  }

  /** Loading goes on when the caller gives up, or impatient callers would never see a large snapshot loaded. */
  private async load(worker: Worker, key: string, snapshot: OpenSnapshot, cacheBytes: number): Promise<void> {
    const chunks: Chunk[] = [];
    for await (const chunk of snapshot.chunks()) chunks.push(chunk);
    const { facts, settings, salt, format } = snapshot;
    worker.holds = await worker.run(loadSnapshot, {
      key,
      source: { facts, settings, salt, format },
      chunks,
      cacheBytes,
    });
  }
}
