import { gunzipSync, gzipSync } from 'node:zlib';
import { Injectable } from '@nestjs/common';
import { Database } from '../platform/database/database.js';

export interface UnscrubbedSnapshot {
  readonly id: string;
  readonly format: number;
  readonly chunkCount: number;
}

/** Gives a request's new JSON, or null to leave it. */
type Scrub = (json: string) => string | null;

/** The records of release 0.1.0 that are still to be scrubbed. Any of them may be deleted meanwhile. */
@Injectable()
export class ScrubbingRepository {
  constructor(private readonly database: Database) {}

  async scrubPlans(scrub: Scrub): Promise<void> {
    const plans = await this.database.$queryRaw<
      { id: string }[]
    >`SELECT id FROM plans JOIN unscrubbed_records USING (id)`;
    for (const where of plans) {
      const plan = await this.database.plan.findUnique({ where, select: { request: true } });
      const json = plan && scrub(gunzipSync(plan.request).toString());
      if (json !== null) await this.database.plan.updateMany({ where, data: { request: gzipSync(json) } });
      await this.tickOff(where.id);
    }
  }

  /** A watch keeps its revision, and so its results. */
  async scrubWatches(scrub: Scrub): Promise<void> {
    const watches = await this.database.$queryRaw<{ id: string; revision: number; request: string }[]>`
      SELECT id, revision, request::text FROM watches JOIN unscrubbed_records USING (id)`;
    for (const { id, revision, request } of watches) {
      const json = scrub(request);
      if (json !== null) {
        await this.database.$executeRaw`
          UPDATE watches SET request = ${json}::text::json WHERE id = ${id}::uuid AND revision = ${revision}`;
      }
      await this.tickOff(id);
    }
  }

  async nextSnapshot(): Promise<UnscrubbedSnapshot | undefined> {
    const rows = await this.database.$queryRaw<UnscrubbedSnapshot[]>`
      SELECT id, format, chunk_count AS "chunkCount" FROM snapshots JOIN unscrubbed_records USING (id) LIMIT 1`;
    return rows[0];
  }

  async chunk(snapshotId: string, position: number): Promise<Uint8Array | undefined> {
    return (await this.database.snapshotChunk.findFirst({ where: { snapshotId, position } }))?.data;
  }

  async replaceChunk(snapshotId: string, position: number, data: Uint8Array): Promise<void> {
    await this.database.snapshotChunk.updateMany({
      where: { snapshotId, position },
      data: { data: Buffer.from(data) },
    });
  }

  async tickOff(id: string): Promise<void> {
    await this.database.$executeRaw`DELETE FROM unscrubbed_records WHERE id = ${id}::uuid`;
  }
}
