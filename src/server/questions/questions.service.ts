import { randomUUID } from 'node:crypto';
import { Injectable, type OnApplicationBootstrap } from '@nestjs/common';
import { answerQuestion } from '../answers/answer.task.js';
import { asBuffer } from '../answers/encoding.js';
import type { QuestionName } from '../../engine/contract/catalog.js';
import type { Job } from '../jobs/jobs.schemas.js';
import { type Asking, JobsService } from '../jobs/jobs.service.js';
import { NOT_STORABLE } from '../jobs/jobs.task.js';
import { PlansService } from '../plans/plans.service.js';
import { Config } from '../platform/config.js';
import { ApiError } from '../platform/errors/api-error.js';
import type { Projection } from '../platform/schema/projection.js';
import { Lifetime } from '../platform/workers/lifetime.js';
import { Workers } from '../platform/workers/workers.js';
import { hasCode } from '../snapshots/snapshot-job.js';
import { SnapshotRunner } from '../snapshots/snapshot-runner.js';
import { SnapshotsService } from '../snapshots/snapshots.service.js';
import { warmUp } from './warm-up.task.js';

/** Refusals of a job that leave the question itself to be asked. */
const NO_JOB = [NOT_STORABLE, 'TOO_MANY_JOBS'] as const;

const JOB_ADVICE = 'A job may take longer: send the header `Prefer: respond-async`, or use the mutation';

/** The name of a question's mutation: `saveFit`, `startFit`. */
export function mutationName(verb: string, name: QuestionName): string {
  return `${verb}${name.charAt(0).toUpperCase()}${name.slice(1)}`;
}

@Injectable()
export class QuestionsService implements OnApplicationBootstrap {
  constructor(
    private readonly snapshots: SnapshotsService,
    private readonly runner: SnapshotRunner,
    private readonly plans: PlansService,
    private readonly jobs: JobsService,
    private readonly workers: Workers,
    private readonly config: Config,
  ) {}

  /** The server is ready only when a thread is, so that the first question waits for its snapshot alone. */
  async onApplicationBootstrap(): Promise<void> {
    if (this.config.warmsUp) await this.workers.questions.use({}, (worker) => worker.run(warmUp, null));
  }

  /** Returns the answer as JSON: those of its fields that `projection` names. */
  async ask(asking: Asking, projection: Projection = null): Promise<Buffer> {
    try {
      return await this.answer(asking, projection);
    } catch (error) {
      if (!hasCode(error, 'DEADLINE_EXCEEDED')) throw error;
      const message = `${error.message} ${JOB_ADVICE} ${mutationName('start', asking.name)}.`;
      throw new ApiError({ ...error.refusal, message });
    }
  }

  /** The answer if it comes within `seconds`, and else a job, which begins afresh. */
  async askOrStart(asking: Asking, seconds: number): Promise<Buffer | Job> {
    if (seconds === 0) return this.jobs.start(asking);
    const { caller, lifetime } = asking.requester;
    const brief = new Lifetime(lifetime.ended);
    brief.deadline(Math.min(seconds, this.config.limits.questionSeconds));
    try {
      return await this.answer({ ...asking, requester: { caller, lifetime: brief } }, null);
    } catch (error) {
      if (!hasCode(error, 'DEADLINE_EXCEEDED')) throw error;
    }
    try {
      return await this.jobs.start(asking);
    } catch (error) {
      if (!hasCode(error, ...NO_JOB)) throw error;
      return this.answer(asking, null);
    }
  }

  private async answer({ caller, cluster, name, request, requester }: Asking, projection: Projection): Promise<Buffer> {
    if (request.save) caller.requireRole('UPLOAD');
    const snapshot = await this.snapshots.open(cluster, request);
    const input = { name, request, planId: request.save ? randomUUID() : null, projection };
    const { json, plan } = await this.runner.run(snapshot, answerQuestion, input, requester);
    if (plan) await this.plans.save(snapshot, plan);
    return asBuffer(json);
  }
}
