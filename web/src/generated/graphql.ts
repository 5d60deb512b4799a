// Written by `npm run schemas` from schema.graphql and web/src/**/*.graphql.
/** Internal type. DO NOT USE DIRECTLY. */
type Exact<T extends { [key: string]: unknown }> = { [K in keyof T]: T[K] };
/** Internal type. DO NOT USE DIRECTLY. */
export type Incremental<T> = T | { [P in keyof T]?: P extends ' $fragmentName' | '__typename' ? T[P] : never };
import type { DocumentTypeDecoration } from '@graphql-typed-document-node/core';
export type Provider =
  | 'ACK'
  | 'AKS'
  | 'EKS'
  | 'GKE'
  | 'TKE';

export type Role =
  | 'ADMIN'
  | 'READ'
  | 'UPLOAD';

export type Safety =
  | 'CAUTION'
  | 'DANGER'
  | 'SAFE';

export type Severity =
  | 'ERROR'
  | 'INFO'
  | 'WARNING';

export type WarningFragment = { code: string, severity: Severity, subject: string | null, message: string };

export type AddedNodeFragment = { pool: string, instanceType: string | null, capacityType: string | null, zone: string | null, readyAtSeconds: number, uncertainty: string | null };

export type FixFragment = { description: string, request: Record<string, unknown> };

export type HintFragment = { code: string, message: string, fix: { description: string, request: Record<string, unknown> } | null };

export type SnapshotTimesQueryVariables = Exact<{
  cluster: string;
  after?: string | null | undefined;
}>;


export type SnapshotTimesQuery = { cluster: { snapshots: { nodes: Array<{ id: string, takenAt: string }>, pageInfo: { hasNextPage: boolean, endCursor: string | null } } } };

export type SnapshotTimeQueryVariables = Exact<{
  cluster: string;
  id: string;
}>;


export type SnapshotTimeQuery = { snapshot: { takenAt: string } };

export type ShellQueryVariables = Exact<{
  after?: string | null | undefined;
}>;


export type ShellQuery = { viewer: { name: string, grants: Array<{ role: Role, clusters: Array<string> | null }> }, clusters: { nodes: Array<{ name: string, snapshot: { id: string } | null }>, pageInfo: { hasNextPage: boolean, endCursor: string | null } } };

export type NodeSuggestionsQueryVariables = Exact<{
  cluster: string;
  snapshot?: string | null | undefined;
}>;


export type NodeSuggestionsQuery = { nodeRows: Array<{ name: string, pool: string | null, instanceType: string | null }> };

export type WorkloadSuggestionsQueryVariables = Exact<{
  cluster: string;
  snapshot?: string | null | undefined;
}>;


export type WorkloadSuggestionsQuery = { workloadRows: Array<{ kind: string, namespace: string, name: string }> };

export type CapacityFragment = { group: string | null, resource: string, nodes: number | null, allocatable: number | null, requested: number };

export type NodeFragment = { name: string, pool: string | null, zone: string | null, instanceType: string | null, kubeletVersion: string | null, ready: boolean, cordoned: boolean, cpuAllocatable: number, cpuRequested: number, memoryAllocatable: number, memoryRequested: number, podsAllocatable: number, podsRequested: number, podIpsAllocatable: number | null, podIpsRequested: number };

export type OverviewQueryVariables = Exact<{
  cluster: string;
}>;


export type OverviewQuery = { snapshot: { takenAt: string, kubernetesVersion: string | null, counts: { nodes: number, pods: number }, warnings: Array<{ code: string, severity: Severity, subject: string | null, message: string }> } };

export type CapacityQueryVariables = Exact<{
  cluster: string;
  groupBy: string;
  resources?: Array<string> | string | null | undefined;
}>;


export type CapacityQuery = { capacity: { rows: Array<{ group: string | null, resource: string, nodes: number | null, allocatable: number | null, requested: number }> } };

export type HistoryQueryVariables = Exact<{
  cluster: string;
  resources?: Array<string> | string | null | undefined;
}>;


export type HistoryQuery = { history: { rows: Array<{ takenAt: string, resource: string, allocatable: number | null, requested: number }> } };

export type NodesQueryVariables = Exact<{
  cluster: string;
}>;


