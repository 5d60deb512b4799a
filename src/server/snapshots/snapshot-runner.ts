import { createHash } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import { Config } from '../platform/config.js';
import { ApiError } from '../platform/errors/api-error.js';
import type { Requester } from '../platform/workers/lifetime.js';
import type { RunOptions, Worker } from '../platform/workers/worker.js';
import type { Claim, WorkerPool } from '../platform/workers/worker-pool.js';
import { Workers } from '../platform/workers/workers.js';
import {
  loadSnapshot,
  rehearsal,
  type SnapshotCall,
  type SnapshotSource,
  type SnapshotTask,
} from './loaded-snapshots.task.js';
import type { Chunk } from './snapshots.repository.js';
import type { OpenSnapshot } from './snapshots.service.js';

export const BACKGROUND_SECONDS = 900;
/** Too small for any cluster, so that the thread holds only the one that it loaded last. */
const ONE_SNAPSHOT = 1;
const REHEARSAL_ROUNDS = 8;

export type SnapshotClaim = Omit<Claim, 'key'> &
  Pick<RunOptions, 'progress'> &
  Pick<SnapshotCall<never>, 'deadline' | 'stop'>;

/** A cluster is built for one snapshot, one set of settings and one version, so a key never goes stale. */
function keyOf({ facts, settings }: SnapshotSource): string {
  return `${facts.id}/${createHash('sha256')
    .update(JSON.stringify([settings, facts.askedVersion]))
    .digest('base64url')}`;
}

/** Runs tasks on snapshots in worker threads, where possible in one that has the snapshot loaded. */
@Injectable()
export class SnapshotRunner {
  constructor(
    private readonly workers: Workers,
    private readonly config: Config,
  ) {}

  /** Subject to the bounded queue and to its request's deadline. */
  run<Input, Output>(
    snapshot: OpenSnapshot,
    task: SnapshotTask<Input, Output>,
    input: Input,
    requester: Requester,
  ): Promise<Output> {
    const { questionSeconds } = this.config.limits;
    const signal = requester.lifetime.deadline(questionSeconds);
    return this.runIn({ requester, signal, deadline: Date.now() + questionSeconds * 1000 }, snapshot, task, input);
  }

  /** For work that has been accepted, which a full queue must not undo: the last steps of an upload, or a job. */
  runAdmitted<Input, Output>(
    snapshot: OpenSnapshot,
    task: SnapshotTask<Input, Output>,
    input: Input,
    claim: SnapshotClaim,
  ): Promise<Output> {
    return this.runIn({ ...claim, isAdmitted: true }, snapshot, task, input);
  }

  /** Readies a loaded snapshot for its first questions until `signal` aborts, unless a worker has better to do. */
  async rehearse(snapshot: OpenSnapshot, signal: AbortSignal, rounds = REHEARSAL_ROUNDS): Promise<void> {
    if (!this.config.warmsUp || this.workers.questions.load.busy > 0) return;
    // Whatever stops it costs only speed.
    await this.runAdmitted(snapshot, rehearsal, rounds, { signal, isLong: true }).catch(() => null);
  }

  /** For the server's own work. Its thread has its own copy of the snapshot, so that no question waits for it. */
  async runInBackground<Input, Output>(
    snapshot: OpenSnapshot,
    task: SnapshotTask<Input, Output>,
    input: Input,
  ): Promise<Output> {
    const signal = AbortSignal.timeout(BACKGROUND_SECONDS * 1000);
    try {
      return await this.runIn({ signal, isAdmitted: true }, snapshot, task, input, this.workers.background);
    } catch (error) {
      throw signal.aborted
        ? ApiError.of(503, 'DEADLINE_EXCEEDED', `It took more than ${BACKGROUND_SECONDS} s.`)
        : error;
    }
  }

  private runIn<Input, Output>(
    { progress, deadline, stop, ...claim }: SnapshotClaim,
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
    const call = { key, salt: snapshot.salt, limits, maxReplicas, deadline, stop, input };
    const isBackground = pool === this.workers.background;
    const cacheBytes = isBackground ? ONE_SNAPSHOT : this.config.workers.cacheBytes;
    return pool.use({ ...claim, key }, async (worker, lease) => {
      const attempt = (interrupt?: AbortSignal): Promise<{ output: Output } | null> =>
        worker.run(task, call, { signal: lease.signal, interrupt, progress });
      for (;;) {
        const result = await (isBackground ? attempt() : lease.repeatable(attempt));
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
    const { keys, bytes } = await worker.run(loadSnapshot, {
      key,
      source: { facts, settings, salt, format },
      chunks,
      cacheBytes,
    });
    worker.holds = keys;
    worker.heldBytes = bytes;
  }
}
