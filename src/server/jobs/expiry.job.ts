import { Injectable } from '@nestjs/common';
import { Config } from '../platform/config.js';
import { type Job, Jobs } from '../platform/jobs.js';
import { JobsRepository } from './jobs.repository.js';
import { jobTooLate, StepJob } from './step.job.js';

/** Deletes jobs that have expired, and ends those that passed their deadline while no replica had them. */
@Injectable()
export class ExpiryJob implements Job<object> {
  readonly name = 'expire-jobs';
  readonly timeoutSeconds = 300;
  readonly cron = '*/5 * * * *';

  constructor(
    private readonly jobs: JobsRepository,
    private readonly step: StepJob,
    private readonly config: Config,
    queue: Jobs,
  ) {
    queue.register(this);
  }

  prepare(): Promise<void> {
    return this.run();
  }

  async run(): Promise<void> {
    const { jobSeconds } = this.config.limits;
    for (const id of await this.jobs.unfinishedSince(new Date(Date.now() - jobSeconds * 1000))) {
      await this.step.fail(id, jobTooLate(jobSeconds).refusal);
    }
    await this.jobs.deleteExpired();
  }
}
