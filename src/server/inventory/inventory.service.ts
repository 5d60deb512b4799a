import { Injectable } from '@nestjs/common';
import type { Requester } from '../platform/workers/lifetime.js';
import { SnapshotRunner } from '../snapshots/snapshot-runner.js';
import { type OpenSnapshot, SnapshotsService } from '../snapshots/snapshots.service.js';
import { lookUpAll } from './inventory.task.js';
import { SnapshotReader } from './snapshot-reader.js';

@Injectable()
export class InventoryService {
  constructor(
    private readonly snapshots: SnapshotsService,
    private readonly runner: SnapshotRunner,
  ) {}

  /** The snapshot is opened once, at the first lookup, so that `latest` stays the same throughout. */
  reader(cluster: string, snapshot: string | undefined, requester: Requester): SnapshotReader {
    let opening: Promise<OpenSnapshot> | undefined;
    return new SnapshotReader(async (lookups) => {
      opening ??= this.snapshots.open(cluster, { snapshot });
      return this.runner.run(await opening, lookUpAll, lookups, requester);
    });
  }
}
