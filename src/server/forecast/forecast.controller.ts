import { Controller, Get, Query } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import {
  type ForecastAnswer,
  forecastAnswer,
  type ForecastRequest,
  forecastRequest,
} from '../../engine/contract/forecast.js';
import { RequestedBy } from '../auth/requester.js';
import { ClusterParam } from '../clusters/cluster-param.js';
import { Answers } from '../platform/http/decorators.js';
import type { Requester } from '../platform/workers/lifetime.js';
import { ForecastService } from './forecast.service.js';

@ApiTags('History')
@Controller('v1/clusters/:cluster')
export class ForecastController {
  constructor(private readonly forecasts: ForecastService) {}

  @Get('forecast')
  @Answers(forecastAnswer, 'Tells when pools, address ranges and watches run out')
  forecast(
    @ClusterParam() cluster: string,
    @Query({ schema: forecastRequest }) request: ForecastRequest,
    @RequestedBy() requester: Requester,
  ): Promise<ForecastAnswer> {
    return this.forecasts.forecast(cluster, request, requester);
  }
}
