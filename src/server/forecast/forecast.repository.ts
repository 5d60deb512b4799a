import { Injectable } from '@nestjs/common';
import type { SnapshotRef } from '../../engine/contract/common.js';
import { Prisma } from '../generated/prisma/client.js';
import { Database } from '../platform/database/database.js';

/** PostgreSQL cannot open JSON that has NUL or half a surrogate pair, and a result may quote a manifest that has. */
const REFUSED_ESCAPES = String.raw`\\u(0000|d[89a-f]..)`;
const REPLACEMENT = String.raw`\\ufffd`;

// Arrays compare by their first element, so `max(ARRAY[a, b])` is the largest a, with the b that goes with it.
// Of each hour only the last sample is read, so that frequent snapshots cost no more.

const REQUESTS = Prisma.sql`
  SELECT dimension AS scope, name, resource, json_agg(ARRAY[day, peak[1], peak[2]] ORDER BY day) AS days FROM (
    SELECT dimension, name, amount.resource, day, max(ARRAY[amount.requested, group_totals.nodes]) AS peak
    FROM (SELECT DISTINCT ON (hour) id, day FROM recent ORDER BY hour, place DESC) hourly
    JOIN group_totals ON sample_id = hourly.id AND dimension IN ('CLUSTER', 'POOL'),
    unnest(resources, requested) AS amount(resource, requested)
    GROUP BY dimension, name, amount.resource, day
  ) daily
  GROUP BY dimension, name, resource`;

const WATCHES = Prisma.sql`
  SELECT name, workload, json_agg(ARRAY[day, trough[1], trough[2]] ORDER BY day) AS days,
    (max(newest))[2] AS "currentReplicas", (max(newest))[3] AS "additionalReplicas", (max(newest))[4] AS nodes
  FROM (
    SELECT hourly.name, concat_ws('/', namespace, kind, result.name) AS workload, day,
      min(ARRAY["additionalReplicas", nodes]) AS trough,
      max(ARRAY[place, "currentReplicas", "additionalReplicas", nodes]) AS newest
    FROM (
      SELECT DISTINCT ON (watch_id, hour) name, outcome, day, place, nodes
      FROM recent JOIN watch_results ON sample_id = recent.id
      JOIN watches ON watches.id = watch_id AND watches.revision = watch_results.revision
      ORDER BY watch_id, hour, place DESC
    ) hourly,
    json_to_recordset(regexp_replace(outcome::text, ${REFUSED_ESCAPES}::text, ${REPLACEMENT}::text, 'g')::json -> 'workloads')
      AS result(namespace text, kind text, name text, "currentReplicas" int, "additionalReplicas" int)
    WHERE "additionalReplicas" IS NOT NULL
    GROUP BY 1, 2, 3
  ) daily
  GROUP BY name, workload`;

@Injectable()
export class ForecastRepository {
  constructor(private readonly database: Database) {}

  /** The `History` of so many days, up to and with the snapshot's, as JSON. */
  async historyUpTo({ cluster, takenAt }: SnapshotRef, days: number): Promise<string> {
    const [{ history }] = await this.database.$queryRaw<[{ history: string }]>`
      WITH recent AS (
        SELECT id, nodes, (row_number() OVER (ORDER BY taken_at, sequence))::int AS place,
          floor(extract(epoch FROM taken_at) / 3600)::int AS hour, floor(extract(epoch FROM taken_at) / 86400)::int AS day
        FROM samples
        WHERE cluster_name = ${cluster} AND taken_at <= ${takenAt}::timestamptz
          AND taken_at >= date_bin('24 hours', ${takenAt}::timestamptz, 'epoch') - make_interval(hours => ${24 * (days - 1)}::int)
      )
      SELECT json_build_object(
        'nodes', (
          SELECT coalesce(json_agg(ARRAY[day, most] ORDER BY day), '[]')
          FROM (SELECT day, max(nodes) AS most FROM recent GROUP BY day) daily
        ),
        'requests', (SELECT coalesce(json_agg(series), '[]') FROM (${REQUESTS}) series),
        'watches', (SELECT coalesce(json_agg(series ORDER BY name, workload), '[]') FROM (${WATCHES}) series)
      )::text AS history`;
    return history;
  }
}
