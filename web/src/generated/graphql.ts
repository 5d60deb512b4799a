// Written by `npm run schemas` from schema.graphql and web/src/**/*.graphql.
/** Internal type. DO NOT USE DIRECTLY. */
type Exact<T extends { [key: string]: unknown }> = { [K in keyof T]: T[K] };
/** Internal type. DO NOT USE DIRECTLY. */
export type Incremental<T> = T | { [P in keyof T]?: P extends ' $fragmentName' | '__typename' ? T[P] : never };
import type { DocumentTypeDecoration } from '@graphql-typed-document-node/core';
export type AddNodesInput = {
  count?: number | null | undefined;
  instanceType?: string | null | undefined;
  labels?: Record<string, string> | null | undefined;
  like?: string | null | undefined;
  pool?: string | null | undefined;
  taints?: Array<TaintInput> | null | undefined;
};

export type AnnotationChangeInput = {
  node?: string | null | undefined;
  remove?: Array<string> | null | undefined;
  selector?: string | null | undefined;
  set?: Record<string, string> | null | undefined;
  workload?: WorkloadTargetInput | null | undefined;
};

export type ApplyChangeInput = {
  manifest: string;
};

export type AutoscalerKind =
  | 'CLUSTER_AUTOSCALER'
  | 'KARPENTER'
  | 'NONE';

export type AutoscalerSettingsInput = {
  flags?: Array<string> | null | undefined;
  kind?: AutoscalerKind | null | undefined;
  version?: string | null | undefined;
};

export type ChangeInput = {
  addNodes?: AddNodesInput | null | undefined;
  annotate?: AnnotationChangeInput | null | undefined;
  apply?: ApplyChangeInput | null | undefined;
  cordon?: NodeTargetInput | null | undefined;
  deleteWorkload?: DeleteWorkloadChangeInput | null | undefined;
  label?: LabelChangeInput | null | undefined;
  removeNode?: NodeTargetInput | null | undefined;
  scale?: ScaleChangeInput | null | undefined;
  setAutoscaler?: AutoscalerSettingsInput | null | undefined;
  setMaxPods?: MaxPodsChangeInput | null | undefined;
  setPoolBounds?: PoolBoundsChangeInput | null | undefined;
  taint?: TaintChangeInput | null | undefined;
  uncordon?: NodeTargetInput | null | undefined;
};

export type DeleteWorkloadChangeInput = {
  workload: WorkloadTargetInput;
};

export type FigureBasis =
  | 'ESTIMATE'
  | 'FALLBACK'
  | 'NODE'
  | 'PUBLISHED'
  | 'SETTINGS';

export type LabelChangeInput = {
  node?: string | null | undefined;
  remove?: Array<string> | null | undefined;
  selector?: string | null | undefined;
  set?: Record<string, string> | null | undefined;
};

export type MaxPodsChangeInput = {
  maxPods: number;
  node?: string | null | undefined;
  selector?: string | null | undefined;
};

export type NetworkMode =
  | 'CILIUM_OVERLAY'
  | 'FLANNEL'
  | 'GLOBAL_ROUTER'
  | 'KUBENET'
  | 'MIXED'
  | 'NODE_SUBNET'
  | 'OVERLAY'
  | 'POD_SUBNET'
  | 'POD_SUBNET_STATIC'
  | 'PREFIX_DELEGATION'
  | 'TERWAY'
  | 'TERWAY_EXCLUSIVE'
  | 'TERWAY_PREFIX'
  | 'VPC_CNI'
  | 'VPC_CNI_EXCLUSIVE'
  | 'VPC_NATIVE';

export type NodeTargetInput = {
  node?: string | null | undefined;
  selector?: string | null | undefined;
};

export type PatchInput = {
  op: PatchOperation;
  path: string;
  value?: Record<string, unknown> | null | undefined;
  workload: WorkloadTargetInput;
};

export type PatchOperation =
  | 'add'
  | 'remove'
  | 'replace';

export type PoolBoundsChangeInput = {
  maxNodes?: number | null | undefined;
  minNodes?: number | null | undefined;
  pool: string;
};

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

export type RolloutOutcome =
  | 'COMPLETED'
  | 'STUCK';

export type Safety =
  | 'CAUTION'
  | 'DANGER'
  | 'SAFE';

export type ScaleChangeInput = {
  replicas: number;
  workload: WorkloadTargetInput;
};

export type Severity =
  | 'ERROR'
  | 'INFO'
  | 'WARNING';

