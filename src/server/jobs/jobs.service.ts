import { randomUUID } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import { z } from 'zod';
import { type QuestionContract, type QuestionName, QUESTIONS } from '../../engine/contract/catalog.js';
import type { QuestionOptions } from '../../engine/contract/question.js';
import { isSweep } from '../../engine/index.js';
import type { StoredAnswer } from '../answers/answer-reader.js';
import type { Outline } from '../answers/encoding.js';
import type { Principal } from '../auth/principal.js';
import { clusterNotFound } from '../clusters/clusters.service.js';
import type { Prisma } from '../generated/prisma/client.js';
import { Config } from '../platform/config.js';
import { ApiError, type Refusal } from '../platform/errors/api-error.js';
import { Jobs } from '../platform/jobs.js';
import { type Connection, type PageArgs, paginate } from '../platform/paging.js';
import type { Requester } from '../platform/workers/lifetime.js';
import { Workers } from '../platform/workers/workers.js';
import { RetentionJob } from '../retention/retention.job.js';
import { SnapshotsService } from '../snapshots/snapshots.service.js';
import { type JobRow, JobsRepository } from './jobs.repository.js';
import type { Job } from './jobs.schemas.js';
import { packRequest } from './jobs.task.js';
import { StepJob } from './step.job.js';

/** Each part applies the changes and settles the Pending pods for itself, so there should not be many. */
const NODES_PER_PART = 100;
const MOST_PARTS = 16;

export interface Asking {
  readonly caller: Principal;
  readonly cluster: string;
  readonly name: QuestionName;
  /** Validated against the question's schema. */
  readonly request: QuestionOptions;
  readonly requester: Requester;
}

function jobNotFound(): ApiError {
  return ApiError.of(404, 'JOB_NOT_FOUND', 'There is no job with this id. It may have expired.');
}

/** A caller sees its own jobs on the clusters that it may still read, and all jobs where it is ADMIN. */
function visibleTo({ id, clusterFilter, grants }: Principal): Prisma.QuestionJobWhereInput {
  const administered = grants
    .filter(({ role }) => role === 'ADMIN')
    .map(({ clusters }) => ({ clusterName: clusters ? { in: [...clusters] } : { not: '' } }));
  return {
    clusterName: clusterFilter,
    AND: [{ OR: [{ owner: id }, ...administered] }, { OR: [{ expiresAt: null }, { expiresAt: { gt: new Date() } }] }],
  };
}

function progressOf({ state, steps, parts }: JobRow): number {
  if (state === 'SUCCEEDED') return 1;
  const shares = Math.max(parts, 1);
  const done = steps.reduce((sum, { position, progress }) => sum + (position < shares ? progress : 0), 0);
  return Math.floor((1000 * done) / shares) / 1000;
}

function present(row: JobRow): Job {
  const { id, clusterName: cluster, snapshotId, question, state } = row;
  const error = row.error as Refusal | null;
  return {
    id,
    cluster,
    snapshotId,
    question,
    state,
    progress: progressOf(row),
    hasAnswer: row.outline !== null,
    error: error && { code: error.code, message: error.message },
    createdAt: row.createdAt.toISOString(),
    endedAt: row.endedAt?.toISOString() ?? null,
    expiresAt: row.expiresAt?.toISOString() ?? null,
  };
}

@Injectable()
export class JobsService {
  constructor(
    private readonly jobs: JobsRepository,
    private readonly snapshots: SnapshotsService,
    private readonly workers: Workers,
    private readonly queue: Jobs,
    private readonly step: StepJob,
    private readonly config: Config,
    retention: RetentionJob,
  ) {
    retention.addHold((transaction, cluster) => jobs.snapshotsInUse(transaction, cluster));
  }

  async start({ caller, cluster, name, request, requester }: Asking): Promise<Job> {
    if (request.save) caller.requireRole('UPLOAD');
    const { facts, settings, salt, nodes } = await this.snapshots.open(cluster, request);
    const input = { name, request, salt, limits: this.config.ingestLimits, workloadKinds: settings.workloadKinds };
    const signal = requester.lifetime.ended;
    const packed = await this.workers.questions.use({ requester, signal }, (worker) =>
      worker.run(packRequest, input, { signal }),
    );
    const id = randomUUID();
    const parts = isSweep(name) && nodes > NODES_PER_PART ? Math.min(Math.ceil(nodes / NODES_PER_PART), MOST_PARTS) : 0;
    const data = {
      id,
      clusterName: cluster,
      snapshotId: facts.id,
      owner: caller.id,
      question: name,
      settings: settings as Prisma.InputJsonObject,
      askedVersion: facts.askedVersion,
      request: packed,
      parts,
    };
    const row = await this.jobs.create(data, async (transaction, ahead) => {
      const most = this.config.limits.jobs;
      if (ahead.jobs >= most) {
        throw ApiError.of(429, 'TOO_MANY_JOBS', `A caller may have ${most} unfinished jobs; see STOWAGE_MAX_JOBS.`);
      }
      // Each caller's first step goes before anyone's second.
      for (let position = 0; position < Math.max(parts, 1); position++) {
        await this.queue.send(this.step, { jobId: id, position }, transaction, 0, -(ahead.steps + position));
      }
    });
    if (!row) throw clusterNotFound(cluster);
    this.queue.wake(this.step);
    return present(row);
  }

  list(caller: Principal, page: PageArgs): Promise<Connection<Job>> {
    return paginate(page, {
      key: z.int32(),
      keyOf: (row: JobRow) => row.sequence,
      rows: (after, take) => this.jobs.list(visibleTo(caller), after, take),
      count: () => this.jobs.count(visibleTo(caller)),
      present,
    });
  }

  async get(caller: Principal, id: string): Promise<Job> {
    return present(await this.find(caller, id));
  }

  /** A job that has ended stays as it is. A search that runs ends a moment later, with the best that it has. */
  async cancel(caller: Principal, id: string): Promise<Job> {
    const { question } = await this.find(caller, id);
    const { answersWhenStopped }: QuestionContract = QUESTIONS[question as QuestionName];
    const isStopping = answersWhenStopped && (await this.jobs.askToStop(id));
    if (!isStopping) await this.jobs.end(id, { state: 'CANCELLED' }, this.config.jobKeepSeconds);
    return this.get(caller, id);
  }

  /** For a job that failed, throws what the question would have. */
  async answerOf(caller: Principal, id: string): Promise<StoredAnswer> {
    const { state, error, outline, endedAt } = await this.find(caller, id);
    if (state === 'FAILED') throw new ApiError(error as unknown as Refusal);
    if (endedAt === null) throw ApiError.of(409, 'JOB_NOT_FINISHED', 'The job has no answer yet.');
    if (outline === null) throw ApiError.of(409, 'JOB_CANCELLED', 'The job was cancelled, and has no answer.');
    const load = async (): Promise<Uint8Array> => {
      const answer = await this.jobs.findAnswer(id);
      if (!answer) throw jobNotFound();
      return answer;
    };
    return { outline: outline as Outline, load };
  }

  private async find(caller: Principal, id: string): Promise<JobRow> {
    const row = await this.jobs.find(id, visibleTo(caller));
    if (!row) throw jobNotFound();
    return row;
  }
}
