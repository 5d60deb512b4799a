import { Injectable } from '@nestjs/common';
import { newestCurrentSample } from '../capacity/current-samples.js';
import { lockCluster } from '../clusters/clusters.repository.js';
import type { SnapshotRef } from '../../engine/contract/common.js';
import { type GroupTotal, Prisma } from '../generated/prisma/client.js';
import { Database, type Transaction } from '../platform/database/database.js';
import { CURRENT_RESULT } from '../watches/watches.repository.js';
import type { WatchOutcome } from '../watches/watches.schemas.js';
import type { Audit } from './audit.task.js';
import type { ClusterCosts } from './cost-metrics.js';
import type { DrainCheck } from './drain-check.task.js';

export interface ClusterFigures {
  readonly cluster: string;
  /** Of its latest snapshot. */
  readonly id: string;
  readonly takenAt: Date;
  readonly nodes: number;
  readonly pendingPods: number;
  readonly drainCheck: DrainCheck | null;
  readonly checkedSnapshotAt: Date | null;
  readonly audit: Audit | null;
  readonly costs: ClusterCosts | null;
}

export interface WatchFigures {
  readonly cluster: string;
  readonly watch: string;
  readonly takenAt: Date;
  readonly outcome: WatchOutcome;
}

export interface Figures {
  readonly clusters: readonly ClusterFigures[];
  readonly totals: readonly GroupTotal[];
  readonly watches: readonly WatchFigures[];
}

@Injectable()
export class MetricsRepository {
  constructor(private readonly database: Database) {}

  /** Three queries, however many clusters there are. `visible` is null for all. */
  async figuresOf(visible: readonly string[] | null): Promise<Figures> {
    const clusters = await this.database.$queryRaw<ClusterFigures[]>`
      SELECT name AS cluster, latest.*, drains.*, audited.*,
        (SELECT json_object_agg(dimension, figures) FROM cost_totals WHERE sample_id = latest.id) AS costs
      FROM clusters
      JOIN LATERAL (
        SELECT id, taken_at AS "takenAt", nodes, pending_pods AS "pendingPods" FROM samples
        WHERE ${newestCurrentSample(Prisma.sql`clusters.name`)}
      ) latest ON true
      LEFT JOIN LATERAL (
        SELECT json_build_object('outcomes', outcomes, 'unrecovered', unrecovered) AS "drainCheck",
          taken_at AS "checkedSnapshotAt"
        FROM samples JOIN drain_checks ON sample_id = id WHERE ${newestCurrentSample(Prisma.sql`clusters.name`)}
      ) drains ON true
      LEFT JOIN LATERAL (
        SELECT figures AS audit FROM samples JOIN audits ON sample_id = id
        WHERE ${newestCurrentSample(Prisma.sql`clusters.name`)}
      ) audited ON true
      WHERE ${visible === null ? Prisma.sql`true` : Prisma.sql`name = ANY(${visible}::text[])`}
      ORDER BY name`;
    const totals = await this.database.groupTotal.findMany({
      where: { sampleId: { in: clusters.map(({ id }) => id) } },
      orderBy: [{ sampleId: 'asc' }, { dimension: 'asc' }, { position: 'asc' }],
    });
    const watches = await this.database.$queryRaw<WatchFigures[]>`
      SELECT cluster_name AS cluster, name AS watch, taken_at AS "takenAt", outcome FROM watches, ${CURRENT_RESULT}
      WHERE cluster_name = ANY(${clusters.map(({ cluster }) => cluster)}::text[])
      ORDER BY cluster_name, name`;
    return { clusters, totals, watches };
  }

  /** The clusters that have a snapshot, and no audit of any. */
  async neverAudited(): Promise<string[]> {
    const where = { snapshots: { some: {} }, samples: { none: { audit: { isNot: null } } } };
    return (await this.database.cluster.findMany({ where, select: { name: true } })).map(({ name }) => name);
  }

  async hasDrainCheck(sampleId: string): Promise<boolean> {
    return (await this.database.drainCheck.count({ where: { sampleId } })) > 0;
  }

  async hasAudit(sampleId: string): Promise<boolean> {
    return (await this.database.audit.count({ where: { sampleId } })) > 0;
  }

  saveDrainCheck(snapshot: SnapshotRef, check: DrainCheck): Promise<void> {
    const data = { sampleId: snapshot.id, ...check };
    return this.ifStillThere(snapshot, ({ drainCheck }) => drainCheck.createMany({ data, skipDuplicates: true }));
  }

  saveAudit(snapshot: SnapshotRef, figures: Audit): Promise<void> {
    const data = { sampleId: snapshot.id, figures: { ...figures } };
    return this.ifStillThere(snapshot, ({ audit }) => audit.createMany({ data, skipDuplicates: true }));
  }

  private ifStillThere({ id, cluster }: SnapshotRef, write: (into: Transaction) => Promise<unknown>): Promise<void> {
    return this.database.$transaction(async (transaction) => {
      await lockCluster(transaction, cluster);
      if ((await transaction.sample.count({ where: { id } })) > 0) await write(transaction);
    });
  }
}