export type SidecarInput = {
  limits?: Record<string, string> | null | undefined;
  name: string;
  requests?: Record<string, string> | null | undefined;
};

export type SidecarOverrideInput = {
  containers: Array<SidecarInput>;
  namespace?: string | null | undefined;
  workload?: WorkloadTargetInput | null | undefined;
};

export type TaintChangeInput = {
  add?: Array<TaintInput> | null | undefined;
  node?: string | null | undefined;
  remove?: Array<string> | null | undefined;
  selector?: string | null | undefined;
};

export type TaintEffect =
  | 'NoExecute'
  | 'NoSchedule'
  | 'PreferNoSchedule';

export type TaintInput = {
  effect: TaintEffect;
  key: string;
  value?: string | null | undefined;
};

export type TimingInput = {
  podShutdownSeconds?: number | null | undefined;
  podStartupSeconds?: number | null | undefined;
  workloads?: Array<WorkloadTimingInput> | null | undefined;
};

export type Verdict =
  | 'DOES_NOT_FIT'
  | 'FITS'
  | 'FITS_AFTER_SCALE_UP'
  | 'FITS_WITH_PREEMPTION'
  | 'UNKNOWN';

export type WorkloadTargetInput = {
  group?: string | null | undefined;
  kind?: string | null | undefined;
  name: string;
  namespace?: string | null | undefined;
};

export type WorkloadTimingInput = {
  podShutdownSeconds?: number | null | undefined;
  podStartupSeconds?: number | null | undefined;
  workload: WorkloadTargetInput;
};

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

export type ReasonFragment = { plugin: string, message: string, detail: string };

export type NodeVerdictFragment = { name: string, feasible: boolean, placed: number, score: number | null, scores: Array<{ plugin: string, score: number }>, reasons: Array<{ plugin: string, message: string, detail: string }>, furtherReasons: Array<{ plugin: string, message: string, detail: string }>, limitedBy: Array<{ plugin: string, message: string, detail: string }> };

export type WorkloadFitFragment = { kind: string, namespace: string, name: string, requested: number, placed: number, withoutIp: number, message: string | null, autoscalerMessage: string | null, injectedContainers: Array<{ name: string }>, preemptions: Array<{ node: string, victims: Array<string>, violatedBudgets: Array<string> }>, hints: Array<{ code: string, message: string, fix: { description: string, request: Record<string, unknown> } | null }>, rollout: { outcome: RolloutOutcome, durationSeconds: number | null, minReady: number, cause: string | null, fix: { description: string, request: Record<string, unknown> } | null } | null, nodes: Array<{ name: string, feasible: boolean, placed: number, score: number | null, scores: Array<{ plugin: string, score: number }>, reasons: Array<{ plugin: string, message: string, detail: string }>, furtherReasons: Array<{ plugin: string, message: string, detail: string }>, limitedBy: Array<{ plugin: string, message: string, detail: string }> }> };

export type FitResultFragment = { verdict: Verdict, snapshot: { id: string }, nodesAdded: Array<{ pool: string, instanceType: string | null, capacityType: string | null, zone: string | null, readyAtSeconds: number, uncertainty: string | null }>, warnings: Array<{ code: string, severity: Severity, subject: string | null, message: string }>, workloads: Array<{ kind: string, namespace: string, name: string, requested: number, placed: number, withoutIp: number, message: string | null, autoscalerMessage: string | null, injectedContainers: Array<{ name: string }>, preemptions: Array<{ node: string, victims: Array<string>, violatedBudgets: Array<string> }>, hints: Array<{ code: string, message: string, fix: { description: string, request: Record<string, unknown> } | null }>, rollout: { outcome: RolloutOutcome, durationSeconds: number | null, minReady: number, cause: string | null, fix: { description: string, request: Record<string, unknown> } | null } | null, nodes: Array<{ name: string, feasible: boolean, placed: number, score: number | null, scores: Array<{ plugin: string, score: number }>, reasons: Array<{ plugin: string, message: string, detail: string }>, furtherReasons: Array<{ plugin: string, message: string, detail: string }>, limitedBy: Array<{ plugin: string, message: string, detail: string }> }> }> };

