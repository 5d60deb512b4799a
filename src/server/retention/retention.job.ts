import { Inject, Injectable } from '@nestjs/common';
import type { Transaction } from '../platform/database/database.js';
import { type Job, Jobs } from '../platform/jobs.js';
import { type Logger, LOGGER } from '../platform/logger.js';
import { UploadsService } from '../snapshots/uploads.service.js';
import { FutureSnapshotsRepository } from './future-snapshots.repository.js';
import { type Hold, RetentionRepository } from './retention.repository.js';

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
  private readonly holds: Hold[] = [];

  constructor(
    private readonly retention: RetentionRepository,
    private readonly future: FutureSnapshotsRepository,
    private readonly jobs: Jobs,
    @Inject(LOGGER) private readonly logger: Logger,
    uploads: UploadsService,
  ) {
    jobs.register(this);
    uploads.addWrite((transaction, { cluster }) => this.request(transaction, cluster));
  }

  /** Call this from a constructor or `onModuleInit`, and `request` whenever the hold lets a snapshot go. */
  addHold(hold: Hold): void {
    this.holds.push(hold);
  }

  /** Queues a run, if the cluster has retention. */
  async request(transaction: Transaction, cluster: string): Promise<void> {
    if (await this.retention.retentionOf(transaction, cluster)) await this.jobs.send(this, { cluster }, transaction);
  }

  prepare(): Promise<void> {
    return this.redateFutureSnapshots(null);
  }

  async run({ cluster }: Scope): Promise<void> {
    // During an upgrade, a replica of release 0.1.0 may have stored one since this replica started.
    await this.redateFutureSnapshots(cluster ?? null);
    for (const name of cluster === undefined ? await this.retention.clustersWithRetention() : [cluster]) {
      let mayHaveMore = true;
      while (mayHaveMore) mayHaveMore = await this.retention.deleteSome(name, this.holds);
    }
  }

  private async redateFutureSnapshots(scope: string | null): Promise<void> {
    for (const snapshot of await this.future.find(scope)) {
      await this.future.redate(snapshot);
      const { id, cluster, takenAt } = snapshot;
      this.logger.warn(
        { cluster, snapshot: id, takenAt },
        'moved a snapshot from the future to the time of its upload',
      );
    }
  }
}
