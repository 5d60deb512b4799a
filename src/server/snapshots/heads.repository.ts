import { Injectable } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import { Pool } from 'pg';
import type { ClusterSettings } from '../../engine/contract/settings.js';
import { Config } from '../platform/config.js';
import { onChangeNotice } from '../platform/database/change-notices.js';
import { isId } from '../platform/database/database.js';
import type { SnapshotHead } from './snapshots.repository.js';
import { LATEST } from './snapshots.schemas.js';

const MOST_REMEMBERED = 1000;

interface Found {
  readonly settings: ClusterSettings;
  readonly head: SnapshotHead | null;
}

type Row = { settings: ClusterSettings } & (SnapshotHead | { id: null });

const select = (condition: string): string => `
  SELECT clusters.settings, head.* FROM clusters LEFT JOIN LATERAL (
    SELECT id, cluster_name AS "clusterName", taken_at AS "takenAt", kubernetes_version AS "kubernetesVersion",
      format, salt, counts, chunk_count AS "chunkCount"
    FROM snapshots WHERE cluster_name = clusters.name AND ${condition}
    ORDER BY taken_at DESC, sequence DESC LIMIT 1
  ) head ON true
  WHERE clusters.name = $1`;

/** The read that every question starts with. It is one round trip past Prisma, and on the embedded database mostly none. */
@Injectable()
export class HeadsRepository {
  private readonly remembered: LRUCache<string, Found> | undefined;

  constructor(
    private readonly pool: Pool,
    config: Config,
  ) {
    if (config.database.url !== undefined) return;
    this.remembered = new LRUCache({ max: MOST_REMEMBERED });
    onChangeNotice(pool, () => this.remembered?.clear());
  }

  /** A cluster's settings and one of its snapshots; null if there is no such cluster. */
  async find(cluster: string, id: string): Promise<Found | null> {
    const key = `${cluster}/${id}`;
    const known = this.remembered?.get(key);
    if (known) return known;
    const { rows } = await (id === LATEST
      ? this.pool.query<Row>(select('true'), [cluster])
      : this.pool.query<Row>(select('id = $2'), [cluster, isId(id) ? id : null]));
    const [row] = rows;
    if (!row) return null;
    const found = { settings: row.settings, head: row.id === null ? null : row };
    if (found.head) this.remembered?.set(key, found);
    return found;
  }
}