export type FitQueryVariables = Exact<{
  autoscale?: boolean | null | undefined;
  changes?: Array<ChangeInput> | ChangeInput | null | undefined;
  cluster: string;
  kubernetesVersion?: string | null | undefined;
  manifest: string;
  maxSnapshotAgeSeconds?: number | null | undefined;
  namespace?: string | null | undefined;
  patches?: Array<PatchInput> | PatchInput | null | undefined;
  preemption?: boolean | null | undefined;
  regressionsOnly?: boolean | null | undefined;
  replicas?: number | null | undefined;
  restart?: boolean | null | undefined;
  settings?: Record<string, unknown> | null | undefined;
  sidecars?: Array<SidecarOverrideInput> | SidecarOverrideInput | null | undefined;
  snapshot?: string | null | undefined;
  timing?: TimingInput | null | undefined;
  verdicts?: boolean | null | undefined;
}>;


export type FitQuery = { fit: { verdict: Verdict, snapshot: { id: string }, nodesAdded: Array<{ pool: string, instanceType: string | null, capacityType: string | null, zone: string | null, readyAtSeconds: number, uncertainty: string | null }>, warnings: Array<{ code: string, severity: Severity, subject: string | null, message: string }>, workloads: Array<{ kind: string, namespace: string, name: string, requested: number, placed: number, withoutIp: number, message: string | null, autoscalerMessage: string | null, injectedContainers: Array<{ name: string }>, preemptions: Array<{ node: string, victims: Array<string>, violatedBudgets: Array<string> }>, hints: Array<{ code: string, message: string, fix: { description: string, request: Record<string, unknown> } | null }>, rollout: { outcome: RolloutOutcome, durationSeconds: number | null, minReady: number, cause: string | null, fix: { description: string, request: Record<string, unknown> } | null } | null, nodes: Array<{ name: string, feasible: boolean, placed: number, score: number | null, scores: Array<{ plugin: string, score: number }>, reasons: Array<{ plugin: string, message: string, detail: string }>, furtherReasons: Array<{ plugin: string, message: string, detail: string }>, limitedBy: Array<{ plugin: string, message: string, detail: string }> }> }> } };

export type SaveFitMutationVariables = Exact<{
  autoscale?: boolean | null | undefined;
  changes?: Array<ChangeInput> | ChangeInput | null | undefined;
  cluster: string;
  kubernetesVersion?: string | null | undefined;
  manifest: string;
  maxSnapshotAgeSeconds?: number | null | undefined;
  namespace?: string | null | undefined;
  patches?: Array<PatchInput> | PatchInput | null | undefined;
  preemption?: boolean | null | undefined;
  regressionsOnly?: boolean | null | undefined;
  replicas?: number | null | undefined;
  restart?: boolean | null | undefined;
  settings?: Record<string, unknown> | null | undefined;
  sidecars?: Array<SidecarOverrideInput> | SidecarOverrideInput | null | undefined;
  snapshot?: string | null | undefined;
  timing?: TimingInput | null | undefined;
  verdicts?: boolean | null | undefined;
}>;


export type SaveFitMutation = { saveFit: { planId: string | null } };

export type MaxPodsQueryVariables = Exact<{
  cluster?: string | null | undefined;
  containerCidr?: string | null | undefined;
  customNetworking?: boolean | null | undefined;
  enis?: number | null | undefined;
  instanceType?: string | null | undefined;
  ipsPerEni?: number | null | undefined;
  kubernetesVersion?: string | null | undefined;
  maxPods?: number | null | undefined;
  networkMode?: NetworkMode | null | undefined;
  nodeCidr?: string | null | undefined;
  nodePodLimit?: number | null | undefined;
  provider: Provider;
  serviceLimit?: number | null | undefined;
  singleEni?: boolean | null | undefined;
  staticIp?: boolean | null | undefined;
  vcpu?: number | null | undefined;
}>;


export type MaxPodsQuery = { maxPods: { maxPods: number, podIps: number, eniIps: number | null, maxNodes: number | null, fallback: boolean, figures: Array<{ name: string, value: number, arithmetic: string, basis: FigureBasis, source: string }> } };

export type InstanceTypesQueryVariables = Exact<{
  search?: string | null | undefined;
}>;


export type InstanceTypesQuery = { instanceTypes: { nodes: Array<{ name: string, vcpu: number, memory: number }> } };

export type TypeOffersQueryVariables = Exact<{
  cluster: string;
  provider: Provider;
  search: string;
}>;


