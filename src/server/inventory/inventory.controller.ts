import { Controller, Get, Query } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import { ClusterParam } from '../clusters/cluster-param.js';
import type { NodeView, PodView, WorkloadView } from '../../engine/contract/inventory.js';
import type { Collection, Filters, Views } from '../../engine/views/look-up.js';
import { Answers } from '../platform/http/decorators.js';
import { RequestedBy } from '../auth/requester.js';
import type { Requester } from '../platform/workers/lifetime.js';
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
    @RequestedBy() requester: Requester,
  ): Promise<Page<NodeView>> {
    return this.list('nodes', cluster, query, requester);
  }

  @Get('pods')
  @Answers(podPage, "Lists a snapshot's pods by namespace and name")
  listPods(
    @ClusterParam() cluster: string,
    @Query({ schema: podsQuery }) query: ListQuery<'pods'>,
    @RequestedBy() requester: Requester,
  ): Promise<Page<PodView>> {
    return this.list('pods', cluster, query, requester);
  }

  @Get('workloads')
  @Answers(workloadPage, "Lists a snapshot's workloads by namespace and name")
  listWorkloads(
    @ClusterParam() cluster: string,
    @Query({ schema: workloadsQuery }) query: ListQuery<'workloads'>,
    @RequestedBy() requester: Requester,
  ): Promise<Page<WorkloadView>> {
    return this.list('workloads', cluster, query, requester);
  }

  private list<Name extends Collection>(
    collection: Name,
    cluster: string,
    query: ListQuery<Name>,
    requester: Requester,
  ): Promise<Page<Views[Name]>> {
    const reader = this.inventory.reader(cluster, query.snapshot, requester);
    return restPage(query, (page) => reader.page<Name>({ collection, filter: query }, page));
  }
}
