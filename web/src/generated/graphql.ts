// Written by `npm run schemas` from schema.graphql and web/src/**/*.graphql.
/** Internal type. DO NOT USE DIRECTLY. */
type Exact<T extends { [key: string]: unknown }> = { [K in keyof T]: T[K] };
/** Internal type. DO NOT USE DIRECTLY. */
export type Incremental<T> = T | { [P in keyof T]?: P extends ' $fragmentName' | '__typename' ? T[P] : never };
import type { DocumentTypeDecoration } from '@graphql-typed-document-node/core';
export type CostPart =
  | 'IDLE'
  | 'REQUESTED';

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

export type NodeFragment = { name: string, pool: string | null, zone: string | null, instanceType: string | null, kubeletVersion: string | null, ready: boolean, cordoned: boolean, serverless: boolean, cpuAllocatable: number, cpuRequested: number, memoryAllocatable: number, memoryRequested: number, podsAllocatable: number, podsRequested: number, podIpsAllocatable: number | null, podIpsAssumed: boolean, podIpsRequested: number };

export type OverviewQueryVariables = Exact<{
  cluster: string;
  snapshot?: string | null | undefined;
}>;


export type OverviewQuery = { snapshot: { id: string, takenAt: string, kubernetesVersion: string | null, warnings: Array<{ code: string, severity: Severity, subject: string | null, message: string }> } };

export type NodesQueryVariables = Exact<{
  cluster: string;
  snapshot?: string | null | undefined;
}>;


export type NodesQuery = { nodeRows: Array<{ name: string, pool: string | null, zone: string | null, instanceType: string | null, kubeletVersion: string | null, ready: boolean, cordoned: boolean, serverless: boolean, cpuAllocatable: number, cpuRequested: number, memoryAllocatable: number, memoryRequested: number, podsAllocatable: number, podsRequested: number, podIpsAllocatable: number | null, podIpsAssumed: boolean, podIpsRequested: number }> };

export type CostHistoryQueryVariables = Exact<{
  cluster: string;
  groupBy: string;
}>;


export type CostHistoryQuery = { costHistory: { warnings: Array<{ code: string, severity: Severity, subject: string | null, message: string }>, rows: Array<{ takenAt: string, group: string | null, part: CostPart, monthlyCost: number | null, currency: string | null }> } };

export type NodeNamesQueryVariables = Exact<{
  cluster: string;
  snapshot?: string | null | undefined;
}>;


export type NodeNamesQuery = { nodeRows: Array<{ name: string, pool: string | null, zone: string | null, instanceType: string | null, kubeletVersion: string | null, cordoned: boolean }> };

export type MemberFragment = { cluster: string, labels: Record<string, string>, takenAt: string | null, errorMessage: string | null, kubernetesVersion: string | null, nodes: number | null, pendingPods: number | null, tightestResource: string | null, tightestShare: number | null, checkedSnapshotAt: string | null, undrainableNodes: number | null, unrecoverableNodes: number | null, errorFindings: number | null, warningFindings: number | null, agreement: number | null, monthlyCost: number | null, currency: string | null, unpricedNodes: number | null };

export type FleetQueryVariables = Exact<{
  selector?: string | null | undefined;
}>;


export type FleetQuery = { fleet: { rows: Array<{ cluster: string, labels: Record<string, string>, takenAt: string | null, errorMessage: string | null, kubernetesVersion: string | null, nodes: number | null, pendingPods: number | null, tightestResource: string | null, tightestShare: number | null, checkedSnapshotAt: string | null, undrainableNodes: number | null, unrecoverableNodes: number | null, errorFindings: number | null, warningFindings: number | null, agreement: number | null, monthlyCost: number | null, currency: string | null, unpricedNodes: number | null }> } };

export type MemberFitFragment = { cluster: string, takenAt: string | null, errorMessage: string | null, passed: boolean, headline: string | null, safety: Safety | null, requested: number | null, placed: number | null, nodesAdded: number | null, monthlyCost: number | null, currency: string | null, message: string | null, warnings: Array<{ code: string, severity: Severity, subject: string | null, message: string }> };

export type FleetFitQueryVariables = Exact<{
  manifest: string;
  namespace?: string | null | undefined;
  selector?: string | null | undefined;
  allowPreemption?: boolean | null | undefined;
}>;


