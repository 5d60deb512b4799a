import { Resolver } from '@nestjs/graphql';
import { Caller } from '../auth/access.js';
import type { Principal } from '../auth/principal.js';
import { RequestedBy } from '../auth/requester.js';
import { ArgsOf, QueryOf } from '../platform/graphql/decorators.js';
import type { Requester } from '../platform/workers/lifetime.js';
import { QUESTION_COST } from '../questions/questions.resolver.js';
import {
  type FleetAnswer,
  fleetAnswer,
  type FleetFitAnswer,
  fleetFitAnswer,
  type FleetFitRequest,
  fleetFitRequest,
  type FleetQuery,
  fleetQuery,
} from './fleet.schemas.js';
import { FleetService } from './fleet.service.js';

@Resolver()
export class FleetResolver {
  constructor(private readonly service: FleetService) {}

  @QueryOf(fleetAnswer, 'A row of stored figures for each cluster.', { cost: QUESTION_COST })
  fleet(@Caller() caller: Principal, @ArgsOf(fleetQuery) query: FleetQuery): Promise<FleetAnswer> {
    return this.service.overview(caller, query);
  }

  @QueryOf(fleetFitAnswer, 'Tells on which clusters a manifest fits.', { cost: 10 * QUESTION_COST })
  fleetFit(
    @Caller() caller: Principal,
    @ArgsOf(fleetFitRequest) request: FleetFitRequest,
    @RequestedBy() requester: Requester,
  ): Promise<FleetFitAnswer> {
    return this.service.fit(caller, request, requester);
  }
}