export type TypeOffersQuery = { instanceTypes: { nodes: Array<{ name: string, vcpu: number, memory: number, hourlyPrice: number | null }> } };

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
export const CapacityFragmentDoc = new TypedDocumentString(`fragment Capacity on CapacityRow{group resource nodes allocatable requested}`, {"fragmentName":"Capacity"}) as unknown as TypedDocumentString<CapacityFragment, unknown>;
export const NodeFragmentDoc = new TypedDocumentString(`fragment Node on NodeRow{name pool zone instanceType kubeletVersion ready cordoned cpuAllocatable cpuRequested memoryAllocatable memoryRequested podsAllocatable podsRequested podIpsAllocatable podIpsRequested}`, {"fragmentName":"Node"}) as unknown as TypedDocumentString<NodeFragment, unknown>;
export const AddedNodeFragmentDoc = new TypedDocumentString(`fragment AddedNode on AddedNode{pool instanceType capacityType zone readyAtSeconds uncertainty}`, {"fragmentName":"AddedNode"}) as unknown as TypedDocumentString<AddedNodeFragment, unknown>;
export const WarningFragmentDoc = new TypedDocumentString(`fragment Warning on Warning{code severity subject message}`, {"fragmentName":"Warning"}) as unknown as TypedDocumentString<WarningFragment, unknown>;
export const FixFragmentDoc = new TypedDocumentString(`fragment Fix on Fix{description request}`, {"fragmentName":"Fix"}) as unknown as TypedDocumentString<FixFragment, unknown>;
export const HintFragmentDoc = new TypedDocumentString(`fragment Hint on Hint{code message fix{...Fix}}fragment Fix on Fix{description request}`, {"fragmentName":"Hint"}) as unknown as TypedDocumentString<HintFragment, unknown>;
export const ReasonFragmentDoc = new TypedDocumentString(`fragment Reason on Reason{plugin message detail}`, {"fragmentName":"Reason"}) as unknown as TypedDocumentString<ReasonFragment, unknown>;
export const NodeVerdictFragmentDoc = new TypedDocumentString(`fragment NodeVerdict on NodeVerdict{name feasible placed score scores{plugin score}reasons{...Reason}furtherReasons{...Reason}limitedBy{...Reason}}fragment Reason on Reason{plugin message detail}`, {"fragmentName":"NodeVerdict"}) as unknown as TypedDocumentString<NodeVerdictFragment, unknown>;
export const WorkloadFitFragmentDoc = new TypedDocumentString(`fragment WorkloadFit on WorkloadFit{kind namespace name requested placed withoutIp message autoscalerMessage injectedContainers{name}preemptions{node victims violatedBudgets}hints{...Hint}rollout{outcome durationSeconds minReady cause fix{...Fix}}nodes{...NodeVerdict}}fragment Fix on Fix{description request}fragment Hint on Hint{code message fix{...Fix}}fragment Reason on Reason{plugin message detail}fragment NodeVerdict on NodeVerdict{name feasible placed score scores{plugin score}reasons{...Reason}furtherReasons{...Reason}limitedBy{...Reason}}`, {"fragmentName":"WorkloadFit"}) as unknown as TypedDocumentString<WorkloadFitFragment, unknown>;
export const FitResultFragmentDoc = new TypedDocumentString(`fragment FitResult on FitAnswer{verdict snapshot{id}nodesAdded{...AddedNode}warnings{...Warning}workloads{...WorkloadFit}}fragment Warning on Warning{code severity subject message}fragment AddedNode on AddedNode{pool instanceType capacityType zone readyAtSeconds uncertainty}fragment Fix on Fix{description request}fragment Hint on Hint{code message fix{...Fix}}fragment Reason on Reason{plugin message detail}fragment NodeVerdict on NodeVerdict{name feasible placed score scores{plugin score}reasons{...Reason}furtherReasons{...Reason}limitedBy{...Reason}}fragment WorkloadFit on WorkloadFit{kind namespace name requested placed withoutIp message autoscalerMessage injectedContainers{name}preemptions{node victims violatedBudgets}hints{...Hint}rollout{outcome durationSeconds minReady cause fix{...Fix}}nodes{...NodeVerdict}}`, {"fragmentName":"FitResult"}) as unknown as TypedDocumentString<FitResultFragment, unknown>;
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
export const FitDocument = new TypedDocumentString(`query Fit($autoscale:Boolean$changes:[ChangeInput!]$cluster:String!$kubernetesVersion:String$manifest:String!$maxSnapshotAgeSeconds:Float$namespace:String$patches:[PatchInput!]$preemption:Boolean$regressionsOnly:Boolean$replicas:Int$restart:Boolean$settings:JSON$sidecars:[SidecarOverrideInput!]$snapshot:String$timing:TimingInput$verdicts:Boolean){fit(autoscale:$autoscale changes:$changes cluster:$cluster kubernetesVersion:$kubernetesVersion manifest:$manifest maxSnapshotAgeSeconds:$maxSnapshotAgeSeconds namespace:$namespace patches:$patches preemption:$preemption regressionsOnly:$regressionsOnly replicas:$replicas restart:$restart settings:$settings sidecars:$sidecars snapshot:$snapshot timing:$timing verdicts:$verdicts){...FitResult}}fragment Warning on Warning{code severity subject message}fragment AddedNode on AddedNode{pool instanceType capacityType zone readyAtSeconds uncertainty}fragment Fix on Fix{description request}fragment Hint on Hint{code message fix{...Fix}}fragment Reason on Reason{plugin message detail}fragment NodeVerdict on NodeVerdict{name feasible placed score scores{plugin score}reasons{...Reason}furtherReasons{...Reason}limitedBy{...Reason}}fragment WorkloadFit on WorkloadFit{kind namespace name requested placed withoutIp message autoscalerMessage injectedContainers{name}preemptions{node victims violatedBudgets}hints{...Hint}rollout{outcome durationSeconds minReady cause fix{...Fix}}nodes{...NodeVerdict}}fragment FitResult on FitAnswer{verdict snapshot{id}nodesAdded{...AddedNode}warnings{...Warning}workloads{...WorkloadFit}}`) as unknown as TypedDocumentString<FitQuery, FitQueryVariables>;
export const SaveFitDocument = new TypedDocumentString(`mutation SaveFit($autoscale:Boolean$changes:[ChangeInput!]$cluster:String!$kubernetesVersion:String$manifest:String!$maxSnapshotAgeSeconds:Float$namespace:String$patches:[PatchInput!]$preemption:Boolean$regressionsOnly:Boolean$replicas:Int$restart:Boolean$settings:JSON$sidecars:[SidecarOverrideInput!]$snapshot:String$timing:TimingInput$verdicts:Boolean){saveFit(autoscale:$autoscale changes:$changes cluster:$cluster kubernetesVersion:$kubernetesVersion manifest:$manifest maxSnapshotAgeSeconds:$maxSnapshotAgeSeconds namespace:$namespace patches:$patches preemption:$preemption regressionsOnly:$regressionsOnly replicas:$replicas restart:$restart settings:$settings sidecars:$sidecars snapshot:$snapshot timing:$timing verdicts:$verdicts){planId}}`) as unknown as TypedDocumentString<SaveFitMutation, SaveFitMutationVariables>;
export const MaxPodsDocument = new TypedDocumentString(`query MaxPods($cluster:String$containerCidr:String$customNetworking:Boolean$enis:Int$instanceType:String$ipsPerEni:Int$kubernetesVersion:String$maxPods:Int$networkMode:NetworkMode$nodeCidr:String$nodePodLimit:Int$provider:Provider!$serviceLimit:Int$singleEni:Boolean$staticIp:Boolean$vcpu:Int){maxPods(cluster:$cluster containerCidr:$containerCidr customNetworking:$customNetworking enis:$enis instanceType:$instanceType ipsPerEni:$ipsPerEni kubernetesVersion:$kubernetesVersion maxPods:$maxPods networkMode:$networkMode nodeCidr:$nodeCidr nodePodLimit:$nodePodLimit provider:$provider serviceLimit:$serviceLimit singleEni:$singleEni staticIp:$staticIp vcpu:$vcpu){maxPods podIps eniIps maxNodes fallback figures{name value arithmetic basis source}}}`) as unknown as TypedDocumentString<MaxPodsQuery, MaxPodsQueryVariables>;
export const InstanceTypesDocument = new TypedDocumentString(`query InstanceTypes($search:String){instanceTypes(provider:TKE search:$search first:50){nodes{name vcpu memory}}}`) as unknown as TypedDocumentString<InstanceTypesQuery, InstanceTypesQueryVariables>;
export const TypeOffersDocument = new TypedDocumentString(`query TypeOffers($cluster:String!$provider:Provider!$search:String!){instanceTypes(cluster:$cluster provider:$provider search:$search first:50){nodes{name vcpu memory hourlyPrice}}}`) as unknown as TypedDocumentString<TypeOffersQuery, TypeOffersQueryVariables>;
export const PlansDocument = new TypedDocumentString(`query Plans($cluster:String!$after:String){cluster(name:$cluster){plans(first:25 after:$after){nodes{id question summary{subject safety headline assumptions warnings}createdAt snapshot{takenAt}}pageInfo{hasNextPage endCursor}}}}`) as unknown as TypedDocumentString<PlansQuery, PlansQueryVariables>;
