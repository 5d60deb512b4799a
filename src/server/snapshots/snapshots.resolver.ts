import { Context, Parent, Resolver } from '@nestjs/graphql';
import { z } from 'zod';
import { Requires } from '../auth/access.js';
import { type Cluster, cluster } from '../clusters/clusters.schemas.js';
import type { GraphqlContext } from '../platform/http/graphql-context.js';
import { ArgsOf, FieldOf, MutationOf, QueryOf, ResolverOf } from '../platform/graphql/decorators.js';
import { type Connection, type PageArgs, pageArgs } from '../platform/paging.js';
import {
  type DeleteSnapshotArgs,
  deleteSnapshotArgs,
  LATEST,
  type Snapshot,
  snapshot,
  type SnapshotArgs,
  snapshotArgs,
  snapshotConnection,
  snapshotIdArgs,
} from './snapshots.schemas.js';
import { SnapshotsService } from './snapshots.service.js';

@Resolver()
export class SnapshotsResolver {
  constructor(private readonly service: SnapshotsService) {}

  @QueryOf(snapshot, "One of a cluster's snapshots; the latest by default.")
  snapshot(@ArgsOf(snapshotArgs) { cluster, id }: SnapshotArgs): Promise<Snapshot> {
    return this.service.get(cluster, id);
  }

  @Requires('ADMIN')
  @MutationOf(z.string(), 'Deletes a snapshot that no saved plan uses, and returns its id.')
  async deleteSnapshot(@ArgsOf(deleteSnapshotArgs) { cluster, id, ...query }: DeleteSnapshotArgs): Promise<string> {
    await this.service.delete(cluster, id, query);
    return id;
  }
}

@ResolverOf(cluster)
export class ClusterSnapshotsResolver {
  constructor(private readonly service: SnapshotsService) {}

  @FieldOf(snapshot.nullable(), 'One of its snapshots; by default the latest, which is null while it has none.')
  snapshot(
    @Parent() { name }: Cluster,
    @ArgsOf(snapshotIdArgs) { id }: { id: string },
    @Context() context: GraphqlContext,
  ): Promise<Snapshot | null> {
    if (id !== LATEST) return this.service.get(name, id);
    return context.loader('latestSnapshot', (names: readonly string[]) => this.service.latestOf(names)).load(name);
  }

  @FieldOf(snapshotConnection, 'Its snapshots, newest first.')
  snapshots(@Parent() { name }: Cluster, @ArgsOf(pageArgs) page: PageArgs): Promise<Connection<Snapshot>> {
    return this.service.list(name, page);
  }
}
