import { Resolver } from '@nestjs/graphql';
import { z } from 'zod';
import { type ForecastAnswer, forecastAnswer, forecastRequest } from '../../engine/contract/forecast.js';
import { RequestedBy } from '../auth/requester.js';
import { ArgsOf, QueryOf } from '../platform/graphql/decorators.js';
import { clusterName } from '../platform/schema/cluster-name.js';
import type { Requester } from '../platform/workers/lifetime.js';
import { QUESTION_COST } from '../questions/questions.resolver.js';
import { ForecastService } from './forecast.service.js';

const forecastArgs = z.strictObject({ cluster: clusterName, ...forecastRequest.shape });

@Resolver()
export class ForecastResolver {
  constructor(private readonly forecasts: ForecastService) {}

  @QueryOf(forecastAnswer, 'Tells when pools, address ranges and watches run out.', { cost: QUESTION_COST })
  forecast(
    @ArgsOf(forecastArgs) { cluster, ...request }: z.output<typeof forecastArgs>,
    @RequestedBy() requester: Requester,
  ): Promise<ForecastAnswer> {
    return this.forecasts.forecast(cluster, request, requester);
  }
}
