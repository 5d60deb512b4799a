import { Injectable } from '@nestjs/common';
import { lockCluster } from '../clusters/clusters.repository.js';
import type { Warning } from '../../engine/contract/common.js';
import { Database } from '../platform/database/database.js';
import { CLOCK_SKEW_SECONDS } from '../snapshots/taken-at.js';

/** A snapshot that claims to have been taken after it was uploaded, which release 0.1.0 accepted. */
export interface FutureSnapshot {
  readonly id: string;
  readonly cluster: string;
  readonly takenAt: Date;
  readonly uploadedAt: Date;
  readonly warnings: Warning[];
}

function correctionOf({ takenAt }: FutureSnapshot): Warning {
  const message = `The upload said that it was taken at ${takenAt.toISOString()}, which was in the future. It has the time of the upload instead.`;
  return { code: 'TAKEN_AT_CORRECTED', severity: 'WARNING', subject: null, message };
}

@Injectable()
export class FutureSnapshotsRepository {
  constructor(private readonly database: Database) {}

  /** In one cluster, or in all. */
  find(cluster: string | null): Promise<FutureSnapshot[]> {
    return this.database.$queryRaw<FutureSnapshot[]>`
      SELECT id, cluster_name AS cluster, taken_at AS "takenAt", uploaded_at AS "uploadedAt", warnings
      FROM snapshots, least(created_at, ${new Date()}::timestamptz) AS uploaded_at
      WHERE taken_at > uploaded_at + make_interval(secs => ${CLOCK_SKEW_SECONDS}::float8)
        AND (${cluster}::text IS NULL OR cluster_name = ${cluster})`;
  }

  /** Moves it, and its point of the history, to the time of its upload. A warning keeps the time that it claimed. */
  async redate(snapshot: FutureSnapshot): Promise<void> {
    const { id, cluster, uploadedAt: takenAt } = snapshot;
    const warnings = [...snapshot.warnings, correctionOf(snapshot)];
    await this.database.$transaction(async (transaction) => {
      await lockCluster(transaction, cluster);
      await transaction.snapshot.updateMany({ where: { id }, data: { takenAt, warnings } });
      await transaction.sample.updateMany({ where: { id }, data: { takenAt } });
    });
  }
}
