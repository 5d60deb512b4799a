import { Body, Controller, Delete, Get, Patch, Put, Query } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import { settingsPatch } from '../../engine/contract/question.js';
import type { Fields } from '../../ingest/values.js';
import { Caller, Requires } from '../auth/access.js';
import type { Principal } from '../auth/principal.js';
import { Answers } from '../platform/http/decorators.js';
import { type Page, type PageQuery, pageQuery, restPage } from '../platform/paging.js';
import { ClusterParam } from './cluster-param.js';
import {
  type Cluster,
  cluster,
  clusterPage,
  type ClusterUpdate,
  clusterUpdate,
  type LabelChange,
  labelChange,
} from './clusters.schemas.js';
import { ClustersService } from './clusters.service.js';

@ApiTags('Clusters')
@Controller('v1/clusters')
export class ClustersController {
  constructor(private readonly service: ClustersService) {}

  @Get()
  @Answers(clusterPage, 'Lists clusters by name')
  listClusters(@Caller() caller: Principal, @Query({ schema: pageQuery }) query: PageQuery): Promise<Page<Cluster>> {
    return restPage(query, (page) => this.service.list(caller, page));
  }

  @Get(':cluster')
  @Answers(cluster, 'Reads a cluster and its settings')
  getCluster(@ClusterParam() name: string): Promise<Cluster> {
    return this.service.get(name);
  }

  @Put(':cluster')
  @Requires('ADMIN')
  @Answers(cluster, "Replaces a cluster's settings, and creates it if need be")
  putCluster(@ClusterParam() name: string, @Body({ schema: clusterUpdate }) body: ClusterUpdate): Promise<Cluster> {
    return this.service.put(name, body);
  }

  @Patch(':cluster/settings')
  @Requires('ADMIN')
  @Answers(cluster, "Changes some of a cluster's settings, and leaves the others")
  patchSettings(@ClusterParam() name: string, @Body({ schema: settingsPatch }) patch: Fields): Promise<Cluster> {
    return this.service.patchSettings(name, patch);
  }

  @Patch(':cluster/labels')
  @Requires('ADMIN')
  @Answers(cluster, "Sets and removes some of a cluster's labels")
  labelCluster(@ClusterParam() name: string, @Body({ schema: labelChange }) body: LabelChange): Promise<Cluster> {
    return this.service.relabel(name, body);
  }

  @Delete(':cluster')
  @Requires('ADMIN')
  @Answers(null, 'Deletes a cluster with all its snapshots and plans')
  deleteCluster(@ClusterParam() name: string): Promise<void> {
    return this.service.delete(name);
  }
}
