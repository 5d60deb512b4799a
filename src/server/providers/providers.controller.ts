import { Controller, Get, Param, Query } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import { Caller } from '../auth/access.js';
import type { Principal } from '../auth/principal.js';
import {
  type InstanceType,
  type MaxPodsAnswer,
  maxPodsAnswer,
  type ProviderName,
} from '../../engine/contract/providers.js';
import { Answers } from '../platform/http/decorators.js';
import { type Page, restPage } from '../platform/paging.js';
import {
  instanceTypePage,
  type InstanceTypesQuery,
  instanceTypesQuery,
  type MaxPodsQuery,
  maxPodsQuery,
  providerSegment,
} from './providers.schemas.js';
import { ProvidersService } from './providers.service.js';

@ApiTags('Providers')
@Controller('v1/providers/:provider')
export class ProvidersController {
  constructor(private readonly service: ProvidersService) {}

  @Get('max-pods')
  @Answers(maxPodsAnswer, 'Works out the pod slots and pod IPs of a node')
  getMaxPods(
    @Caller() caller: Principal,
    @Param('provider', { schema: providerSegment }) provider: ProviderName,
    @Query({ schema: maxPodsQuery }) query: MaxPodsQuery,
  ): Promise<MaxPodsAnswer> {
    return this.service.maxPods(caller, provider, query);
  }

  @Get('instance-types')
  @Answers(instanceTypePage, "Lists a provider's instance types by family and size")
  listInstanceTypes(
    @Caller() caller: Principal,
    @Param('provider', { schema: providerSegment }) provider: ProviderName,
    @Query({ schema: instanceTypesQuery }) query: InstanceTypesQuery,
  ): Promise<Page<InstanceType>> {
    return restPage(query, (page) => this.service.instanceTypes(caller, provider, query, page));
  }
}
