import { randomUUID } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import { newestCurrentSample } from '../capacity/current-samples.js';
import { lockCluster } from '../clusters/clusters.repository.js';
import { Prisma, type Sample, type Watch as WatchRow } from '../generated/prisma/client.js';
import { Database, isId, type Transaction } from '../platform/database/database.js';

export type { WatchRow };

const WITH_SAMPLE = { sample: { select: { id: true, clusterName: true, takenAt: true, sequence: true } } } as const;
export type ResultRow = Prisma.WatchResultGetPayload<{ include: typeof WITH_SAMPLE }>;

export const MAX_WATCHES = 100;

/** For each row of `watches`, its result that stands now, as `result`. */
export const CURRENT_RESULT = Prisma.sql`LATERAL (
  SELECT watch_results.*, samples.taken_at FROM samples JOIN watch_results ON sample_id = samples.id
  WHERE watch_id = watches.id AND watch_results.revision = watches.revision
    AND ${newestCurrentSample(Prisma.sql`watches.cluster_name`)}
) result`;

@Injectable()
export class WatchesRepository {
  constructor(private readonly database: Database) {}

  find(clusterName: string, name: string): Promise<WatchRow | null> {
    return this.database.watch.findUnique({ where: { clusterName_name: { clusterName, name } } });
  }

  ofClusters(clusters: readonly string[]): Promise<WatchRow[]> {
    return this.database.watch.findMany({ where: { clusterName: { in: [...clusters] } } });
  }

  async currentResults(watches: readonly WatchRow[]): Promise<ResultRow[]> {
    if (watches.length === 0) return [];
    const rows = await this.database.$queryRaw<(Omit<ResultRow, 'sample'> & Omit<ResultRow['sample'], 'id'>)[]>`
      SELECT watch_id AS "watchId", sample_id AS "sampleId", result.revision, release, result.created_at AS "createdAt",
        outcome, samples.cluster_name AS "clusterName", samples.taken_at AS "takenAt", sequence
      FROM watches, ${CURRENT_RESULT} JOIN samples ON samples.id = sample_id
      WHERE watches.id = ANY(${watches.map(({ id }) => id)}::uuid[])`;
    return rows.map(({ clusterName, takenAt, sequence, ...result }) => ({
      ...result,
      sample: { id: result.sampleId, clusterName, takenAt, sequence },
    }));
  }

  results(
    watchId: string,
    after: Pick<Sample, 'takenAt' | 'sequence'> | undefined,
    take: number,
  ): Promise<ResultRow[]> {
    const OR = after && [
      { takenAt: { lt: after.takenAt } },
      { takenAt: after.takenAt, sequence: { lt: after.sequence } },
    ];
    return this.database.watchResult.findMany({
      where: { watchId, sample: { OR } },
      orderBy: [{ sample: { takenAt: 'desc' } }, { sample: { sequence: 'desc' } }],
      include: WITH_SAMPLE,
      take,
    });
  }

  countResults(watchId: string): Promise<number> {
    return this.database.watchResult.count({ where: { watchId } });
  }

  /** The same request again changes nothing, so that a pipeline may put it on every run. */
  put(
    { clusterName, name, request }: { clusterName: string; name: string; request: string },
    alsoWrite: (transaction: Transaction) => Promise<void>,
  ): Promise<WatchRow | 'no cluster' | 'too many'> {
    return this.database.$transaction(async (transaction) => {
      if (!(await lockCluster(transaction, clusterName))) return 'no cluster';
      const others = await transaction.watch.count({ where: { clusterName, name: { not: name } } });
      if (others >= MAX_WATCHES) return 'too many';
      await transaction.$executeRaw`
        INSERT INTO watches (id, cluster_name, name, request)
        VALUES (${randomUUID()}::uuid, ${clusterName}, ${name}, ${request}::text::json)
        ON CONFLICT (cluster_name, name) DO UPDATE
        SET request = EXCLUDED.request, revision = watches.revision + 1, updated_at = now()
        WHERE watches.request::text <> EXCLUDED.request::text`;
      await alsoWrite(transaction);
      return transaction.watch.findUniqueOrThrow({ where: { clusterName_name: { clusterName, name } } });
    });
  }

  delete(clusterName: string, name: string): Promise<boolean> {
    return this.database.$transaction(async (transaction) => {
      await lockCluster(transaction, clusterName);
      return (await transaction.watch.deleteMany({ where: { clusterName, name } })).count > 0;
    });
  }

  async hasAny(transaction: Transaction, clusterName: string): Promise<boolean> {
    return (await transaction.watch.count({ where: { clusterName } })) > 0;
  }

  /** The watches whose present revision has no result for the snapshot. */
  async unanswered(clusterName: string, sampleId: string): Promise<WatchRow[]> {
    const include = { results: { where: { sampleId }, select: { revision: true } } };
    const watches = await this.database.watch.findMany({ where: { clusterName }, include, orderBy: { name: 'asc' } });
    return watches.filter(({ revision, results }) => results[0]?.revision !== revision);
  }

  /** Those of the cluster's snapshots among `ids` for which a watch has no result. */
  async lackingResults(transaction: Transaction, clusterName: string, ids: readonly string[]): Promise<string[]> {
    const rows = await transaction.$queryRaw<{ id: string }[]>`
      SELECT DISTINCT snapshots.id FROM snapshots JOIN watches USING (cluster_name)
      WHERE cluster_name = ${clusterName} AND snapshots.id = ANY(${ids.filter(isId)}::uuid[]) AND NOT EXISTS (
        SELECT FROM watch_results WHERE watch_id = watches.id AND sample_id = snapshots.id AND revision = watches.revision
      )`;
    return rows.map(({ id }) => id);
  }

  /** Stores nothing if the watch was replaced or deleted meanwhile, or its history was. */
  async saveResult(watch: WatchRow, sampleId: string, release: string, outcome: object): Promise<void> {
    await this.database.$transaction(async (transaction) => {
      await lockCluster(transaction, watch.clusterName);
      await transaction.$executeRaw`
        INSERT INTO watch_results (watch_id, sample_id, revision, release, outcome)
        SELECT watches.id, samples.id, revision, ${release}, ${JSON.stringify(outcome)}::text::json
        FROM watches, samples
        WHERE watches.id = ${watch.id}::uuid AND revision = ${watch.revision} AND samples.id = ${sampleId}::uuid
        ON CONFLICT (watch_id, sample_id) DO UPDATE
        SET revision = EXCLUDED.revision, release = EXCLUDED.release, outcome = EXCLUDED.outcome, created_at = now()`;
    });
  }
}
