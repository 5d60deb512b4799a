import { Resolver } from '@nestjs/graphql';
import { Caller } from '../auth/access.js';
import type { Principal } from '../auth/principal.js';
import { type InstanceType, type MaxPodsAnswer, maxPodsAnswer } from '../../engine/contract/providers.js';
import { ArgsOf, QueryOf } from '../platform/graphql/decorators.js';
import type { Connection } from '../platform/paging.js';
import {
  instanceTypeConnection,
  type InstanceTypesArgs,
  instanceTypesArgs,
  type MaxPodsArgs,
  maxPodsArgs,
} from './providers.schemas.js';
import { ProvidersService } from './providers.service.js';

@Resolver()
export class ProvidersResolver {
  constructor(private readonly service: ProvidersService) {}

  @QueryOf(maxPodsAnswer, 'The pod slots and pod IPs of a node, with their arithmetic.')
  maxPods(@Caller() caller: Principal, @ArgsOf(maxPodsArgs) args: MaxPodsArgs): Promise<MaxPodsAnswer> {
    return this.service.maxPods(caller, args.provider, args);
  }

  @QueryOf(instanceTypeConnection, "A provider's instance types, by family and size.")
  instanceTypes(
    @Caller() caller: Principal,
    @ArgsOf(instanceTypesArgs) args: InstanceTypesArgs,
  ): Promise<Connection<InstanceType>> {
    return this.service.instanceTypes(caller, args.provider, args, args);
  }
}
