import { createHash, randomUUID } from 'node:crypto';
import type { Readable } from 'node:stream';
import { MessageChannel } from 'node:worker_threads';
import { Injectable } from '@nestjs/common';
import { ClustersService } from '../clusters/clusters.service.js';
import type { Warning } from '../../engine/contract/common.js';
import { parseKinds, STORAGE_FORMAT } from '../../ingest/index.js';
import { Config } from '../platform/config.js';
import type { Transaction } from '../platform/database/database.js';
import { ApiError } from '../platform/errors/api-error.js';
import { sendBytes } from '../platform/workers/byte-channel.js';
import type { Requester } from '../platform/workers/lifetime.js';
import type { Claim } from '../platform/workers/worker-pool.js';
import { Workers } from '../platform/workers/workers.js';
import { type SnapshotTask, snapshotWarnings } from './loaded-snapshots.task.js';
import { oldDumpWarnings } from './old-dump.js';
import { type StatedFacts, readUpload, type ReducedDump } from './read-upload.task.js';
import { SnapshotRunner } from './snapshot-runner.js';
import { type SnapshotHead, SnapshotsRepository } from './snapshots.repository.js';
import type { Snapshot, UploadQuery } from './snapshots.schemas.js';
import { presentSnapshot, sourceOf } from './snapshots.service.js';

export interface Upload extends UploadQuery {
  readonly cluster: string;
  readonly body: Readable;
  /** Only a multipart form needs its type. */
  readonly contentType?: string;
  readonly idempotencyKey?: string;
  readonly requester?: Requester;
}

/** Something that is worked out from each new snapshot and stored with it, such as its totals. */
export interface UploadStep<Output> {
  /** Runs in a worker, before the transaction begins. */
  readonly task: SnapshotTask<null, Output>;
  /** What the output shows to be odd about the upload. */
  warnings?(head: SnapshotHead, output: Output): Promise<Warning[]>;
  /** Runs in the snapshot's transaction. */
  write(transaction: Transaction, snapshot: Snapshot, output: Output): Promise<void>;
}

type Write = (transaction: Transaction, snapshot: Snapshot) => Promise<void>;

/** After such a dump its thread holds hundreds of megabytes, which the load that follows would add to. */
const LARGE_DUMP_BYTES = 128 * 2 ** 20;

function tooSlow(message: string): ApiError {
  return ApiError.of(408, 'UPLOAD_TIMEOUT', message);
}

@Injectable()
export class UploadsService {
  private readonly steps: UploadStep<unknown>[] = [];
  private readonly writes: Write[] = [];

  constructor(
    private readonly snapshots: SnapshotsRepository,
    private readonly clusters: ClustersService,
    private readonly runner: SnapshotRunner,
    private readonly workers: Workers,
    private readonly config: Config,
  ) {}

  /** Call this from a constructor or `onModuleInit`. */
  addStep<Output>(step: UploadStep<Output>): void {
    this.steps.push(step);
  }

  /** Like a step that has nothing to work out, such as queueing a job. */
  addWrite(write: Write): void {
    this.writes.push(write);
  }

  async upload(upload: Upload): Promise<Snapshot> {
    const { body, takenAt, kubernetesVersion, kinds, requester } = upload;
    const seconds = this.config.limits.uploadSeconds;
    const deadline = AbortSignal.timeout(Math.ceil(seconds * 1000));
    const claim = { requester, signal: AbortSignal.any([deadline, ...(requester ? [requester.lifetime.ended] : [])]) };
    const options = { takenAt, kubernetesVersion, kinds: kinds && parseKinds(kinds.join(','), 'kinds') };
    const hash = upload.idempotencyKey === undefined ? null : createHash('sha256').update(JSON.stringify(options));
    // Listening for data would start the flow before a worker is there to take it.
    if (hash) body.pause().on('data', (bytes: Buffer) => hash.update(bytes));
    try {
      const dump = await this.reduce(upload, options, claim);
      return await this.store(upload, dump, hash?.digest('hex') ?? null, claim);
    } catch (error) {
      if (error !== deadline.reason) throw error;
      throw tooSlow(`The upload took more than ${seconds} s; see STOWAGE_UPLOAD_TIMEOUT_SECONDS.`);
    }
  }