export type NodesQuery = { nodeRows: Array<{ name: string, pool: string | null, zone: string | null, instanceType: string | null, kubeletVersion: string | null, ready: boolean, cordoned: boolean, cpuAllocatable: number, cpuRequested: number, memoryAllocatable: number, memoryRequested: number, podsAllocatable: number, podsRequested: number, podIpsAllocatable: number | null, podIpsRequested: number }> };

export type FindingsQueryVariables = Exact<{
  cluster: string;
}>;


export type FindingsQuery = { findings: { warnings: Array<{ code: string, severity: Severity, subject: string | null, message: string }>, findings: Array<{ code: string, severity: Severity, subject: string, message: string, fix: { description: string } | null }> } };

export type NodeNamesQueryVariables = Exact<{
  cluster: string;
  snapshot?: string | null | undefined;
}>;


export type NodeNamesQuery = { nodeRows: Array<{ name: string, pool: string | null, zone: string | null, instanceType: string | null, kubeletVersion: string | null, cordoned: boolean }> };

export type TypeOffersQueryVariables = Exact<{
  cluster: string;
  provider: Provider;
  search: string;
}>;


export type TypeOffersQuery = { instanceTypes: { nodes: Array<{ name: string, vcpu: number, memory: number }> } };

export type PlansQueryVariables = Exact<{
  cluster: string;
  after?: string | null | undefined;
}>;


export type PlansQuery = { cluster: { plans: { nodes: Array<{ id: string, question: string, createdAt: string, summary: { subject: string, safety: Safety, headline: string, assumptions: Array<string>, warnings: number } | null, snapshot: { takenAt: string } }>, pageInfo: { hasNextPage: boolean, endCursor: string | null } } } };

