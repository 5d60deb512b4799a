import { Controller, Get, Query } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import { ClusterParam } from '../clusters/cluster-param.js';
import { Answers } from '../platform/http/decorators.js';
import { CostHistoryService } from './cost-history.service.js';
import { type CostHistoryAnswer, costHistoryAnswer, type CostHistoryQuery, costHistoryQuery } from './cost.schemas.js';

@ApiTags('History')
@Controller('v1/clusters/:cluster')
export class CostHistoryController {
  constructor(private readonly histories: CostHistoryService) {}

  @Get('cost-history')
  @Answers(costHistoryAnswer, 'Gives cost over time')
  costHistory(
    @ClusterParam() cluster: string,
    @Query({ schema: costHistoryQuery }) query: CostHistoryQuery,
  ): Promise<CostHistoryAnswer> {
    return this.histories.history(cluster, query);
  }
}
