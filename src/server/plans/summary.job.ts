import { Inject, Injectable } from '@nestjs/common';
import { type Job, Jobs } from '../platform/jobs.js';
import { type Logger, LOGGER } from '../platform/logger.js';
import { Workers } from '../platform/workers/workers.js';
import { PlansRepository } from './plans.repository.js';
import { summarisePlan } from './summary.task.js';

/** Gives the plans of release 0.1.0 their summaries, so that no list has to open an answer. */
@Injectable()
export class SummaryJob implements Job<object> {
  readonly name = 'summarise-plans';
  readonly timeoutSeconds = 900;

  constructor(
    private readonly plans: PlansRepository,
    private readonly workers: Workers,
    private readonly jobs: Jobs,
    @Inject(LOGGER) private readonly logger: Logger,
  ) {
    jobs.register(this);
  }

  async resume(): Promise<void> {
    if ((await this.plans.unsummarised()).length > 0) await this.jobs.send(this, {});
  }

  /** A run that is out of time is tried again, and goes on with the plans that are left. */
  async run(): Promise<void> {
    const signal = AbortSignal.timeout(this.timeoutSeconds * 1000);
    for (const id of await this.plans.unsummarised()) {
      const plan = await this.plans.findWhole(id);
      if (!plan) continue;
      try {
        const summary = await this.workers.background.use({ signal, isAdmitted: true }, (worker) =>
          worker.run(summarisePlan, plan, { signal }),
        );
        await this.plans.setSummary(id, summary);
      } catch (err) {
        signal.throwIfAborted();
        this.logger.warn({ err, plan: id }, 'a saved plan is left without a summary');
      }
    }
  }
}