export class TypedDocumentString<TResult, TVariables>
  extends String
  implements DocumentTypeDecoration<TResult, TVariables>
{
  __apiType?: NonNullable<DocumentTypeDecoration<TResult, TVariables>['__apiType']>;
  private value: string;
  public __meta__?: Record<string, any> | undefined;

  constructor(value: string, __meta__?: Record<string, any> | undefined) {
    super(value);
    this.value = value;
    this.__meta__ = __meta__;
  }

  override toString(): string & DocumentTypeDecoration<TResult, TVariables> {
    return this.value;
  }
}
export const WarningFragmentDoc = new TypedDocumentString(`fragment Warning on Warning{code severity subject message}`, {"fragmentName":"Warning"}) as unknown as TypedDocumentString<WarningFragment, unknown>;
export const AddedNodeFragmentDoc = new TypedDocumentString(`fragment AddedNode on AddedNode{pool instanceType capacityType zone readyAtSeconds uncertainty}`, {"fragmentName":"AddedNode"}) as unknown as TypedDocumentString<AddedNodeFragment, unknown>;
export const FixFragmentDoc = new TypedDocumentString(`fragment Fix on Fix{description request}`, {"fragmentName":"Fix"}) as unknown as TypedDocumentString<FixFragment, unknown>;
export const HintFragmentDoc = new TypedDocumentString(`fragment Hint on Hint{code message fix{...Fix}}fragment Fix on Fix{description request}`, {"fragmentName":"Hint"}) as unknown as TypedDocumentString<HintFragment, unknown>;
export const CapacityFragmentDoc = new TypedDocumentString(`fragment Capacity on CapacityRow{group resource nodes allocatable requested}`, {"fragmentName":"Capacity"}) as unknown as TypedDocumentString<CapacityFragment, unknown>;
export const NodeFragmentDoc = new TypedDocumentString(`fragment Node on NodeRow{name pool zone instanceType kubeletVersion ready cordoned cpuAllocatable cpuRequested memoryAllocatable memoryRequested podsAllocatable podsRequested podIpsAllocatable podIpsRequested}`, {"fragmentName":"Node"}) as unknown as TypedDocumentString<NodeFragment, unknown>;
export const SnapshotTimesDocument = new TypedDocumentString(`query SnapshotTimes($cluster:String!$after:String){cluster(name:$cluster){snapshots(first:100 after:$after){nodes{id takenAt}pageInfo{hasNextPage endCursor}}}}`) as unknown as TypedDocumentString<SnapshotTimesQuery, SnapshotTimesQueryVariables>;
export const SnapshotTimeDocument = new TypedDocumentString(`query SnapshotTime($cluster:String!$id:String!){snapshot(cluster:$cluster id:$id){takenAt}}`) as unknown as TypedDocumentString<SnapshotTimeQuery, SnapshotTimeQueryVariables>;
export const ShellDocument = new TypedDocumentString(`query Shell($after:String){viewer{name grants{role clusters}}clusters(first:100 after:$after){nodes{name snapshot{id}}pageInfo{hasNextPage endCursor}}}`) as unknown as TypedDocumentString<ShellQuery, ShellQueryVariables>;
export const NodeSuggestionsDocument = new TypedDocumentString(`query NodeSuggestions($cluster:String!$snapshot:String){nodeRows(cluster:$cluster snapshot:$snapshot){name pool instanceType}}`) as unknown as TypedDocumentString<NodeSuggestionsQuery, NodeSuggestionsQueryVariables>;
export const WorkloadSuggestionsDocument = new TypedDocumentString(`query WorkloadSuggestions($cluster:String!$snapshot:String){workloadRows(cluster:$cluster snapshot:$snapshot){kind namespace name}}`) as unknown as TypedDocumentString<WorkloadSuggestionsQuery, WorkloadSuggestionsQueryVariables>;
export const OverviewDocument = new TypedDocumentString(`query Overview($cluster:String!){snapshot(cluster:$cluster){takenAt kubernetesVersion counts{nodes pods}warnings{...Warning}}}fragment Warning on Warning{code severity subject message}`) as unknown as TypedDocumentString<OverviewQuery, OverviewQueryVariables>;
export const CapacityDocument = new TypedDocumentString(`query Capacity($cluster:String!$groupBy:String!$resources:[String!]){capacity(cluster:$cluster groupBy:$groupBy resources:$resources){rows{...Capacity}}}fragment Capacity on CapacityRow{group resource nodes allocatable requested}`) as unknown as TypedDocumentString<CapacityQuery, CapacityQueryVariables>;
export const HistoryDocument = new TypedDocumentString(`query History($cluster:String!$resources:[String!]){history(cluster:$cluster resources:$resources maxPoints:200){rows{takenAt resource allocatable requested}}}`) as unknown as TypedDocumentString<HistoryQuery, HistoryQueryVariables>;
export const NodesDocument = new TypedDocumentString(`query Nodes($cluster:String!){nodeRows(cluster:$cluster){...Node}}fragment Node on NodeRow{name pool zone instanceType kubeletVersion ready cordoned cpuAllocatable cpuRequested memoryAllocatable memoryRequested podsAllocatable podsRequested podIpsAllocatable podIpsRequested}`) as unknown as TypedDocumentString<NodesQuery, NodesQueryVariables>;
export const FindingsDocument = new TypedDocumentString(`query Findings($cluster:String!){findings(cluster:$cluster){warnings{...Warning}findings{code severity subject message fix{description}}}}fragment Warning on Warning{code severity subject message}`) as unknown as TypedDocumentString<FindingsQuery, FindingsQueryVariables>;
export const NodeNamesDocument = new TypedDocumentString(`query NodeNames($cluster:String!$snapshot:String){nodeRows(cluster:$cluster snapshot:$snapshot){name pool zone instanceType kubeletVersion cordoned}}`) as unknown as TypedDocumentString<NodeNamesQuery, NodeNamesQueryVariables>;
export const TypeOffersDocument = new TypedDocumentString(`query TypeOffers($cluster:String!$provider:Provider!$search:String!){instanceTypes(cluster:$cluster provider:$provider search:$search first:50){nodes{name vcpu memory}}}`) as unknown as TypedDocumentString<TypeOffersQuery, TypeOffersQueryVariables>;
export const PlansDocument = new TypedDocumentString(`query Plans($cluster:String!$after:String){cluster(name:$cluster){plans(first:25 after:$after){nodes{id question summary{subject safety headline assumptions warnings}createdAt snapshot{takenAt}}pageInfo{hasNextPage endCursor}}}}`) as unknown as TypedDocumentString<PlansQuery, PlansQueryVariables>;
