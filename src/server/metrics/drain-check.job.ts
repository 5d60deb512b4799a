import { Inject, Injectable } from '@nestjs/common';
import { type Job, Jobs } from '../platform/jobs.js';
import { type Logger, LOGGER } from '../platform/logger.js';
import { hasCode, unlessDeleted } from '../snapshots/snapshot-job.js';
import { BACKGROUND_SECONDS, SnapshotRunner } from '../snapshots/snapshot-runner.js';
import { type OpenSnapshot, SnapshotsService } from '../snapshots/snapshots.service.js';
import { UploadsService } from '../snapshots/uploads.service.js';
import { type Audit, audit } from './audit.task.js';
import { checkDrains } from './drain-check.task.js';
import { MetricsRepository } from './metrics.repository.js';

/** A large snapshot's check waits until the upload has given its memory back, and its first questions are answered. */
const NODES_PER_SECOND_OF_DELAY = 100;

/**
 * Audits a snapshot and counts the nodes that cannot be drained, which takes too long for a scrape.
 * It checks whichever snapshot is the latest by then, so it never falls behind the uploads.
 */
@Injectable()
export class DrainCheckJob implements Job<{ cluster: string }> {
  readonly name = 'check-drains';
  readonly timeoutSeconds = 3 * BACKGROUND_SECONDS;

  constructor(
    private readonly metrics: MetricsRepository,
    private readonly snapshots: SnapshotsService,
    private readonly runner: SnapshotRunner,
    @Inject(LOGGER) private readonly logger: Logger,
    uploads: UploadsService,
    private readonly jobs: Jobs,
  ) {
    jobs.register(this);
    uploads.addWrite((transaction, { cluster, counts }) =>
      jobs.send(this, { cluster }, transaction, Math.floor((counts.nodes ?? 0) / NODES_PER_SECOND_OF_DELAY)),
    );
  }

  /** Release 0.1.0 made no audits, and a cluster's next snapshot may be long in coming. */
  async resume(): Promise<void> {
    for (const cluster of await this.metrics.neverAudited()) await this.jobs.send(this, { cluster });
  }

  async run({ cluster }: { cluster: string }): Promise<void> {
    try {
      const snapshot = await this.snapshots.open(cluster);
      if (!(await this.metrics.hasAudit(snapshot.facts.id))) {
        await this.metrics.saveAudit(snapshot.facts, await this.auditOf(snapshot));
      }
      if (await this.metrics.hasDrainCheck(snapshot.facts.id)) return;
      await this.metrics.saveDrainCheck(snapshot.facts, await this.runner.runInBackground(snapshot, checkDrains, null));
    } catch (err) {
      // Another try would take as long. The figure's timestamp shows that it is out of date.
      if (hasCode(err, 'DEADLINE_EXCEEDED')) this.logger.warn({ err, cluster }, 'the drain check was given up');
      else unlessDeleted(err);
    }
  }

  private async auditOf(snapshot: OpenSnapshot): Promise<Audit> {
    try {
      return await this.runner.runInBackground(snapshot, audit, null);
    } catch (error) {
      if (!hasCode(error, 'DEADLINE_EXCEEDED')) throw error;
      return { error: { code: error.refusal.code, message: `The audit was given up. ${error.message}` } };
    }
  }
}
