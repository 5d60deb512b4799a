import { Controller, Get, Query } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import { ClusterParam } from '../clusters/cluster-param.js';
import type { NodeView, PodView, WorkloadView } from '../../engine/contract/inventory.js';
import type { Collection, Filters, Views } from '../../engine/views/look-up.js';
import { Answers } from '../platform/http/decorators.js';
import { HangUp } from '../platform/http/request.js';
import { type Page, type PageQuery, restPage } from '../platform/paging.js';
import { nodePage, nodesQuery, podPage, podsQuery, workloadPage, workloadsQuery } from './inventory.schemas.js';
import { InventoryService } from './inventory.service.js';

type ListQuery<Name extends Collection> = Filters[Name] & PageQuery & { snapshot?: string };

@ApiTags('Inventory')
@Controller('v1/clusters/:cluster')
export class InventoryController {
  constructor(private readonly inventory: InventoryService) {}

  @Get('nodes')
  @Answers(nodePage, "Lists a snapshot's nodes by name")
  listNodes(
    @ClusterParam() cluster: string,
    @Query({ schema: nodesQuery }) query: ListQuery<'nodes'>,
    @HangUp() signal: AbortSignal,
  ): Promise<Page<NodeView>> {
    return this.list('nodes', cluster, query, signal);
  }

  @Get('pods')
  @Answers(podPage, "Lists a snapshot's pods by namespace and name")
  listPods(
    @ClusterParam() cluster: string,
    @Query({ schema: podsQuery }) query: ListQuery<'pods'>,
    @HangUp() signal: AbortSignal,
  ): Promise<Page<PodView>> {
    return this.list('pods', cluster, query, signal);
  }

  @Get('workloads')
  @Answers(workloadPage, "Lists a snapshot's workloads by namespace and name")
  listWorkloads(
    @ClusterParam() cluster: string,
    @Query({ schema: workloadsQuery }) query: ListQuery<'workloads'>,
    @HangUp() signal: AbortSignal,
  ): Promise<Page<WorkloadView>> {
    return this.list('workloads', cluster, query, signal);
  }

  private list<Name extends Collection>(
    collection: Name,
    cluster: string,
    query: ListQuery<Name>,
    signal: AbortSignal,
  ): Promise<Page<Views[Name]>> {
    const reader = this.inventory.reader(cluster, query.snapshot, signal);
    return restPage(query, (page) => reader.page<Name>({ collection, filter: query }, page));
  }
}
