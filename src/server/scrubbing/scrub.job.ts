import { Inject, Injectable } from '@nestjs/common';
import { scrubRequest } from '../../ingest/index.js';
import { type Job, Jobs } from '../platform/jobs.js';
import { type Logger, LOGGER } from '../platform/logger.js';
import { Workers } from '../platform/workers/workers.js';
import { scrubStoredChunk } from './scrub.task.js';
import { ScrubbingRepository, type UnscrubbedSnapshot } from './scrubbing.repository.js';

/** Removes the credentials that release 0.1.0 stored in images' names, going through each of its records once. */
@Injectable()
export class ScrubJob implements Job<object> {
  readonly name = 'scrub-images';
  readonly timeoutSeconds = 900;

  constructor(
    private readonly records: ScrubbingRepository,
    private readonly workers: Workers,
    private readonly jobs: Jobs,
    @Inject(LOGGER) private readonly logger: Logger,
  ) {
    jobs.register(this);
  }

  /** Saved questions are shown as they are stored, so they cannot wait. Snapshots are stripped as they are read. */
  async prepare(): Promise<void> {
    await this.records.scrubPlans(scrubRequest);
    await this.records.scrubWatches(scrubRequest);
  }

  async resume(): Promise<void> {
    if (await this.records.nextSnapshot()) await this.jobs.send(this, {});
  }

  /** One snapshot a run, since there may be a year of them. */
  async run(): Promise<void> {
    const snapshot = await this.records.nextSnapshot();
    if (!snapshot) return;
    if (await this.scrub(snapshot)) {
      this.logger.warn({ snapshot: snapshot.id }, "removed credentials from a stored snapshot's images; change them");
    }
    await this.records.tickOff(snapshot.id);
    await this.resume();
  }

  private async scrub({ id, format, chunkCount }: UnscrubbedSnapshot): Promise<boolean> {
    const signal = AbortSignal.timeout(this.timeoutSeconds * 1000);
    let hasChanged = false;
    for (let position = 0; position < chunkCount; position++) {
      const chunk = await this.records.chunk(id, position);
      if (!chunk) break;
      const scrubbed = await this.workers.background.use({ signal, isAdmitted: true }, (worker) =>
        worker.run(scrubStoredChunk, { chunk, format }, { signal }),
      );
      if (scrubbed) await this.records.replaceChunk(id, position, scrubbed);
      hasChanged ||= scrubbed !== null;
    }
    return hasChanged;
  }
}
