import { Controller, Get, Query } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import { ClusterParam } from '../clusters/cluster-param.js';
import { type DiffAnswer, diffAnswer } from '../../engine/contract/diff.js';
import { Answers } from '../platform/http/decorators.js';
import { RequestedBy } from '../auth/requester.js';
import type { Requester } from '../platform/workers/lifetime.js';
import {
  type DiffQuery,
  diffQuery,
  type HistoryAnswer,
  historyAnswer,
  type HistoryQuery,
  historyQuery,
} from './capacity.schemas.js';
import { DiffService } from './diff.service.js';
import { HistoryService } from './history.service.js';

@ApiTags('History')
@Controller('v1/clusters/:cluster')
export class CapacityController {
  constructor(
    private readonly histories: HistoryService,
    private readonly diffs: DiffService,
  ) {}

  @Get('history')
  @Answers(historyAnswer, 'Gives capacity over time')
  history(
    @ClusterParam() cluster: string,
    @Query({ schema: historyQuery }) query: HistoryQuery,
  ): Promise<HistoryAnswer> {
    return this.histories.history(cluster, query);
  }

  @Get('diff')
  @Answers(diffAnswer, 'Compares two snapshots')
  diff(
    @ClusterParam() cluster: string,
    @Query({ schema: diffQuery }) query: DiffQuery,
    @RequestedBy() requester: Requester,
  ): Promise<DiffAnswer> {
    return this.diffs.diff(cluster, query, requester);
  }
}
