import { Injectable } from '@nestjs/common';
import type { ForecastAnswer, ForecastRequest } from '../../engine/contract/forecast.js';
import type { Requester } from '../platform/workers/lifetime.js';
import { SnapshotRunner } from '../snapshots/snapshot-runner.js';
import { SnapshotsService } from '../snapshots/snapshots.service.js';
import { ForecastRepository } from './forecast.repository.js';
import { forecast } from './forecast.task.js';

/** The database reduces the history to a figure a day, and a worker with the latest snapshot does the rest. */
@Injectable()
export class ForecastService {
  constructor(
    private readonly histories: ForecastRepository,
    private readonly snapshots: SnapshotsService,
    private readonly runner: SnapshotRunner,
  ) {}

  async forecast(cluster: string, request: ForecastRequest, requester: Requester): Promise<ForecastAnswer> {
    const snapshot = await this.snapshots.open(cluster);
    const history = await this.histories.historyUpTo(snapshot.facts, request.historyDays);
    return this.runner.run(snapshot, forecast, { history, request }, requester);
  }
}
