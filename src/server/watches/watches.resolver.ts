import { Context, Parent } from '@nestjs/graphql';
import { z } from 'zod';
import { Requires } from '../auth/access.js';
import { type Cluster, cluster } from '../clusters/clusters.schemas.js';
import type { GraphqlContext } from '../platform/http/graphql-context.js';
import { ArgsOf, FieldOf, MutationOf, QueryOf, ResolverOf } from '../platform/graphql/decorators.js';
import { RequestedBy } from '../auth/requester.js';
import type { Requester } from '../platform/workers/lifetime.js';
import type { Connection, PageArgs } from '../platform/paging.js';
import { QUESTION_COST } from '../questions/questions.resolver.js';
import {
  putWatchArgs,
  type Watch,
  watch,
  type WatchArgs,
  watchArgs,
  type WatchResult,
  watchResultConnection,
  watchResultsArgs,
} from './watches.schemas.js';
import type { WatchRequest } from './watched-questions.js';
import { WatchesService } from './watches.service.js';

@ResolverOf(cluster)
export class WatchesResolver {
  constructor(private readonly service: WatchesService) {}

  @FieldOf(z.array(watch), 'Its watches, by name.')
  watches(@Parent() { name }: Cluster, @Context() context: GraphqlContext): Promise<Watch[]> {
    return context.loader('watches', (names: readonly string[]) => this.service.ofClusters(names)).load(name);
  }

  @QueryOf(watch, 'One watch, with its newest result.')
  watch(@ArgsOf(watchArgs) args: WatchArgs): Promise<Watch> {
    return this.service.get(args.cluster, args.name);
  }

  @QueryOf(watchResultConnection, "A watch's results, of every revision, newest snapshot first.")
  watchResults(@ArgsOf(watchResultsArgs) args: WatchArgs & PageArgs): Promise<Connection<WatchResult>> {
    return this.service.results(args.cluster, args.name, args);
  }

  @Requires('ADMIN')
  @MutationOf(watch, 'Creates or replaces a watch, and has it answered for the latest snapshot.', {
    cost: QUESTION_COST,
  })
  putWatch(
    @ArgsOf(putWatchArgs) { cluster: clusterName, name, ...request }: WatchArgs & WatchRequest,
    @RequestedBy() requester: Requester,
  ): Promise<Watch> {
    return this.service.put(clusterName, name, request, requester);
  }

  @Requires('ADMIN')
  @MutationOf(z.string(), 'Deletes a watch with its results, and returns its name.')
  async deleteWatch(@ArgsOf(watchArgs) args: WatchArgs): Promise<string> {
    await this.service.delete(args.cluster, args.name);
    return args.name;
  }
}
