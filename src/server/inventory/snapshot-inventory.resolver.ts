import { Context, Info, Parent } from '@nestjs/graphql';
import type { GraphQLResolveInfo } from 'graphql';
import { z } from 'zod';
import {
  nodeRow,
  type NodeView,
  nodeView,
  type PodView,
  podView,
  workloadRow,
  type WorkloadView,
  workloadView,
} from '../../engine/contract/inventory.js';
import type { Filters } from '../../engine/views/look-up.js';
import type { GraphqlContext } from '../platform/http/graphql-context.js';
import { ArgsOf, FieldOf, QueryOf, ResolverOf } from '../platform/graphql/decorators.js';
import { RequestedBy, requesterOf } from '../auth/requester.js';
import type { Requester } from '../platform/workers/lifetime.js';
import type { Connection, PageArgs } from '../platform/paging.js';
import { QUESTION_COST } from '../questions/questions.resolver.js';
import { type Snapshot, snapshot } from '../snapshots/snapshots.schemas.js';
import * as schemas from './inventory.schemas.js';
import { InventoryService } from './inventory.service.js';
import { fieldsOfItem, fieldsOfPage } from './selected-fields.js';
import type { SnapshotReader } from './snapshot-reader.js';

/** Each snapshot takes a worker, which may have to load it. */
const ENTRY = { cost: 5000 };

interface RowsArgs {
  readonly cluster: string;
  readonly snapshot?: string;
}

/** The ways into a snapshot's nodes, pods and workloads. */
@ResolverOf(snapshot)
export class SnapshotInventoryResolver {
  constructor(private readonly inventory: InventoryService) {}

  @QueryOf(z.array(nodeRow), "All of a snapshot's nodes as flat rows, by name.", { cost: QUESTION_COST })
  nodeRows(
    @ArgsOf(schemas.nodeRowsArgs) { cluster, snapshot: id, ...filter }: RowsArgs & Filters['nodes'],
    @Info() info: GraphQLResolveInfo,
    @RequestedBy() requester: Requester,
  ): Promise<NodeView[]> {
    return this.inventory
      .reader(cluster, id, requester)
      .all({ collection: 'nodes', filter, fields: fieldsOfItem(info) });
  }

  @QueryOf(z.array(workloadRow), "All of a snapshot's workloads as flat rows, by namespace and name.", {
    cost: QUESTION_COST,
  })
  workloadRows(
    @ArgsOf(schemas.workloadRowsArgs) { cluster, snapshot: id, ...filter }: RowsArgs & Filters['workloads'],
    @Info() info: GraphQLResolveInfo,
    @RequestedBy() requester: Requester,
  ): Promise<WorkloadView[]> {
    const fields = fieldsOfItem(info);
    return this.inventory.reader(cluster, id, requester).all({ collection: 'workloads', filter, fields });
  }

  @FieldOf(schemas.nodeConnection, 'Its nodes, by name.', ENTRY)
  nodes(
    @Parent() parent: Snapshot,
    @ArgsOf(schemas.nodesArgs) filter: Filters['nodes'] & PageArgs,
    @Context() context: GraphqlContext,
    @Info() info: GraphQLResolveInfo,
  ): Promise<Connection<NodeView>> {
    return this.readerOf(parent, context).page({ collection: 'nodes', filter, fields: fieldsOfPage(info) }, filter);
  }

  @FieldOf(schemas.podConnection, 'Its pods, by namespace and name.', ENTRY)
  pods(
    @Parent() parent: Snapshot,
    @ArgsOf(schemas.podsArgs) filter: Filters['pods'] & PageArgs,
    @Context() context: GraphqlContext,
    @Info() info: GraphQLResolveInfo,
  ): Promise<Connection<PodView>> {
    return this.readerOf(parent, context).page({ collection: 'pods', filter, fields: fieldsOfPage(info) }, filter);
  }

  @FieldOf(schemas.workloadConnection, 'Its workloads, by namespace and name.', ENTRY)
  workloads(
    @Parent() parent: Snapshot,
    @ArgsOf(schemas.workloadsArgs) filter: Filters['workloads'] & PageArgs,
    @Context() context: GraphqlContext,
    @Info() info: GraphQLResolveInfo,
  ): Promise<Connection<WorkloadView>> {
    return this.readerOf(parent, context).page({ collection: 'workloads', filter, fields: fieldsOfPage(info) }, filter);
  }

  @FieldOf(nodeView.nullable(), 'The node of this name, if it has one.', ENTRY)
  node(
    @Parent() parent: Snapshot,
    @ArgsOf(schemas.nodeArgs) filter: Filters['nodes'],
    @Context() context: GraphqlContext,
    @Info() info: GraphQLResolveInfo,
  ): Promise<NodeView | null> {
    return this.readerOf(parent, context).one({ collection: 'nodes', filter, fields: fieldsOfItem(info) });
  }

  @FieldOf(podView.nullable(), 'The pod of this name, if it has one.', ENTRY)
  pod(
    @Parent() parent: Snapshot,
    @ArgsOf(schemas.podArgs) filter: Filters['pods'],
    @Context() context: GraphqlContext,
    @Info() info: GraphQLResolveInfo,
  ): Promise<PodView | null> {
    return this.readerOf(parent, context).one({ collection: 'pods', filter, fields: fieldsOfItem(info) });
  }

  @FieldOf(workloadView.nullable(), 'The workload of this name, if it has one.', ENTRY)
  workload(
    @Parent() parent: Snapshot,
    @ArgsOf(schemas.workloadArgs) filter: Filters['workloads'],
    @Context() context: GraphqlContext,
    @Info() info: GraphQLResolveInfo,
  ): Promise<WorkloadView | null> {
    return this.readerOf(parent, context).one({ collection: 'workloads', filter, fields: fieldsOfItem(info) });
  }

  private readerOf({ cluster, id }: Snapshot, context: GraphqlContext): SnapshotReader {
    return context.once(`reader/${id}`, () => this.inventory.reader(cluster, id, requesterOf(context.req)));
  }
}
