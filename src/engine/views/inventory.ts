import { addressesWanted, apiAmount, byResource, rounded, unitOf, Usage } from './usage.js';
import type { NodeView, PodView, WorkloadView } from '../contract/inventory.js';
import type { Labels } from '../kubernetes/index.js';
import type { Cluster } from '../model/cluster.js';
import { countOf } from '../base/collections.js';
import { NO_LABELS } from '../kubernetes/labels.js';
import type { ClusterNode } from '../model/node.js';
import type { Pod } from '../model/pod.js';
import { boundsOf } from '../model/replica-bounds.js';
import type { Workload } from '../model/workload.js';
import { instanceTypeOf, isServerless, poolOf, zoneOf } from '../providers/index.js';
import { isReady, nodeNameOf, wantedBy } from './facts.js';

/** A function for each field, so that one that nobody asks for is never worked out. */
export type Viewer<Item, View> = { readonly [Field in keyof View]: (item: Item, cluster: Cluster) => View[Field] };

const onNode =
  (resource: string, side: 'allocatable' | 'requested') =>
  (node: ClusterNode, { nodes }: Cluster): number =>
    apiAmount(resource, nodes.resources.get(resource)[side].at(node));

export const NODE_VIEWER: Viewer<ClusterNode, NodeView> = {
  name: ({ name }) => name,
  pool: ({ object }, { settings }) => (isServerless(object) ? null : poolOf(object, settings)),
  zone: ({ object }) => zoneOf(object),
  instanceType: ({ object }) => instanceTypeOf(object),
  kubeletVersion: ({ object }) => object.status?.nodeInfo?.kubeletVersion ?? null,
  createdAt: ({ object }) => object.metadata.creationTimestamp ?? null,
  ready: isReady,
  cordoned: ({ cordoned }) => cordoned,
  serverless: ({ object }) => isServerless(object),
  cpuAllocatable: onNode('cpu', 'allocatable'),
  cpuRequested: onNode('cpu', 'requested'),
  memoryAllocatable: onNode('memory', 'allocatable'),
  memoryRequested: onNode('memory', 'requested'),
  podsAllocatable: onNode('pods', 'allocatable'),
  podsRequested: ({ pods }) => pods.length,
  podIpsAllocatable: ({ podIps }) => podIps,
  podIpsAssumed: ({ object }, { network }) => network.isFallback(object),
  podIpsRequested: addressesWanted,
  labels: ({ labels }) => labels,
  taints: ({ taints }) => taints.map(({ key, value = '', effect }) => ({ key, value, effect })),
  resources: (node, cluster) =>
    Usage.ofNodes(cluster, [node]).amounts.map((amount) => ({
      ...amount,
      unit: unitOf(amount.resource),
      free: rounded(amount.resource, amount.allocatable - amount.requested),
    })),
};

export const POD_VIEWER: Viewer<Pod, PodView> = {
  namespace: ({ shape }) => shape.namespace,
  name: ({ name }) => name,
  createdAt: ({ createdAt }) => (createdAt === 0 ? null : new Date(createdAt).toISOString()),
  phase: ({ phase }) => phase,
  ready: ({ ready }) => ready,
  terminating: ({ terminating }) => terminating,
  withoutIp: ({ withoutIp }) => withoutIp,
  restarts: ({ restarts }) => restarts,
  priority: ({ shape }) => shape.priority,
  message: ({ notes }) => notes?.schedulerMessage ?? notes?.waitingReason ?? null,
  nodeName: nodeNameOf,
  workloadRef: ({ workload }) => workload.ref,
  cpuRequested: ({ shape }) => apiAmount('cpu', shape.request('cpu')),
  memoryRequested: ({ shape }) => apiAmount('memory', shape.request('memory')),
  requests: ({ shape }) =>
    shape.demands
      .map(({ name, amount }) => ({ resource: name, unit: unitOf(name), requested: apiAmount(name, amount) }))
      .sort(byResource),
  images: ({ shape }) => shape.spec.containers.flatMap(({ image }) => image ?? []),
  labels: ({ shape }) => shape.labels,
};

const held =
  (resource: string) =>
  ({ pods }: Workload): number =>
    apiAmount(
      resource,
      pods.reduce((sum, pod) => sum + (pod.bound && !pod.finished ? pod.shape.request(resource) : 0), 0),
    );

/** A pod that has no controller is its own workload. */
function labelsOf({ object, current, pods }: Workload): Labels {
  return (current?.type.replacesPods === false ? pods[0]?.shape.labels : object?.metadata.labels) ?? NO_LABELS;
}

export const WORKLOAD_VIEWER: Viewer<Workload, WorkloadView> = {
  group: ({ ref }) => ref.group,
  kind: ({ ref }) => ref.kind,
  namespace: ({ ref }) => ref.namespace,
  name: ({ ref }) => ref.name,
  createdAt: ({ object }) => object?.metadata.creationTimestamp ?? null,
  replicas: wantedBy,
  currentReplicas: ({ pods }) => countOf(pods, (pod) => pod.active),
  readyReplicas: ({ pods }) => countOf(pods, (pod) => pod.healthy),
  pendingReplicas: ({ pods }) => countOf(pods, (pod) => pod.active && !pod.bound),
  autoscaler({ ref }, cluster) {
    const bounds = boundsOf(cluster, ref);
    return bounds && `${bounds.kind}/${bounds.name}`;
  },
  minReplicas: ({ ref }, cluster) => boundsOf(cluster, ref)?.minimum ?? null,
  maxReplicas: ({ ref }, cluster) => boundsOf(cluster, ref)?.maximum ?? null,
  cpuRequested: held('cpu'),
  memoryRequested: held('memory'),
  labels: labelsOf,
};
