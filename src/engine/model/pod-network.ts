import type { NodeObject, PodTemplate, ResourceList, Labels } from '../kubernetes/index.js';

/** How a cluster's pods get their addresses: the limit that the scheduler does not check. */
export interface PodNetwork {
  /** How many pods of the default network the node can give an address; null where no limit is known. */
  podIps(node: NodeObject): number | null;
  /** Whether that number is the provider's default, for want of a figure for the node's type. */
  isFallback(node: NodeObject): boolean;
  /** Whether the pod takes one of those addresses. */
  takesPodIp(pod: PodTemplate): boolean;
  /** Extended resources that the provider's webhook adds to a new pod's first container. */
  injectedRequests(pod: PodTemplate, namespaceLabels: Labels): ResourceList;
  /** The allocatable resources to plan against, which for ENI addresses is their capacity. */
  allocatable(node: NodeObject): ResourceList;
}
