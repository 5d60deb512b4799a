import { Inject, Injectable } from '@nestjs/common';
import { type Logger, LOGGER } from '../platform/logger.js';
import { snapshotWarnings } from './loaded-snapshots.task.js';
import { SnapshotRunner } from './snapshot-runner.js';
import { SnapshotsRepository } from './snapshots.repository.js';
import { SnapshotsService } from './snapshots.service.js';

const MOST_CLUSTERS = 10;
/** No further load begins after this long, so that a fleet neither delays the start nor overflows the cache. */
const LAST_BEGINNING_MS = 1000;
const LONGEST_WAIT_MS = 30_000;

/** Loads the snapshots that will be asked about first, so that a server is quick from when it is ready. */
@Injectable()
export class Preloader {
  constructor(
    private readonly repository: SnapshotsRepository,
    private readonly snapshots: SnapshotsService,
    private readonly runner: SnapshotRunner,
    @Inject(LOGGER) private readonly logger: Logger,
  ) {}

  async run(): Promise<void> {
    const start = performance.now();
    const signal = AbortSignal.timeout(LONGEST_WAIT_MS);
    for (const cluster of await this.repository.lastUploadedTo(MOST_CLUSTERS)) {
      try {
        const snapshot = await this.snapshots.open(cluster);
        await this.runner.runAdmitted(snapshot, snapshotWarnings, null, { signal });
        await this.runner.rehearse(snapshot, signal, 1);
        this.logger.info({ cluster }, 'preloaded');
      } catch (err) {
        this.logger.warn({ err, cluster }, 'a snapshot could not be preloaded');
      }
      if (performance.now() - start > LAST_BEGINNING_MS) return;
    }
  }
}
