import { Injectable } from '@nestjs/common';
import { lockCluster } from '../clusters/clusters.repository.js';
import type { ClusterSettings, Retention } from '../../engine/contract/settings.js';
import { Database, type Transaction } from '../platform/database/database.js';

/** Small transactions, since each holds up the cluster's uploads, and on the embedded database everything. */
const SNAPSHOTS_PER_STEP = 4;
const SAMPLES_PER_STEP = 100;

/** Gives the ids of a cluster's snapshots that some work still needs. */
export type Hold = (transaction: Transaction, cluster: string) => Promise<string[]>;

function retentionIn(settings: unknown): Retention | undefined {
  return (settings as ClusterSettings | undefined)?.retention;
}

function deleteSnapshots(
  transaction: Transaction,
  cluster: string,
  retention: Retention,
  held: readonly string[],
): Promise<number> {
  const { maxSnapshots = null, maxAgeSeconds = null, thinning = [] } = retention;
  return transaction.$executeRaw`
    DELETE FROM snapshots WHERE id IN (
      SELECT id FROM (
        SELECT id, taken_at, row_number() OVER newest_first AS place, lead(taken_at) OVER newest_first AS previous
        FROM snapshots WHERE cluster_name = ${cluster}
        WINDOW newest_first AS (ORDER BY taken_at DESC, sequence DESC)
      ) ranked
      WHERE place > 1
        AND (
          place > ${maxSnapshots}::bigint
          OR taken_at < now() - make_interval(secs => ${maxAgeSeconds}::float8)
          OR EXISTS (
            SELECT FROM jsonb_to_recordset(${JSON.stringify(thinning)}::text::jsonb)
              AS step("olderThanSeconds" float8, "onePerSeconds" float8)
            WHERE taken_at < now() - make_interval(secs => "olderThanSeconds")
              AND previous >= date_bin(make_interval(secs => "onePerSeconds"), taken_at, 'epoch')
          )
        )
        AND NOT EXISTS (SELECT FROM plans WHERE snapshot_id = ranked.id)
        AND id <> ALL(${held}::uuid[])
      ORDER BY place DESC LIMIT ${SNAPSHOTS_PER_STEP}
    )`;
}

function deleteSamples(transaction: Transaction, cluster: string, retention: Retention): Promise<number> {
  const { maxHistoryAgeSeconds = null } = retention;
  return transaction.$executeRaw`
    DELETE FROM samples WHERE id IN (
      SELECT id FROM samples
      WHERE cluster_name = ${cluster} AND taken_at < now() - make_interval(secs => ${maxHistoryAgeSeconds}::float8)
        AND NOT EXISTS (SELECT FROM snapshots WHERE id = samples.id)
      LIMIT ${SAMPLES_PER_STEP}
    )`;
}

@Injectable()
export class RetentionRepository {
  constructor(private readonly database: Database) {}

  async clustersWithRetention(): Promise<string[]> {
    const clusters = await this.database.cluster.findMany({ select: { name: true, settings: true } });
    return clusters.filter(({ settings }) => retentionIn(settings)).map(({ name }) => name);
  }

  async retentionOf(transaction: Transaction, name: string): Promise<Retention | undefined> {
    return retentionIn((await transaction.cluster.findUnique({ where: { name } }))?.settings);
  }

  /**
   * Deletes a little of what is due, oldest first, and returns whether there was any.
   * All is read under the cluster's lock, so a plan or a setting that was saved a moment ago counts.
   */
  deleteSome(cluster: string, holds: readonly Hold[]): Promise<boolean> {
    return this.database.$transaction(async (transaction) => {
      await lockCluster(transaction, cluster);
      const retention = await this.retentionOf(transaction, cluster);
      if (!retention) return false;
      const held: string[] = [];
      for (const hold of holds) held.push(...(await hold(transaction, cluster)));
      const snapshots = await deleteSnapshots(transaction, cluster, retention, held);
      return snapshots + (await deleteSamples(transaction, cluster, retention)) > 0;
    });
  }
}
