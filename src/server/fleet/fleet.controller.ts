import { Controller, Get, Post, Query, Req } from '@nestjs/common';
import { ApiOperation, ApiTags } from '@nestjs/swagger';
import type { Request } from 'express';
import { Caller } from '../auth/access.js';
import type { Principal } from '../auth/principal.js';
import { RequestedBy } from '../auth/requester.js';
import { BodyReader } from '../platform/http/body.js';
import { Answers, DocumentsBody } from '../platform/http/decorators.js';
import { ReadsOwnBody } from '../platform/http/validation.js';
import { fromQueryString, parseInput } from '../platform/schema/parse.js';
import type { Requester } from '../platform/workers/lifetime.js';
import { fieldsInBody } from '../questions/request-body.js';
import {
  type FleetAnswer,
  fleetAnswer,
  type FleetFitAnswer,
  fleetFitAnswer,
  fleetFitRequest,
  type FleetQuery,
  fleetQuery,
} from './fleet.schemas.js';
import { FleetService } from './fleet.service.js';

const FIT_SUMMARY = 'Tells on which clusters a manifest fits';

@ApiTags('Fleet')
@Controller('v1/fleet')
export class FleetController {
  constructor(
    private readonly service: FleetService,
    private readonly bodies: BodyReader,
  ) {}

  @Get()
  @Answers(fleetAnswer, 'Gives a row of stored figures for each cluster')
  fleet(@Caller() caller: Principal, @Query({ schema: fleetQuery }) query: FleetQuery): Promise<FleetAnswer> {
    return this.service.overview(caller, query);
  }

  @Post('fit')
  @ReadsOwnBody()
  @DocumentsBody(fleetFitRequest)
  @ApiOperation({
    summary: FIT_SUMMARY,
    description: 'The body may also be a manifest by itself, with the other fields in the query string.',
  })
  @Answers(fleetFitAnswer, FIT_SUMMARY)
  async fleetFit(
    @Caller() caller: Principal,
    @Req() incoming: Request,
    @RequestedBy() requester: Requester,
  ): Promise<FleetFitAnswer> {
    const body = fieldsInBody(await this.bodies.text(incoming), true, (json) => this.bodies.parse(json));
    const request = parseInput(fleetFitRequest, { ...fromQueryString(fleetFitRequest, incoming.query), ...body });
    return this.service.fit(caller, request, requester);
  }
}
