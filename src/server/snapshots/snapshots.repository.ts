import { Injectable } from '@nestjs/common';
import { claimCluster, lockCluster } from '../clusters/clusters.repository.js';
import { Prisma, type Snapshot as SnapshotRow } from '../generated/prisma/client.js';
import { byCluster } from '../platform/database/by-cluster.js';
import { Config } from '../platform/config.js';
import { Database, isId, type Transaction } from '../platform/database/database.js';
import { LATEST } from './snapshots.schemas.js';
import { refuseFutureTime } from './taken-at.js';

export type { SnapshotRow };
export type Chunk = Uint8Array<ArrayBuffer>;

/** What a question needs to know of its snapshot. */
export type SnapshotHead = Pick<
  SnapshotRow,
  'id' | 'clusterName' | 'takenAt' | 'kubernetesVersion' | 'format' | 'salt' | 'counts' | 'chunkCount'
>;

type Position = Pick<SnapshotRow, 'takenAt' | 'sequence'>;

interface Span {
  readonly after?: Position;
  readonly take: number;
}

const NEWEST_FIRST = [{ takenAt: 'desc' }, { sequence: 'desc' }] satisfies Prisma.SnapshotOrderByWithRelationInput[];
/** A few megabytes a query, which leaves the event loop and the embedded database free in between. */
const CHUNKS_PER_QUERY = 4;

@Injectable()
export class SnapshotsRepository {
  private readonly pages = byCluster((clusters, span: Span) => this.findNewestOf(clusters, span));
  private readonly counts = byCluster((clusters) =>
    this.database.snapshot.groupBy({ by: ['clusterName'], where: { clusterName: { in: clusters } }, _count: true }),
  );

  constructor(
    private readonly database: Database,
    private readonly config: Config,
  ) {}

  async find(clusterName: string, id: string): Promise<SnapshotRow | null> {
    if (id !== LATEST && !isId(id)) return null;
    const where = { clusterName, id: id === LATEST ? undefined : id };
    return this.database.snapshot.findFirst({ where, orderBy: NEWEST_FIRST });
  }

  /** For each cluster, newest first, `take` snapshots from before `after`. */
  async findNewestOf(clusters: readonly string[], { after, take }: Span): Promise<SnapshotRow[]> {
    const isOlder = after ? Prisma.sql`(taken_at, sequence) < (${after.takenAt}, ${after.sequence})` : Prisma.sql`true`;
    const found = await this.database.$queryRaw<{ id: string }[]>`
      SELECT head.id FROM unnest(${clusters}::text[]) AS name, LATERAL (
        SELECT id FROM snapshots WHERE cluster_name = name AND ${isOlder}
        ORDER BY taken_at DESC, sequence DESC LIMIT ${take}
      ) head`;
    return this.database.snapshot.findMany({ where: { id: { in: found.map(({ id }) => id) } }, orderBy: NEWEST_FIRST });
  }

  list(cluster: string, after: Position | undefined, take: number): Promise<SnapshotRow[]> {
    return this.pages(cluster, { after: after && { takenAt: after.takenAt, sequence: after.sequence }, take });
  }

  async count(cluster: string): Promise<number> {
    return (await this.counts(cluster))[0]?._count ?? 0;
  }

  /** The names of the clusters with the most recent uploads, the last first. */
  async lastUploadedTo(take: number): Promise<string[]> {
    const orderBy = { _max: { sequence: 'desc' } } as const;
    const groups = await this.database.snapshot.groupBy({ by: ['clusterName'], orderBy, take });
    return groups.map(({ clusterName }) => clusterName);
  }

  /** Yields fewer chunks than the snapshot has if it is deleted meanwhile. */
  async *chunks({ id, chunkCount }: SnapshotHead): AsyncGenerator<Chunk> {
    for (let start = 0; start < chunkCount; start += CHUNKS_PER_QUERY) {
      const rows = await this.database.snapshotChunk.findMany({
        where: { snapshotId: id, position: { gte: start, lt: start + CHUNKS_PER_QUERY } },
        orderBy: { position: 'asc' },
      });
      yield* rows.map(({ data }) => data);
    }
  }

  /** Stores all or nothing. If its idempotency key is taken, returns the snapshot that has it and stores nothing. */
  async create(
    data: Prisma.SnapshotUncheckedCreateInput,
    chunks: readonly Chunk[],
    alsoWrite: (transaction: Transaction, row: SnapshotRow) => Promise<void>,
  ): Promise<SnapshotRow> {
    refuseFutureTime(new Date(data.takenAt));
    return this.database.$transaction(async (transaction) => {
      const { clusterName, idempotencyKey } = data;
      await claimCluster(transaction, clusterName, this.config.newClusterSettings);
      const earlier =
        idempotencyKey && (await transaction.snapshot.findFirst({ where: { clusterName, idempotencyKey } }));
      if (earlier) return earlier;
      const row = await transaction.snapshot.create({ data });
      for (const [position, chunk] of chunks.entries()) {
        await transaction.snapshotChunk.createMany({ data: { snapshotId: row.id, position, data: chunk } });
      }
      await alsoWrite(transaction, row);
      return row;
    });
  }

  async delete(clusterName: string, id: string, withHistory: boolean): Promise<'deleted' | 'missing' | 'in use'> {
    if (!isId(id)) return 'missing';
    return this.database.$transaction(async (transaction) => {
      await lockCluster(transaction, clusterName);
      if (await transaction.plan.count({ where: { clusterName, snapshotId: id } })) return 'in use';
      const where = { clusterName, id };
      const snapshots = await transaction.snapshot.deleteMany({ where });
      const samples = withHistory ? await transaction.sample.deleteMany({ where }) : { count: 0 };
      return snapshots.count + samples.count > 0 ? 'deleted' : 'missing';
    });
  }
}
