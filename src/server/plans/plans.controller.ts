import { Controller, Delete, Get, Param, Query } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import { Caller, Requires } from '../auth/access.js';
import type { Principal } from '../auth/principal.js';
import { ClusterParam } from '../clusters/cluster-param.js';
import { Answers } from '../platform/http/decorators.js';
import { type Page, type PageQuery, pageQuery, restPage } from '../platform/paging.js';
import { type Plan, type PlanDetail, planDetail, planPage } from './plans.schemas.js';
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
  getPlan(@Caller() caller: Principal, @Param('id') id: string): Promise<PlanDetail> {
    return this.service.getDetail(caller, id);
  }

  @Delete('plans/:id')
  @Requires('ADMIN')
  @Answers(null, 'Deletes a saved plan')
  deletePlan(@Caller() caller: Principal, @Param('id') id: string): Promise<void> {
    return this.service.delete(caller, id);
  }
}
