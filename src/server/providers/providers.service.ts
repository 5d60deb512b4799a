import { Injectable } from '@nestjs/common';
import { z } from 'zod';
import type { Principal } from '../auth/principal.js';
import { ClustersService } from '../clusters/clusters.service.js';
import type { InstanceType, MaxPodsAnswer, ProviderName } from '../../engine/contract/providers.js';
import type { ClusterSettings } from '../../engine/contract/settings.js';
import { instanceTypes, maxPods } from '../../engine/providers/index.js';
import { type Connection, type PageArgs, paginate } from '../platform/paging.js';
import type { MaxPodsQuery, TypeSelection } from './providers.schemas.js';

@Injectable()
export class ProvidersService {
  constructor(private readonly clusters: ClustersService) {}

  async maxPods(caller: Principal, provider: ProviderName, query: MaxPodsQuery): Promise<MaxPodsAnswer> {
    return maxPods(provider, query, await this.settingsOf(caller, query.cluster));
  }

  async instanceTypes(
    caller: Principal,
    provider: ProviderName,
    selection: TypeSelection,
    page: PageArgs,
  ): Promise<Connection<InstanceType>> {
    const types = instanceTypes(provider, selection, await this.settingsOf(caller, selection.cluster));
    return paginate(page, {
      key: z.string().refine((name) => types.some((type) => type.name === name)),
      keyOf: (type: InstanceType) => type.name,
      rows: (after, take) => types.slice(types.findIndex(({ name }) => name === after) + 1).slice(0, take),
      count: () => types.length,
      present: (type) => type,
    });
  }

  private async settingsOf(caller: Principal, cluster: string | undefined): Promise<ClusterSettings> {
    if (cluster === undefined) return {};
    caller.requireCluster(cluster);
    // A misspelt name must be an error, and not an answer from the defaults.
    await this.clusters.get(cluster);
    return this.clusters.settingsOf(cluster);
  }
}
