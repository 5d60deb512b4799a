import { Injectable } from '@nestjs/common';
import { z } from 'zod';
import { clusterNotFound, ClustersService } from '../clusters/clusters.service.js';
import { withPatch } from '../clusters/usable-settings.js';
import { counted } from '../../engine/base/words.js';
import type { Warning } from '../../engine/contract/common.js';
import type { ClusterSettings } from '../../engine/contract/settings.js';
import type { SnapshotFacts } from '../../engine/inputs.js';
import { exportSnapshot, takenBy } from '../../ingest/index.js';
import type { Fields } from '../../ingest/values.js';
import { ApiError } from '../platform/errors/api-error.js';
import { type Connection, type PageArgs, paginate } from '../platform/paging.js';
import { isoDate } from '../platform/schema/dates.js';
import { type KindCounts, listedKinds, presentCounts } from './counts.js';
import { HeadsRepository } from './heads.repository.js';
import type { SnapshotSource } from './loaded-snapshots.task.js';
import { heartbeatIn } from './old-dump.js';
import { type Chunk, type SnapshotHead, type SnapshotRow, SnapshotsRepository } from './snapshots.repository.js';
import { type DeleteQuery, LATEST, type Snapshot } from './snapshots.schemas.js';

/** A snapshot, ready for a worker to load. */
export interface OpenSnapshot extends SnapshotSource {
  chunks(): AsyncIterable<Chunk> | Iterable<Chunk>;
}

export interface SnapshotChoice {
  readonly snapshot?: string;
  readonly maxSnapshotAgeSeconds?: number;
  /** The version to answer under, in place of the cluster's own. */
  readonly kubernetesVersion?: string;
  /** A patch of the cluster's settings, for this once. */
  readonly settings?: Fields;
}

export function snapshotNotFound(cluster: string, id: string): ApiError {
  const message = id === LATEST ? 'has no snapshot yet' : 'has no snapshot with this id';
  return ApiError.of(404, 'SNAPSHOT_NOT_FOUND', `The cluster ${cluster} ${message}.`);
}

function factsOf({ id, clusterName, takenAt, kubernetesVersion, counts }: SnapshotHead): SnapshotFacts {
  const kinds = listedKinds(counts as KindCounts);
  return { id, cluster: clusterName, takenAt: takenAt.toISOString(), kubernetesVersion, kinds };
}

function refuseIfOlder({ takenAt, warnings }: Snapshot, maxSeconds: number): void {
  const heartbeatAt = heartbeatIn(warnings);
  const ageSeconds = (Date.now() - takenBy({ takenAt, heartbeatAt })) / 1000;
  if (ageSeconds <= maxSeconds) return;
  const evidence = heartbeatAt === undefined ? '' : ` The last heartbeat in its dump is of ${heartbeatAt}.`;
  const days = Math.floor(ageSeconds / 86_400);
  const age = days > 1 ? counted(days, 'day') : `${Math.ceil(ageSeconds)} s`;
  const message = `The snapshot is ${age} old, and maxSnapshotAgeSeconds is ${maxSeconds}.${evidence}`;
  throw ApiError.of(409, 'SNAPSHOT_TOO_OLD', message);
}

export function sourceOf(head: SnapshotHead, settings: ClusterSettings): SnapshotSource {
  return { facts: factsOf(head), settings, salt: head.salt, format: head.format };
}

export function presentSnapshot(row: SnapshotRow): Snapshot {
  const facts = factsOf(row);
  return {
    ...facts,
    kinds: [...facts.kinds],
    createdAt: row.createdAt.toISOString(),
    counts: presentCounts(row.counts as KindCounts),
    format: row.format,
    dumpBytes: Number(row.dumpBytes),
    storedBytes: Number(row.storedBytes),
    warnings: row.warnings as Warning[],
  };
}

@Injectable()
export class SnapshotsService {
  constructor(
    private readonly snapshots: SnapshotsRepository,
    private readonly heads: HeadsRepository,
    private readonly clusters: ClustersService,
  ) {}

