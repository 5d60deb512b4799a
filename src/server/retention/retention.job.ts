import { Injectable } from '@nestjs/common';
import { type Job, Jobs } from '../platform/jobs.js';
import { UploadsService } from '../snapshots/uploads.service.js';
import { RetentionRepository } from './retention.repository.js';

interface Scope {
  /** All that have retention, by default. */
  readonly cluster?: string;
}

/** Applies retention after each upload, and on a schedule, since snapshots also age while none comes. */
@Injectable()
export class RetentionJob implements Job<Scope> {
  readonly name = 'apply-retention';
  readonly timeoutSeconds = 900;
  readonly cron = '*/5 * * * *';

  constructor(
    private readonly retention: RetentionRepository,
    uploads: UploadsService,
    jobs: Jobs,
  ) {
    jobs.register(this);
    uploads.addWrite(async (transaction, { cluster }) => {
      if (await retention.retentionOf(transaction, cluster)) await jobs.send(this, { cluster }, transaction);
    });
  }

  async run({ cluster }: Scope): Promise<void> {
    for (const name of cluster === undefined ? await this.retention.clustersWithRetention() : [cluster]) {
      let mayHaveMore = true;
      while (mayHaveMore) mayHaveMore = await this.retention.deleteSome(name);
    }
  }
}
