import { Info, Parent } from '@nestjs/graphql';
import type { GraphQLResolveInfo } from 'graphql';
import {
  type NodeView,
  nodeView,
  type PodFilter,
  type PodView,
  podView,
  type WorkloadView,
  workloadView,
} from '../../engine/contract/inventory.js';
import { ArgsOf, FieldOf, ResolverOf } from '../platform/graphql/decorators.js';
import type { Connection, PageArgs } from '../platform/paging.js';
import { nodePodsArgs, podConnection, workloadPodsArgs } from './inventory.schemas.js';
import { fieldsOfItem, fieldsOfPage } from './selected-fields.js';
import { type Linked, READER } from './snapshot-reader.js';

@ResolverOf(nodeView)
export class NodeLinksResolver {
  @FieldOf(podConnection, 'The pods that are bound to it, finished ones included.')
  pods(
    @Parent() node: Linked<NodeView>,
    @ArgsOf(nodePodsArgs) args: PodFilter & PageArgs,
    @Info() info: GraphQLResolveInfo,
  ): Promise<Connection<PodView>> {
    const filter = { ...args, node: node.name };
    return node[READER].page({ collection: 'pods', filter, fields: fieldsOfPage(info) }, args);
  }
}

@ResolverOf(workloadView)
export class WorkloadLinksResolver {
  @FieldOf(podConnection, 'Its pods, of every version.')
  pods(
    @Parent() { group, kind, namespace, name, [READER]: reader }: Linked<WorkloadView>,
    @ArgsOf(workloadPodsArgs) args: PodFilter & PageArgs,
    @Info() info: GraphQLResolveInfo,
  ): Promise<Connection<PodView>> {
    const filter = { ...args, workload: { group, kind, namespace, name } };
    return reader.page({ collection: 'pods', filter, fields: fieldsOfPage(info) }, args);
  }
}

@ResolverOf(podView)
export class PodLinksResolver {
  @FieldOf(nodeView.nullable(), 'The node that it is bound to, if the snapshot has it.')
  node(@Parent() pod: Linked<PodView>, @Info() info: GraphQLResolveInfo): Promise<NodeView | null> | null {
    if (pod.nodeName === null) return null;
    return pod[READER].one({ collection: 'nodes', filter: { name: pod.nodeName }, fields: fieldsOfItem(info) });
  }

  @FieldOf(workloadView, 'Its top controller, or the pod itself where it has none.')
  workload(@Parent() pod: Linked<PodView>, @Info() info: GraphQLResolveInfo): Promise<WorkloadView | null> {
    return pod[READER].one({ collection: 'workloads', filter: pod.workloadRef, fields: fieldsOfItem(info) });
  }
}
