import { promisify } from 'node:util';
import { gunzip, gzip } from 'node:zlib';
import { Injectable } from '@nestjs/common';
import { z } from 'zod';
import type { Principal } from '../auth/principal.js';
import { ClustersService } from '../clusters/clusters.service.js';
import { type ClusterSettings, clusterSettings } from '../../engine/contract/settings.js';
import type { Prisma } from '../generated/prisma/client.js';
import { ApiError } from '../platform/errors/api-error.js';
import { RELEASE } from '../../runtime/package.js';
import { type Connection, type PageArgs, paginate } from '../platform/paging.js';
import { withNulls } from '../platform/schema/nulls.js';
import type { SnapshotSource } from '../snapshots/loaded-snapshots.task.js';
import { snapshotNotFound } from '../snapshots/snapshots.service.js';
import { type PlanRow, PlansRepository } from './plans.repository.js';
import type { Plan, PlanBody, PlanDetail } from './plans.schemas.js';

export interface NewPlan {
  readonly id: string;
  readonly question: string;
  readonly result: string | null;
  /** JSON, without secret fields. */
  readonly request: string;
  /** JSON. */
  readonly answer: Uint8Array;
}

const pack = promisify(gzip);

async function unpack(bytes: Uint8Array): Promise<Record<string, unknown>> {
  return JSON.parse((await promisify(gunzip)(bytes)).toString()) as Record<string, unknown>;
}

function planNotFound(): ApiError {
  return ApiError.of(404, 'PLAN_NOT_FOUND', 'There is no plan with this id.');
}

function present(row: PlanRow): Plan {
  const { id, clusterName: cluster, question, result, release } = row;
  return {
    id,
    cluster,
    snapshot: { id: row.snapshotId, cluster, takenAt: row.snapshot.takenAt.toISOString() },
    createdAt: row.createdAt.toISOString(),
    question,
    result,
    release,
    settings: withNulls(clusterSettings, row.settings as ClusterSettings),
  };
}

@Injectable()
export class PlansService {
  constructor(
    private readonly plans: PlansRepository,
    private readonly clusters: ClustersService,
  ) {}

  async save({ facts, settings }: SnapshotSource, plan: NewPlan): Promise<void> {
    const isSaved = await this.plans.create({
      ...plan,
      clusterName: facts.cluster,
      snapshotId: facts.id,
      release: RELEASE,
      settings: settings as Prisma.InputJsonObject,
      request: await pack(plan.request),
      answer: await pack(plan.answer),
    });
    if (!isSaved) throw snapshotNotFound(facts.cluster, facts.id);
  }

  async list(cluster: string, page: PageArgs): Promise<Connection<Plan>> {
    const connection = await paginate(page, {
      key: z.int32(),
      keyOf: (row: PlanRow) => row.sequence,
      rows: (after, take) => this.plans.list(cluster, after, take),
      count: () => this.plans.count(cluster),
      present,
    });
    if (connection.totalCount === 0) await this.clusters.get(cluster);
    return connection;
  }

  /** To a caller who is held to other clusters, the plan does not exist. */
  async get(caller: Principal, id: string): Promise<Plan> {
    const row = await this.plans.find(id);
    if (!row || !caller.sees(row.clusterName)) throw planNotFound();
    return present(row);
  }

  async getDetail(caller: Principal, id: string): Promise<PlanDetail> {
    const plan = await this.get(caller, id);
    const [body = planNotFound()] = await this.bodiesOf([plan.id]);
    if (body instanceof Error) throw body;
    return { ...plan, ...body };
  }

  /** In the order of the ids, as a DataLoader wants them. */
  async bodiesOf(ids: readonly string[]): Promise<(PlanBody | Error)[]> {
    const rows = new Map((await this.plans.findBodies(ids)).map((row) => [row.id, row]));
    return Promise.all(
      ids.map(async (id) => {
        const row = rows.get(id);
        return row ? { request: await unpack(row.request), answer: await unpack(row.answer) } : planNotFound();
      }),
    );
  }

  async delete(caller: Principal, id: string): Promise<void> {
    await this.get(caller, id);
    await this.plans.delete(id);
  }
}
