import { pipeline } from 'node:stream/promises';
import { Controller, Delete, Get, Param, Query, Res } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import type { Response } from 'express';
import { Caller, Requires } from '../auth/access.js';
import type { Principal } from '../auth/principal.js';
import { RequestedBy } from '../auth/requester.js';
import { ClusterParam } from '../clusters/cluster-param.js';
import { Answers } from '../platform/http/decorators.js';
import { type Page, type PageQuery, pageQuery, restPage } from '../platform/paging.js';
import type { Requester } from '../platform/workers/lifetime.js';
import { type Plan, planDetail, planPage, type PlanQuery, planQuery } from './plans.schemas.js';
import { PlansService } from './plans.service.js';

@ApiTags('Plans')
@Controller('v1')
export class PlansController {
  constructor(private readonly service: PlansService) {}

  @Get('clusters/:cluster/plans')
  @Answers(planPage, "Lists a cluster's saved plans, newest first")
  listPlans(@ClusterParam() cluster: string, @Query({ schema: pageQuery }) query: PageQuery): Promise<Page<Plan>> {
    return restPage(query, (page) => this.service.list(cluster, page));
  }

  @Get('plans/:id')
  @Answers(planDetail, 'Reads a saved question and answer')
  async getPlan(
    @Caller() caller: Principal,
    @Param('id') id: string,
    @Query({ schema: planQuery }) query: PlanQuery,
    @RequestedBy() requester: Requester,
    @Res() response: Response,
  ): Promise<void> {
    await pipeline(await this.service.getDetail(caller, id, query, requester), response.type('json'));
  }

  @Delete('plans/:id')
  @Requires('ADMIN')
  @Answers(null, 'Deletes a saved plan')
  deletePlan(@Caller() caller: Principal, @Param('id') id: string): Promise<void> {
    return this.service.delete(caller, id);
  }
}
