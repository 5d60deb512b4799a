import { Injectable } from '@nestjs/common';
import { z } from 'zod';
import type { Principal } from '../auth/principal.js';
import { ClustersService } from '../clusters/clusters.service.js';
import type { InstanceType, MaxPodsAnswer, ProviderName } from '../../engine/contract/providers.js';
import { instanceTypes, maxPods, type ProviderContext } from '../../engine/providers/index.js';
import { type Connection, type PageArgs, paginate } from '../platform/paging.js';
import type { MaxPodsQuery, TypeSelection } from './providers.schemas.js';
import { shippedTables } from '../../runtime/type-tables.js';

@Injectable()
export class ProvidersService {
  constructor(private readonly clusters: ClustersService) {}

  async maxPods(caller: Principal, provider: ProviderName, query: MaxPodsQuery): Promise<MaxPodsAnswer> {
    return maxPods(provider, query, await this.contextOf(caller, query.cluster));
  }

  async instanceTypes(
    caller: Principal,
    provider: ProviderName,
    selection: TypeSelection,
    page: PageArgs,
  ): Promise<Connection<InstanceType>> {
    const types = instanceTypes(provider, selection, await this.contextOf(caller, selection.cluster));
    return paginate(page, {
      key: z.string().refine((name) => types.some((type) => type.name === name)),
      keyOf: (type: InstanceType) => type.name,
      rows: (after, take) => types.slice(types.findIndex(({ name }) => name === after) + 1).slice(0, take),
      count: () => types.length,
      present: (type) => type,
    });
  }

  private async contextOf(caller: Principal, cluster: string | undefined): Promise<ProviderContext> {
    if (cluster === undefined) return { settings: {}, tables: shippedTables };
    caller.requireCluster(cluster);
    // A misspelt name must be an error, and not an answer from the defaults.
    await this.clusters.get(cluster);
    return { settings: await this.clusters.settingsOf(cluster), tables: shippedTables };
  }
}