export type FleetFitQuery = { fleetFit: { rows: Array<{ cluster: string, takenAt: string | null, errorMessage: string | null, passed: boolean, headline: string | null, safety: Safety | null, requested: number | null, placed: number | null, nodesAdded: number | null, monthlyCost: number | null, currency: string | null, message: string | null, warnings: Array<{ code: string, severity: Severity, subject: string | null, message: string }> }> } };

export type HistoryQueryVariables = Exact<{
  cluster: string;
  resources?: Array<string> | string | null | undefined;
}>;


export type HistoryQuery = { history: { rows: Array<{ takenAt: string, resource: string, nodes: number | null, allocatable: number | null, requested: number }> } };

export type UploadFragment = { id: string, takenAt: string, counts: { nodes: number, pods: number }, warnings: Array<{ code: string, severity: Severity, subject: string | null, message: string }> };

export type UploadsQueryVariables = Exact<{
  cluster: string;
  after?: string | null | undefined;
}>;


export type UploadsQuery = { cluster: { snapshots: { totalCount: number, nodes: Array<{ id: string, takenAt: string, counts: { nodes: number, pods: number }, warnings: Array<{ code: string, severity: Severity, subject: string | null, message: string }> }>, pageInfo: { hasNextPage: boolean, endCursor: string | null } } } };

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
export const NodeFragmentDoc = new TypedDocumentString(`fragment Node on NodeRow{name pool zone instanceType kubeletVersion ready cordoned serverless cpuAllocatable cpuRequested memoryAllocatable memoryRequested podsAllocatable podsRequested podIpsAllocatable podIpsAssumed podIpsRequested}`, {"fragmentName":"Node"}) as unknown as TypedDocumentString<NodeFragment, unknown>;
export const MemberFragmentDoc = new TypedDocumentString(`fragment Member on FleetRow{cluster labels takenAt errorMessage kubernetesVersion nodes pendingPods tightestResource tightestShare checkedSnapshotAt undrainableNodes unrecoverableNodes errorFindings warningFindings agreement monthlyCost currency unpricedNodes}`, {"fragmentName":"Member"}) as unknown as TypedDocumentString<MemberFragment, unknown>;
export const MemberFitFragmentDoc = new TypedDocumentString(`fragment MemberFit on FleetFitRow{cluster takenAt errorMessage passed headline safety requested placed nodesAdded monthlyCost currency message warnings{code severity subject message}}`, {"fragmentName":"MemberFit"}) as unknown as TypedDocumentString<MemberFitFragment, unknown>;
export const UploadFragmentDoc = new TypedDocumentString(`fragment Upload on Snapshot{id takenAt counts{nodes pods}warnings{code severity subject message}}`, {"fragmentName":"Upload"}) as unknown as TypedDocumentString<UploadFragment, unknown>;
export const SnapshotTimesDocument = new TypedDocumentString(`query SnapshotTimes($cluster:String!$after:String){cluster(name:$cluster){snapshots(first:100 after:$after){nodes{id takenAt}pageInfo{hasNextPage endCursor}}}}`) as unknown as TypedDocumentString<SnapshotTimesQuery, SnapshotTimesQueryVariables>;
export const SnapshotTimeDocument = new TypedDocumentString(`query SnapshotTime($cluster:String!$id:String!){snapshot(cluster:$cluster id:$id){takenAt}}`) as unknown as TypedDocumentString<SnapshotTimeQuery, SnapshotTimeQueryVariables>;
export const ShellDocument = new TypedDocumentString(`query Shell($after:String){viewer{name grants{role clusters}}clusters(first:100 after:$after){nodes{name snapshot{id}}pageInfo{hasNextPage endCursor}}}`) as unknown as TypedDocumentString<ShellQuery, ShellQueryVariables>;
export const NodeSuggestionsDocument = new TypedDocumentString(`query NodeSuggestions($cluster:String!$snapshot:String){nodeRows(cluster:$cluster snapshot:$snapshot){name pool instanceType}}`) as unknown as TypedDocumentString<NodeSuggestionsQuery, NodeSuggestionsQueryVariables>;
export const WorkloadSuggestionsDocument = new TypedDocumentString(`query WorkloadSuggestions($cluster:String!$snapshot:String){workloadRows(cluster:$cluster snapshot:$snapshot){kind namespace name}}`) as unknown as TypedDocumentString<WorkloadSuggestionsQuery, WorkloadSuggestionsQueryVariables>;
export const OverviewDocument = new TypedDocumentString(`query Overview($cluster:String!$snapshot:String){snapshot(cluster:$cluster id:$snapshot){id takenAt kubernetesVersion warnings{code severity subject message}}}`) as unknown as TypedDocumentString<OverviewQuery, OverviewQueryVariables>;
export const NodesDocument = new TypedDocumentString(`query Nodes($cluster:String!$snapshot:String){nodeRows(cluster:$cluster snapshot:$snapshot){...Node}}fragment Node on NodeRow{name pool zone instanceType kubeletVersion ready cordoned serverless cpuAllocatable cpuRequested memoryAllocatable memoryRequested podsAllocatable podsRequested podIpsAllocatable podIpsAssumed podIpsRequested}`) as unknown as TypedDocumentString<NodesQuery, NodesQueryVariables>;
export const CostHistoryDocument = new TypedDocumentString(`query CostHistory($cluster:String!$groupBy:String!){costHistory(cluster:$cluster groupBy:$groupBy maxPoints:100){warnings{code severity subject message}rows{takenAt group part monthlyCost currency}}}`) as unknown as TypedDocumentString<CostHistoryQuery, CostHistoryQueryVariables>;
export const NodeNamesDocument = new TypedDocumentString(`query NodeNames($cluster:String!$snapshot:String){nodeRows(cluster:$cluster snapshot:$snapshot){name pool zone instanceType kubeletVersion cordoned}}`) as unknown as TypedDocumentString<NodeNamesQuery, NodeNamesQueryVariables>;
export const FleetDocument = new TypedDocumentString(`query Fleet($selector:String){fleet(selector:$selector){rows{...Member}}}fragment Member on FleetRow{cluster labels takenAt errorMessage kubernetesVersion nodes pendingPods tightestResource tightestShare checkedSnapshotAt undrainableNodes unrecoverableNodes errorFindings warningFindings agreement monthlyCost currency unpricedNodes}`) as unknown as TypedDocumentString<FleetQuery, FleetQueryVariables>;
export const FleetFitDocument = new TypedDocumentString(`query FleetFit($manifest:String!$namespace:String$selector:String$allowPreemption:Boolean){fleetFit(manifest:$manifest namespace:$namespace selector:$selector allowPreemption:$allowPreemption){rows{...MemberFit}}}fragment MemberFit on FleetFitRow{cluster takenAt errorMessage passed headline safety requested placed nodesAdded monthlyCost currency message warnings{code severity subject message}}`) as unknown as TypedDocumentString<FleetFitQuery, FleetFitQueryVariables>;
export const HistoryDocument = new TypedDocumentString(`query History($cluster:String!$resources:[String!]){history(cluster:$cluster resources:$resources maxPoints:200){rows{takenAt resource nodes allocatable requested}}}`) as unknown as TypedDocumentString<HistoryQuery, HistoryQueryVariables>;
export const UploadsDocument = new TypedDocumentString(`query Uploads($cluster:String!$after:String){cluster(name:$cluster){snapshots(first:100 after:$after){totalCount nodes{...Upload}pageInfo{hasNextPage endCursor}}}}fragment Upload on Snapshot{id takenAt counts{nodes pods}warnings{code severity subject message}}`) as unknown as TypedDocumentString<UploadsQuery, UploadsQueryVariables>;
export const TypeOffersDocument = new TypedDocumentString(`query TypeOffers($cluster:String!$provider:Provider!$search:String!){instanceTypes(cluster:$cluster provider:$provider search:$search first:50){nodes{name vcpu memory}}}`) as unknown as TypedDocumentString<TypeOffersQuery, TypeOffersQueryVariables>;
export const PlansDocument = new TypedDocumentString(`query Plans($cluster:String!$after:String){cluster(name:$cluster){plans(first:25 after:$after){nodes{id question summary{subject safety headline assumptions warnings}createdAt snapshot{takenAt}}pageInfo{hasNextPage endCursor}}}}`) as unknown as TypedDocumentString<PlansQuery, PlansQueryVariables>;
