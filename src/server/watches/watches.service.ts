import { Injectable } from '@nestjs/common';
import { z } from 'zod';
import { clusterNotFound, ClustersService } from '../clusters/clusters.service.js';
import { byName, groupBy } from '../../engine/base/collections.js';
import { Config } from '../platform/config.js';
import { ApiError } from '../platform/errors/api-error.js';
import { Jobs } from '../platform/jobs.js';
import { type Connection, type PageArgs, paginate } from '../platform/paging.js';
import { isoDate } from '../platform/schema/dates.js';
import { withNulls } from '../platform/schema/nulls.js';
import type { Requester } from '../platform/workers/lifetime.js';
import { Workers } from '../platform/workers/workers.js';
import { LATEST } from '../snapshots/snapshots.schemas.js';
import { WatchJob } from './watch.job.js';
import { checkWatch, questionIn, type WatchRequest } from './watched-questions.js';
import { MAX_WATCHES, type ResultRow, WatchesRepository, type WatchRow } from './watches.repository.js';
import { type Watch, watchName, type WatchOutcome, watchResult, type WatchResult } from './watches.schemas.js';
import { stripWatch } from './watches.task.js';

function presentResult({ sample, revision, release, createdAt, outcome }: ResultRow): WatchResult {
  const snapshot = { id: sample.id, cluster: sample.clusterName, takenAt: sample.takenAt.toISOString() };
  const result = { snapshot, revision, release, createdAt: createdAt.toISOString(), ...(outcome as WatchOutcome) };
  return withNulls(watchResult, result as WatchResult);
}

function present(row: WatchRow, latest: ResultRow | undefined): Watch {
  return {
    cluster: row.clusterName,
    name: row.name,
    question: questionIn(row.request as WatchRequest),
    revision: row.revision,
    createdAt: row.createdAt.toISOString(),
    updatedAt: row.updatedAt.toISOString(),
    request: row.request as Watch['request'],
    latest: latest ? presentResult(latest) : null,
  };
}

function watchNotFound(cluster: string, name: string): ApiError {
  return ApiError.of(404, 'WATCH_NOT_FOUND', `The cluster ${cluster} has no watch called ${name}.`);
}

@Injectable()
export class WatchesService {
  constructor(
    private readonly watches: WatchesRepository,
    private readonly clusters: ClustersService,
    private readonly workers: Workers,
    private readonly jobs: Jobs,
    private readonly job: WatchJob,
    private readonly config: Config,
  ) {}

  /** Each cluster's watches by name, in the order of the clusters. */
  async ofClusters(clusters: readonly string[]): Promise<Watch[][]> {
    const rows = (await this.watches.ofClusters(clusters)).sort(byName);
    const latest = new Map((await this.watches.currentResults(rows)).map((result) => [result.watchId, result]));
    const byCluster = groupBy(rows, ({ clusterName }) => clusterName);
    return clusters.map((cluster) => byCluster.get(cluster)?.map((row) => present(row, latest.get(row.id))) ?? []);
  }

  async list(cluster: string, page: PageArgs): Promise<Connection<Watch>> {
    const [watches = []] = await this.ofClusters([cluster]);
    if (watches.length === 0) await this.clusters.get(cluster);
    return paginate(page, {
      key: watchName,
      keyOf: ({ name }: Watch) => name,
      rows: (after, take) => watches.filter(({ name }) => name > (after ?? '')).slice(0, take),
      count: () => watches.length,
      present: (watch) => watch,
    });
  }

  async get(cluster: string, name: string): Promise<Watch> {
    return this.withLatest(await this.require(cluster, name));
  }

  async results(cluster: string, name: string, page: PageArgs): Promise<Connection<WatchResult>> {
    const { id } = await this.require(cluster, name);
    return paginate(page, {
      key: z.tuple([isoDate, z.int32()]),
      keyOf: ({ sample }: ResultRow): [string, number] => [sample.takenAt.toISOString(), sample.sequence],
      rows: (after, take) =>
        this.watches.results(id, after && { takenAt: new Date(after[0]), sequence: after[1] }, take),
      count: () => this.watches.countResults(id),
      present: presentResult,
    });
  }

  async put(cluster: string, name: string, request: WatchRequest, requester: Requester): Promise<Watch> {
    checkWatch(request);
    const { workloadKinds } = await this.clusters.settingsOf(cluster);
    const input = { request, limits: this.config.ingestLimits, workloadKinds };
    const signal = requester.lifetime.deadline(this.config.limits.questionSeconds);
    const stripped = await this.workers.questions.use({ requester, signal }, (worker) =>
      worker.run(stripWatch, input, { signal }),
    );
    const row = await this.watches.put({ clusterName: cluster, name, request: stripped }, (transaction) =>
      this.jobs.send(this.job, { cluster, snapshot: LATEST }, transaction),
    );
    if (row === 'no cluster') throw clusterNotFound(cluster);
    if (row !== 'too many') return this.withLatest(row);
    throw ApiError.of(
      409,
      'WATCH_LIMIT_REACHED',
      `A cluster can have ${MAX_WATCHES} watches. A manifest may hold many workloads.`,
    );
  }

  async delete(cluster: string, name: string): Promise<void> {
    if (!(await this.watches.delete(cluster, name))) throw watchNotFound(cluster, name);
  }

  private async require(cluster: string, name: string): Promise<WatchRow> {
    const row = await this.watches.find(cluster, name);
    if (row) return row;
    await this.clusters.get(cluster);
    throw watchNotFound(cluster, name);
  }

  private async withLatest(row: WatchRow): Promise<Watch> {
    const [latest] = await this.watches.currentResults([row]);
    return present(row, latest);
  }
}
