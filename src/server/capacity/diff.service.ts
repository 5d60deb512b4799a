import { Injectable } from '@nestjs/common';
import type { DiffAnswer } from '../../engine/contract/diff.js';
import type { Requester } from '../platform/workers/lifetime.js';
import { SnapshotRunner } from '../snapshots/snapshot-runner.js';
import { SnapshotsService } from '../snapshots/snapshots.service.js';
import type { DiffQuery } from './capacity.schemas.js';
import { diffFromOutline, snapshotOutline } from './capacity.task.js';

@Injectable()
export class DiffService {
  constructor(
    private readonly snapshots: SnapshotsService,
    private readonly runner: SnapshotRunner,
  ) {}

  async diff(cluster: string, query: DiffQuery, requester: Requester): Promise<DiffAnswer> {
    const to = await this.snapshots.open(cluster, { snapshot: query.to });
    const fromId = query.from ?? (await this.snapshots.idBefore(cluster, to.facts.id));
    const from = await this.snapshots.open(cluster, { snapshot: fromId });
    // `to` goes last, so that the snapshot which is likelier to be asked again stays loaded.
    const outline = await this.runner.run(from, snapshotOutline, null, requester);
    return this.runner.run(to, diffFromOutline, outline, requester);
  }
}
