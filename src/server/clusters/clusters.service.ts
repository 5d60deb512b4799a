import { Injectable } from '@nestjs/common';
import type { Principal } from '../auth/principal.js';
import { type ClusterSettings, clusterSettings } from '../../engine/contract/settings.js';
import { InputError } from '../../engine/base/input-error.js';
import type { Labels } from '../../engine/kubernetes/index.js';
import type { Fields } from '../../ingest/values.js';
import type { Cluster as ClusterRow } from '../generated/prisma/client.js';
import { ApiError } from '../platform/errors/api-error.js';
import { type Connection, type PageArgs, paginate } from '../platform/paging.js';
import { withNulls } from '../platform/schema/nulls.js';
import { ClustersRepository } from './clusters.repository.js';
import { type Cluster, type ClusterUpdate, type LabelChange, MAX_LABELS } from './clusters.schemas.js';
import { clusterName } from '../platform/schema/cluster-name.js';
import { usableSettings, withPatch } from './usable-settings.js';

export function clusterNotFound(name: string): ApiError {
  return ApiError.of(404, 'CLUSTER_NOT_FOUND', `There is no cluster called ${name}. Uploading a snapshot creates it.`);
}

function withinLimit(labels: Labels, path: string): Labels {
  if (Object.keys(labels).length <= MAX_LABELS) return labels;
  throw InputError.at('INVALID_REQUEST', path, `A cluster can have ${MAX_LABELS} labels`);
}

function present({ name, createdAt, labels, settings }: ClusterRow): Cluster {
  return {
    name,
    createdAt: createdAt.toISOString(),
    labels: labels as Labels,
    settings: withNulls(clusterSettings, settings as ClusterSettings),
  };
}

@Injectable()
export class ClustersService {
  constructor(private readonly clusters: ClustersRepository) {}

  list({ clusterFilter }: Principal, page: PageArgs): Promise<Connection<Cluster>> {
    return paginate(page, {
      key: clusterName,
      keyOf: (row: ClusterRow) => row.name,
      rows: (after, take) => this.clusters.list(clusterFilter, after, take),
      count: () => this.clusters.count(clusterFilter),
      present,
    });
  }

  async get(name: string): Promise<Cluster> {
    const row = await this.clusters.find(name);
    if (!row) throw clusterNotFound(name);
    return present(row);
  }

  /** The settings as the engine takes them; none for a cluster that does not exist yet. */
  async settingsOf(name: string): Promise<ClusterSettings> {
    return ((await this.clusters.find(name))?.settings ?? {}) as ClusterSettings;
  }

  async put(name: string, update: ClusterUpdate): Promise<Cluster> {
    const labels = update.labels && withinLimit(update.labels, 'labels');
    if (labels && !update.settings) return present(await this.clusters.put(name, undefined, labels));
    return present(await this.clusters.put(name, usableSettings(update.settings ?? {}), labels));
  }

  async patchSettings(name: string, patch: Fields): Promise<Cluster> {
    const row = await this.clusters.edit(name, ({ settings }) => ({
      settings: withPatch(settings as ClusterSettings, patch),
    }));
    if (!row) throw clusterNotFound(name);
    return present(row);
  }

  async relabel(name: string, { set, remove = [] }: LabelChange): Promise<Cluster> {
    const row = await this.clusters.edit(name, ({ labels }) => {
      const kept = Object.entries(labels as Labels).filter(([key]) => !remove.includes(key));
      return { labels: withinLimit({ ...Object.fromEntries(kept), ...set }, 'set') };
    });
    if (!row) throw clusterNotFound(name);
    return present(row);
  }

  async delete(name: string): Promise<void> {
    if (!(await this.clusters.delete(name))) throw clusterNotFound(name);
  }
}
