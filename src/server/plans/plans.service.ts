import { promisify } from 'node:util';
import { gzip } from 'node:zlib';
import { Injectable } from '@nestjs/common';
import { z } from 'zod';
import type { StoredAnswer } from '../answers/answer-reader.js';
import { completeAnswer, type NewPlan } from '../answers/answer.task.js';
import { unpacked } from '../answers/unpacked.js';
import type { Principal } from '../auth/principal.js';
import { ClustersService } from '../clusters/clusters.service.js';
import type { QuestionName } from '../../engine/contract/catalog.js';
import { type ClusterSettings, clusterSettings } from '../../engine/contract/settings.js';
import type { Prisma } from '../generated/prisma/client.js';
import { Config } from '../platform/config.js';
import { ApiError } from '../platform/errors/api-error.js';
import { RELEASE } from '../../runtime/package.js';
import { type Connection, type PageArgs, paginate } from '../platform/paging.js';
import { withNulls } from '../platform/schema/nulls.js';
import type { Requester } from '../platform/workers/lifetime.js';
import { Workers } from '../platform/workers/workers.js';
import type { SnapshotSource } from '../snapshots/loaded-snapshots.task.js';
import { snapshotNotFound } from '../snapshots/snapshots.service.js';
import { type PlanRow, PlansRepository } from './plans.repository.js';
import type { Plan, PlanQuery } from './plans.schemas.js';

const pack = promisify(gzip);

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
    summary: row.summary as Plan['summary'],
    release,
    settings: withNulls(clusterSettings, row.settings as ClusterSettings),
  };
}

type Json = AsyncIterable<Uint8Array> | Iterable<Uint8Array>;

async function* detailJson(plan: Plan, request: Json, answer: Json): AsyncGenerator<string | Uint8Array> {
  yield `${JSON.stringify(plan).slice(0, -1)},"request":`;
  yield* request;
  yield ',"answer":';
  yield* answer;
  yield '}';
}

@Injectable()
export class PlansService {
  constructor(
    private readonly plans: PlansRepository,
    private readonly clusters: ClustersService,
    private readonly workers: Workers,
    private readonly config: Config,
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

  /** A PlanDetail as a stream of JSON. */
  async getDetail(
    caller: Principal,
    id: string,
    { withDefaults }: PlanQuery,
    requester: Requester,
  ): Promise<AsyncIterable<string | Uint8Array>> {
    const plan = await this.get(caller, id);
    const [request, packed] = [await this.bodyOf(id, 'request'), await this.bodyOf(id, 'answer')];
    const answer = withDefaults ? [await this.completed(plan, packed, requester)] : unpacked(packed);
    return detailJson(plan, unpacked(request), answer);
  }

  private completed({ question }: Plan, packed: Uint8Array, requester: Requester): Promise<Uint8Array> {
    const input = { name: question as QuestionName, packed };
    const signal = requester.lifetime.deadline(this.config.limits.questionSeconds);
    return this.workers.questions.use({ requester, signal }, (worker, lease) =>
      lease.repeatable((interrupt) => worker.run(completeAnswer, input, { signal, interrupt })),
    );
  }

  /** Gzipped JSON. */
  async bodyOf(id: string, part: 'request' | 'answer'): Promise<Uint8Array> {
    const body = await this.plans.findBody(id, part);
    if (!body) throw planNotFound();
    return body;
  }

  /** In the order of the ids, as a DataLoader wants them. */
  async answersOf(ids: readonly string[]): Promise<StoredAnswer[]> {
    const outlines = await this.plans.findOutlines(ids);
    return ids.map((id) => ({
      outline: outlines.get(id) ?? null,
      load: () => this.bodyOf(id, 'answer'),
      keepOutline: (outline) => this.plans.setOutline(id, outline),
    }));
  }

  async delete(caller: Principal, id: string): Promise<void> {
    await this.get(caller, id);
    await this.plans.delete(id);
  }
}
