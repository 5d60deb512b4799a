import { promisify } from 'node:util';
import { gzip } from 'node:zlib';
import { Inject, Injectable } from '@nestjs/common';
import type { ClusterSettings } from '../../engine/contract/settings.js';
import { PlansService } from '../plans/plans.service.js';
import { Config } from '../platform/config.js';
import { ApiError, type Refusal } from '../platform/errors/api-error.js';
import { report } from '../platform/errors/report.js';
import { type Job, Jobs } from '../platform/jobs.js';
import { type Logger, LOGGER } from '../platform/logger.js';
import { Lifetime } from '../platform/workers/lifetime.js';
import { type SnapshotClaim, SnapshotRunner } from '../snapshots/snapshot-runner.js';
import { SnapshotsService } from '../snapshots/snapshots.service.js';
import { JobsRepository } from './jobs.repository.js';
import { answerJob, answerPart } from './jobs.task.js';
import { type Attempt, type StepId, StepsRepository } from './steps.repository.js';

const MOST_ATTEMPTS = 5;
/** An attempt that has been silent for this many polls is taken for lost. */
const POLLS_OF_SILENCE = 10;
/** What passes by itself, so that the step is tried again. */
const PASSING = ['WORKER_LOST', 'DATABASE_UNAVAILABLE'];

export function jobTooLate(seconds: number): ApiError {
  return ApiError.of(503, 'DEADLINE_EXCEEDED', `The job took more than ${seconds} s; see STOWAGE_JOB_TIMEOUT_SECONDS.`);
}

/**
 * Runs one step of a question's job. pg-boss would notice a lost replica only at the job's deadline. So an attempt
 * keeps saying that it is alive, and each run queues a later one, which takes the step over if it has fallen silent.
 */
@Injectable()
export class StepJob implements Job<StepId> {
  readonly name = 'answer-question';
  readonly timeoutSeconds: number;
  readonly concurrency: number;

  constructor(
    private readonly jobs: JobsRepository,
    private readonly steps: StepsRepository,
    private readonly snapshots: SnapshotsService,
    private readonly runner: SnapshotRunner,
    private readonly plans: PlansService,
    private readonly queue: Jobs,
    private readonly config: Config,
    @Inject(LOGGER) private readonly logger: Logger,
  ) {
    this.timeoutSeconds = Math.ceil(config.limits.jobSeconds);
    this.concurrency = config.workers.questions;
    queue.register(this);
  }

  async run(step: StepId): Promise<void> {
    const silence = POLLS_OF_SILENCE * this.config.jobPollSeconds;
    const attempt = await this.steps.begin(step, silence, (transaction) =>
      this.queue.send(this, step, transaction, Math.ceil(silence)),
    );
    if (!attempt) return;
    if (attempt.number > MOST_ATTEMPTS) {
      const message = `The job lost its worker ${MOST_ATTEMPTS} times; see STOWAGE_WORKER_HEAP_BYTES.`;
      return this.fail(step.jobId, { status: 500, code: 'WORKER_LOST', message });
    }
    const superseded = new AbortController();
    const progress = new Float32Array(new SharedArrayBuffer(Float32Array.BYTES_PER_ELEMENT));
    const stop = new Int32Array(new SharedArrayBuffer(Int32Array.BYTES_PER_ELEMENT));
    const beat = async (): Promise<void> => {
      if (!(await this.steps.keepAlive(attempt, progress[0] ?? 0))) superseded.abort();
      else if (await this.jobs.isCancelled(step.jobId)) Atomics.store(stop, 0, 1);
    };
    const heart = setInterval(() => {
      beat().catch((error: unknown) => report(error, this.logger));
    }, this.config.jobPollSeconds * 500);
    const { jobSeconds } = this.config.limits;
    const deadline = attempt.job.createdAt.getTime() + Math.ceil(jobSeconds * 1000);
    const late = AbortSignal.timeout(Math.max(deadline - Date.now(), 0));
    const signal = AbortSignal.any([superseded.signal, late]);
    try {
      const requester = { caller: attempt.job.owner, lifetime: new Lifetime(signal) };
      await this.work(attempt, { requester, signal, progress, deadline, stop, isLong: true });
    } catch (error) {
      if (superseded.signal.aborted) return;
      const refusal = report(late.aborted ? jobTooLate(jobSeconds) : error, this.logger);
      if (!PASSING.includes(refusal.code)) await this.fail(step.jobId, refusal);
    } finally {
      clearInterval(heart);
    }
  }

  fail(id: string, { status, code, message, errors = [] }: Refusal): Promise<void> {
    const error = { status, code, message, errors: errors.map((problem) => ({ ...problem })) };
    return this.jobs.end(id, { state: 'FAILED', error }, this.config.jobKeepSeconds);
  }

  private async work(attempt: Attempt, claim: SnapshotClaim): Promise<void> {
    const { id, request, parts: count, question, clusterName, snapshotId, settings, askedVersion } = attempt.job;
    const opened = await this.snapshots.open(clusterName, {
      snapshot: snapshotId,
      kubernetesVersion: askedVersion ?? undefined,
    });
    // Every part must see the settings that the first one did.
    const snapshot = { ...opened, settings: settings as ClusterSettings };
    if (attempt.position < count) {
      const input = { request, part: { index: attempt.position, count } };
      const output = await this.runner.runAdmitted(snapshot, answerPart, input, claim);
      return this.steps.finishPart(attempt, output, (transaction) =>
        this.queue.send(this, { jobId: id, position: count }, transaction),
      );
    }
    const parts = await this.steps.partsOf(id);
    if (parts.length < count) return;
    const { forPlan, ...whole } = await this.runner.runAdmitted(snapshot, answerJob, { id, request, parts }, claim);
    if (!(await this.steps.keepAlive(attempt, 1))) return;
    if (forPlan !== null) await this.plans.save(snapshot, { ...whole, ...forPlan, id, question });
    const answer = await promisify(gzip)(whole.answer);
    await this.jobs.end(id, { state: 'SUCCEEDED', answer, outline: whole.outline }, this.config.jobKeepSeconds);
  }
}