  async list(cluster: string, page: PageArgs): Promise<Connection<Snapshot>> {
    const connection = await paginate(page, {
      key: z.tuple([isoDate, z.int32()]),
      keyOf: (row: SnapshotRow): [string, number] => [row.takenAt.toISOString(), row.sequence],
      rows: (after, take) =>
        this.snapshots.list(cluster, after && { takenAt: new Date(after[0]), sequence: after[1] }, take),
      count: () => this.snapshots.count(cluster),
      present: presentSnapshot,
    });
    if (connection.totalCount === 0) await this.clusters.get(cluster);
    return connection;
  }

  async get(cluster: string, id: string): Promise<Snapshot> {
    const row = await this.snapshots.find(cluster, id);
    if (row) return presentSnapshot(row);
    await this.clusters.get(cluster);
    throw snapshotNotFound(cluster, id);
  }

  /** The id of the snapshot that was taken before this one. */
  async idBefore(cluster: string, id: string): Promise<string> {
    const row = await this.snapshots.find(cluster, id);
    if (!row) throw snapshotNotFound(cluster, id);
    const [earlier] = await this.snapshots.list(cluster, row, 1);
    if (earlier) return earlier.id;
    throw ApiError.of(404, 'SNAPSHOT_NOT_FOUND', `The cluster ${cluster} has no snapshot before ${id}.`);
  }

  /** Each cluster's latest snapshot, in the order of the names. */
  async latestOf(clusters: readonly string[]): Promise<(Snapshot | null)[]> {
    const rows = await this.snapshots.findNewestOf(clusters, { take: 1 });
    const byCluster = new Map(rows.map((row) => [row.clusterName, presentSnapshot(row)]));
    return clusters.map((cluster) => byCluster.get(cluster) ?? null);
  }

  /** Never stale: what another replica changed holds at once. */
  async open(
    cluster: string,
    { snapshot = LATEST, maxSnapshotAgeSeconds, kubernetesVersion, settings: patch }: SnapshotChoice = {},
  ): Promise<OpenSnapshot & { readonly nodes: number }> {
    const found = await this.heads.find(cluster, snapshot);
    if (!found) throw clusterNotFound(cluster);
    const { head, settings } = found;
    if (!head) throw snapshotNotFound(cluster, snapshot);
    if (maxSnapshotAgeSeconds !== undefined) refuseIfOlder(await this.get(cluster, head.id), maxSnapshotAgeSeconds);
    const { Node: nodes = 0 } = head.counts as KindCounts;
    const source = sourceOf(head, patch ? withPatch(settings, patch) : settings);
    return {
      ...source,
      facts: { ...source.facts, askedVersion: kubernetesVersion },
      nodes,
      chunks: () => this.allChunks(head),
    };
  }

  /** The snapshot as JSON Lines that can be uploaded again. */
  async export(cluster: string, id: string): Promise<{ id: string; lines: AsyncIterable<string> }> {
    const snapshot = await this.open(cluster, { snapshot: id });
    const { facts, salt, format } = snapshot;
    const header = {
      salt,
      kinds: [...facts.kinds],
      kubernetesVersion: facts.kubernetesVersion,
      takenAt: facts.takenAt,
      heartbeatAt: heartbeatIn((await this.get(cluster, facts.id)).warnings),
    };
    return { id: facts.id, lines: exportSnapshot(header, snapshot.chunks(), format) };
  }

  async delete(cluster: string, id: string, { withHistory }: DeleteQuery): Promise<void> {
    if (id === LATEST) {
      throw ApiError.of(400, 'INVALID_REQUEST', 'Delete a snapshot by its id: `latest` may change at any moment.');
    }
    const outcome = await this.snapshots.delete(cluster, id, withHistory);
    if (outcome === 'missing') throw snapshotNotFound(cluster, id);
    if (outcome === 'in use') {
      throw ApiError.of(409, 'SNAPSHOT_IN_USE', 'A saved plan uses this snapshot. Delete its plans first.');
    }
  }

  /** Part of a snapshot would look like a whole one, so a deletion in mid-read is an error. */
  private async *allChunks(head: SnapshotHead): AsyncGenerator<Chunk> {
    let count = 0;
    for await (const chunk of this.snapshots.chunks(head)) {
      count += 1;
      yield chunk;
    }
    if (count !== head.chunkCount) throw snapshotNotFound(head.clusterName, head.id);
  }
}
