import { Inject, Injectable } from '@nestjs/common';
import { Database } from '../platform/database/database.js';
import { type Job, Jobs } from '../platform/jobs.js';
import { type Logger, LOGGER } from '../platform/logger.js';
import { RetentionJob } from '../retention/retention.job.js';
import { RELEASE } from '../../runtime/package.js';
import { hasCode, type SnapshotJobData, unlessDeleted } from '../snapshots/snapshot-job.js';
import { BACKGROUND_SECONDS, SnapshotRunner } from '../snapshots/snapshot-runner.js';
import { LATEST } from '../snapshots/snapshots.schemas.js';
import { type OpenSnapshot, SnapshotsService } from '../snapshots/snapshots.service.js';
import { UploadsService } from '../snapshots/uploads.service.js';
import { questionIn, versionAskedBy, type WatchRequest } from './watched-questions.js';
import { WatchesRepository } from './watches.repository.js';
import type { WatchOutcome } from './watches.schemas.js';
import { answerWatch } from './watches.task.js';

/** Answers a cluster's watches for one snapshot. A run that is repeated goes on where the last one stopped. */
@Injectable()
export class WatchJob implements Job<SnapshotJobData> {
  readonly name = 'answer-watches';
  readonly timeoutSeconds = 2 * BACKGROUND_SECONDS;

  constructor(
    private readonly watches: WatchesRepository,
    private readonly snapshots: SnapshotsService,
    private readonly runner: SnapshotRunner,
    private readonly retention: RetentionJob,
    private readonly database: Database,
    @Inject(LOGGER) private readonly logger: Logger,
    uploads: UploadsService,
    jobs: Jobs,
  ) {
    jobs.register(this);
    uploads.addWrite(async (transaction, { cluster, id }) => {
      if (await watches.hasAny(transaction, cluster)) await jobs.send(this, { cluster, snapshot: id }, transaction);
    });
    // The queue says what is still to come, so a run that has failed for good holds nothing back.
    retention.addHold(async (transaction, cluster) => {
      const queued = (await jobs.unfinished(this, transaction)).map(({ snapshot }) => snapshot);
      return watches.lackingResults(transaction, cluster, queued);
    });
  }

  async run(data: SnapshotJobData): Promise<void> {
    try {
      await this.answerAll(data);
    } catch (error) {
      unlessDeleted(error);
      if (data.snapshot !== LATEST) this.logger.warn(data, 'a snapshot was deleted before its watches were answered');
    }
    await this.retention.request(this.database, data.cluster);
  }

  private async answerAll(data: SnapshotJobData): Promise<void> {
    const snapshot = await this.snapshots.open(data.cluster, data);
    for (const watch of await this.watches.unanswered(data.cluster, snapshot.facts.id)) {
      const request = watch.request as WatchRequest;
      const outcome = await this.answer(snapshot, request);
      await this.watches.saveResult(watch, snapshot.facts.id, RELEASE, { ...outcome, question: questionIn(request) });
    }
  }

  private async answer(snapshot: OpenSnapshot, request: WatchRequest): Promise<WatchOutcome> {
    const facts = { ...snapshot.facts, askedVersion: versionAskedBy(request) };
    try {
      return await this.runner.runInBackground({ ...snapshot, facts }, answerWatch, request);
    } catch (error) {
      // It would take as long again, and hold up the other watches each time.
      if (!hasCode(error, 'DEADLINE_EXCEEDED')) throw error;
      return { workloads: [], warnings: [], error: { code: error.refusal.code, message: error.message } };
    }
  }
}
