import { Injectable } from '@nestjs/common';
import type { Grouping } from '../../engine/views/totals.js';
import type { Amount } from '../../engine/views/usage.js';
import type { LabelSelector } from '../../engine/kubernetes/index.js';
import { Prisma } from '../generated/prisma/client.js';
import { Database, type Transaction } from '../platform/database/database.js';
import { latestCredibleTime } from '../snapshots/taken-at.js';
import type { SnapshotTotals } from './capacity.task.js';
import { selectorSql } from './selector-sql.js';

export interface Range {
  readonly cluster: string;
  readonly from: Date | undefined;
  readonly to: Date | undefined;
  /** Leaves out the samples whose snapshot, and so whose totals by node, are gone. */
  readonly needsNodes: boolean;
}

export interface Extent {
  /** The distinct times that can be shown. */
  readonly points: number;
  /** Samples that `needsNodes` leaves out. */
  readonly lost: number;
  readonly first: Date | null;
  readonly last: Date | null;
  readonly mostNodes: number | null;
}

export interface Point {
  readonly id: string;
  readonly takenAt: Date;
}

export interface Slice {
  readonly samples: readonly string[];
  readonly grouping: Grouping;
  readonly resources: readonly string[] | undefined;
  readonly limit: number;
}

export interface TotalRow extends Amount {
  readonly sample: string;
  readonly group: string | null;
  readonly nodes: number | null;
}

/** By default without the future, where a mistyped snapshot of release 0.1.0 may have left its sample. */
function samplesIn({ cluster, from, to = latestCredibleTime(), needsNodes }: Range): Prisma.Sql {
  return Prisma.sql`
    SELECT *, NOT ${needsNodes}::boolean OR EXISTS (SELECT FROM snapshots WHERE id = samples.id) AS usable
    FROM samples
    WHERE cluster_name = ${cluster}
      AND taken_at BETWEEN ${from?.toISOString() ?? '-infinity'}::timestamptz AND ${to.toISOString()}::timestamptz`;
}

function groupSql(grouping: Grouping, cluster: string): Prisma.Sql {
  if (grouping.by === 'LABEL') return Prisma.sql`labels ->> ${grouping.key}::text`;
  if (grouping.by === 'POOL') return Prisma.sql`pool`;
  if (grouping.by === 'ZONE') return Prisma.sql`zone`;
  return grouping.by === 'NODE' ? Prisma.sql`name` : Prisma.sql`${cluster}::text`;
}

function resourceSql({ resources }: Slice): Prisma.Sql {
  return resources ? Prisma.sql`amount.resource = ANY(${resources}::text[])` : Prisma.sql`true`;
}

const AMOUNTS = Prisma.sql`unnest(resources, allocatable, requested) AS amount(resource, allocatable, requested)`;

@Injectable()
export class TotalsRepository {
  constructor(private readonly database: Database) {}

  async write(transaction: Transaction, snapshotId: string, totals: SnapshotTotals): Promise<void> {
    await transaction.$executeRaw`
      INSERT INTO samples (id, sequence, cluster_name, taken_at, nodes, pending_pods)
      SELECT id, sequence, cluster_name, taken_at, ${totals.nodes}::int, ${totals.pendingPods}::int
      FROM snapshots WHERE id = ${snapshotId}::uuid`;
    for (const batch of totals.groupBatches) {
      await transaction.$executeRaw`
        INSERT INTO group_totals (sample_id, dimension, position, name, nodes, resources, allocatable, requested)
        SELECT ${snapshotId}::uuid, dimension, position, name, nodes, resources, allocatable, requested
        FROM jsonb_populate_recordset(NULL::group_totals, ${batch}::text::jsonb)`;
    }
    for (const batch of totals.nodeBatches) {
      await transaction.$executeRaw`
        INSERT INTO node_totals (snapshot_id, position, name, pool, zone, labels, resources, allocatable, requested)
        SELECT ${snapshotId}::uuid, position, name, pool, zone, labels, resources, allocatable, requested
        FROM jsonb_populate_recordset(NULL::node_totals, ${batch}::text::jsonb)`;
    }
  }

  /** The names of the nodes in the few snapshots that were taken nearest to a time. */
  async nodesAround(cluster: string, time: Date, snapshots: number): Promise<string[]> {
    const [{ names }] = await this.database.$queryRaw<[{ names: string[] | null }]>`
      SELECT json_agg(DISTINCT name) AS names FROM node_totals WHERE snapshot_id IN (
        SELECT id FROM snapshots WHERE cluster_name = ${cluster}
        ORDER BY abs(extract(epoch FROM taken_at - ${time.toISOString()}::timestamptz)), sequence DESC LIMIT ${snapshots}
      )`;
    return names ?? [];
  }

  async extentOf(range: Range): Promise<Extent> {
    const [extent] = await this.database.$queryRaw<[Extent]>`
      SELECT (count(DISTINCT taken_at) FILTER (WHERE usable))::int AS points,
        (count(*) FILTER (WHERE NOT usable))::int AS lost,
        min(taken_at) FILTER (WHERE usable) AS first,
        max(taken_at) FILTER (WHERE usable) AS last,
        max(nodes) FILTER (WHERE usable) AS "mostNodes"
      FROM (${samplesIn(range)}) sample`;
    return extent;
  }

  /** The newest sample of each step, oldest first. Steps are counted back from `end`. */
  pointsIn(range: Range, end: Date, stepMs: number): Promise<Point[]> {
    return this.database.$queryRaw<Point[]>`
      SELECT DISTINCT ON (step) id, taken_at AS "takenAt" FROM (
        SELECT *, floor(extract(epoch FROM ${end.toISOString()}::timestamptz - taken_at) * 1000 / ${stepMs}::bigint) AS step
        FROM (${samplesIn(range)}) sample WHERE usable
      ) stepped
      WHERE step >= 0
      ORDER BY step DESC, taken_at DESC, sequence DESC`;
  }

  /** For a dimension whose totals are kept. */
  keptTotals(slice: Slice): Promise<TotalRow[]> {
    return this.database.$queryRaw<TotalRow[]>`
      SELECT sample_id AS sample, name AS "group", nodes, amount.* FROM group_totals, ${AMOUNTS}
      WHERE sample_id = ANY(${slice.samples}::uuid[]) AND dimension = ${slice.grouping.by}::dimension
        AND ${resourceSql(slice)}
      LIMIT ${slice.limit}`;
  }

  sumsOverNodes(cluster: string, selector: LabelSelector, slice: Slice): Promise<TotalRow[]> {
    return this.database.$queryRaw<TotalRow[]>`
      WITH node AS (
        SELECT snapshot_id AS sample, ${groupSql(slice.grouping, cluster)} AS "group", resources, allocatable, requested
        FROM node_totals WHERE snapshot_id = ANY(${slice.samples}::uuid[]) AND ${selectorSql(selector)}
      ), sums AS (
        -- Every node has cpu, so the count of that resource is the size of the group.
        SELECT sample, "group", resource, sum(amount.allocatable) AS allocatable, sum(amount.requested) AS requested,
          (max(count(*)) OVER (PARTITION BY sample, "group"))::int AS nodes
        FROM node, ${AMOUNTS} WHERE resource = 'cpu' OR ${resourceSql(slice)}
        GROUP BY sample, "group", resource
      )
      SELECT * FROM sums AS amount WHERE ${resourceSql(slice)} LIMIT ${slice.limit}`;
  }
}
