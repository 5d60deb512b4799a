import { Resolver } from '@nestjs/graphql';
import { z } from 'zod';
import { Caller, Requires } from '../auth/access.js';
import type { Principal } from '../auth/principal.js';
import { ArgsOf, MutationOf, QueryOf } from '../platform/graphql/decorators.js';
import { type Connection, type PageArgs, pageArgs } from '../platform/paging.js';
import {
  type Cluster,
  cluster,
  type ClusterArgs,
  clusterArgs,
  clusterConnection,
  type ClusterUpdate,
  clusterUpdateArgs,
  type LabelChange,
  labelChangeArgs,
  type SettingsPatchArgs,
  settingsPatchArgs,
} from './clusters.schemas.js';
import { ClustersService } from './clusters.service.js';

@Resolver()
export class ClustersResolver {
  constructor(private readonly service: ClustersService) {}

  @QueryOf(clusterConnection, 'The clusters that the caller may see, by name.')
  clusters(@Caller() caller: Principal, @ArgsOf(pageArgs) page: PageArgs): Promise<Connection<Cluster>> {
    return this.service.list(caller, page);
  }

  @QueryOf(cluster, 'One cluster.')
  cluster(@Caller() caller: Principal, @ArgsOf(clusterArgs) { name }: ClusterArgs): Promise<Cluster> {
    caller.requireCluster(name);
    return this.service.get(name);
  }

  @Requires('ADMIN')
  @MutationOf(cluster, "Replaces a cluster's settings, and creates it if need be.")
  putCluster(
    @Caller() caller: Principal,
    @ArgsOf(clusterUpdateArgs) { name, ...update }: ClusterArgs & ClusterUpdate,
  ): Promise<Cluster> {
    caller.requireCluster(name);
    return this.service.put(name, update);
  }

  @Requires('ADMIN')
  @MutationOf(cluster, "Changes some of a cluster's settings, and leaves the others.")
  patchSettings(@ArgsOf(settingsPatchArgs) { cluster: name, settings }: SettingsPatchArgs): Promise<Cluster> {
    return this.service.patchSettings(name, settings);
  }

  @Requires('ADMIN')
  @MutationOf(cluster, "Sets and removes some of a cluster's labels.")
  labelCluster(
    @ArgsOf(labelChangeArgs) { cluster: name, ...change }: LabelChange & { cluster: string },
  ): Promise<Cluster> {
    return this.service.relabel(name, change);
  }

  @Requires('ADMIN')
  @MutationOf(z.string(), 'Deletes a cluster with all its snapshots and plans, and returns its name.')
  async deleteCluster(@Caller() caller: Principal, @ArgsOf(clusterArgs) { name }: ClusterArgs): Promise<string> {
    caller.requireCluster(name);
    await this.service.delete(name);
    return name;
  }
}