  /** A slow upload shares its thread. A file to gather it in would free the thread too, but put secrets on a disk. */
  private reduce({ body, contentType = '' }: Upload, options: StatedFacts, claim: Claim): Promise<ReducedDump> {
    const {
      ingestLimits: limits,
      limits: { storedBytes: maxStoredBytes, uploadIdleSeconds: idleSeconds },
    } = this.config;
    return this.workers.uploads.use(claim, async (worker, lease) => {
      const { signal } = lease;
      const { port1: sender, port2: port } = new MessageChannel();
      const close = (): void => sender.close();
      let stalled: ApiError | undefined;
      signal.addEventListener('abort', close);
      sendBytes(body, sender, {
        idleSeconds,
        onSlow: () => lease.standAside(),
        onIdle: () => {
          stalled = tooSlow(`The upload sent nothing for ${idleSeconds} s; see STOWAGE_UPLOAD_IDLE_SECONDS.`);
          close();
        },
      });
      try {
        const dump = await worker.run(
          readUpload,
          { port, contentType, options, limits, maxStoredBytes },
          { signal, transfer: [port] },
        );
        if (dump.bytes > LARGE_DUMP_BYTES) await worker.rest();
        return dump;
      } catch (error) {
        throw stalled ?? error;
      } finally {
        close();
      }
    });
  }

  private async store(
    { cluster, idempotencyKey }: Upload,
    { chunks, ...dump }: ReducedDump,
    uploadDigest: string | null,
    claim: Claim,
  ): Promise<Snapshot> {
    const head = {
      id: randomUUID(),
      clusterName: cluster,
      takenAt: new Date(dump.takenAt ?? Date.now()),
      // PostgreSQL's text cannot hold NUL.
      kubernetesVersion: dump.kubernetesVersion?.replaceAll('\0', '') ?? null,
      format: STORAGE_FORMAT,
      salt: dump.salt,
      counts: dump.counts,
      chunkCount: chunks.length,
    } satisfies SnapshotHead;
    // Loading it now proves that it can be asked, and spares the first question the wait.
    const open = { ...sourceOf(head, await this.clusters.settingsOf(cluster)), chunks: () => chunks };
    const warnings = [...dump.warnings, ...(await this.runner.runAdmitted(open, snapshotWarnings, null, claim))];
    warnings.push(...oldDumpWarnings(head.takenAt, dump.heartbeatAt));
    const outputs: unknown[] = [];
    for (const step of this.steps) {
      const output = await this.runner.runAdmitted(open, step.task, null, claim);
      outputs.push(output);
      warnings.push(...((await step.warnings?.(head, output)) ?? []));
    }

    const data = {
      ...head,
      warnings,
      dumpBytes: dump.bytes,
      storedBytes: dump.storedBytes,
      idempotencyKey,
      uploadDigest,
    };
    // The worker is idle while the database writes.
    const stored = new AbortController();
    void this.runner.rehearse(open, stored.signal);
    const row = await this.snapshots
      .create(data, chunks, async (transaction, created) => {
        const snapshot = presentSnapshot(created);
        for (const [index, step] of this.steps.entries()) await step.write(transaction, snapshot, outputs[index]);
        for (const write of this.writes) await write(transaction, snapshot);
      })
      .finally(() => stored.abort());
    if (row.uploadDigest === uploadDigest) return presentSnapshot(row);
    throw ApiError.of(422, 'IDEMPOTENCY_KEY_REUSED', 'This Idempotency-Key was used for a different upload.');
  }
}
