import { Injectable } from '@nestjs/common';
import type { ClusterSettings } from '../../engine/contract/settings.js';
import type { LabelSelector, Labels } from '../../engine/kubernetes/index.js';
import { newestCurrentSample } from '../capacity/current-samples.js';
import { selectorSql } from '../capacity/selector-sql.js';
import { type GroupTotal, Prisma } from '../generated/prisma/client.js';
import type { Audit } from '../metrics/audit.task.js';
import type { DrainCheck } from '../metrics/drain-check.task.js';
import { Database } from '../platform/database/database.js';

export interface Members {
  /** Null for all. */
  readonly names: readonly string[] | null;
  readonly selector: LabelSelector;
}

export interface Member {
  readonly cluster: string;
  readonly labels: Labels;
}

export interface MemberFigures extends Member {
  readonly settings: ClusterSettings;
  readonly snapshotId: string | null;
  readonly takenAt: Date | null;
  readonly kubernetesVersion: string | null;
  readonly nodes: number | null;
  readonly pendingPods: number | null;
  readonly total: Pick<GroupTotal, 'resources' | 'allocatable' | 'requested'> | null;
  readonly drainCheck: DrainCheck | null;
  readonly drainCheckAt: Date | null;
  readonly audit: Audit | null;
  readonly auditAt: Date | null;
}

const CURRENT = newestCurrentSample(Prisma.sql`clusters.name`);

function among({ names, selector }: Members): Prisma.Sql {
  const named = names === null ? Prisma.sql`true` : Prisma.sql`clusters.name = ANY(${names}::text[])`;
  return Prisma.sql`WHERE ${named} AND ${selectorSql(selector)} ORDER BY clusters.name`;
}

@Injectable()
export class FleetRepository {
  constructor(private readonly database: Database) {}

  list(members: Members): Promise<Member[]> {
    return this.database.$queryRaw`SELECT name AS cluster, labels FROM clusters ${among(members)}`;
  }

  /** One query, however many clusters there are. */
  figuresOf(members: Members): Promise<MemberFigures[]> {
    return this.database.$queryRaw`
      SELECT clusters.name AS cluster, labels, settings, latest.*, drains.*, audited.*, (
        SELECT json_build_object('resources', resources, 'allocatable', allocatable, 'requested', requested)
        FROM group_totals WHERE sample_id = "snapshotId" AND dimension = 'CLUSTER' LIMIT 1
      ) AS total
      FROM clusters
      LEFT JOIN LATERAL (
        SELECT id AS "snapshotId", samples.taken_at AS "takenAt", kubernetes_version AS "kubernetesVersion",
          nodes, pending_pods AS "pendingPods"
        FROM samples JOIN snapshots USING (id) WHERE ${CURRENT}
      ) latest ON true
      LEFT JOIN LATERAL (
        SELECT json_build_object('outcomes', outcomes, 'unrecovered', unrecovered) AS "drainCheck",
          taken_at AS "drainCheckAt"
        FROM samples JOIN drain_checks ON sample_id = id WHERE ${CURRENT}
      ) drains ON true
      LEFT JOIN LATERAL (
        SELECT figures AS audit, taken_at AS "auditAt" FROM samples JOIN audits ON sample_id = id WHERE ${CURRENT}
      ) audited ON true
      ${among(members)}`;
  }
}
