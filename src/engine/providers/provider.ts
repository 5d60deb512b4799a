import type { Figure, InstanceType, NetworkMode, ProviderName } from '../contract/providers.js';
import type { ClusterSettings } from '../contract/settings.js';
import type { NodeObject, ResourceList } from '../kubernetes/index.js';
import type { PodNetwork } from '../model/pod-network.js';

/** A managed Kubernetes service. A new one is a folder that exports this, and a line in `registry.ts`. */
export interface Provider {
  readonly name: ProviderName;
  readonly modes: readonly NetworkMode[];
  /** Labels whose value is a node's pool, the most telling first. */
  readonly poolLabels: readonly string[];
  /** Labels that name one machine, which a copy of a node must not have. */
  readonly identityLabels: readonly string[];
  instanceTypes(): ReadonlyMap<string, InstanceType>;
  /** What can be said of a type that the table lacks; null where the provider has no rule for that. */
  guessType(name: string): InstanceType | null;
  owns(node: NodeObject): boolean;
  isServerless(node: NodeObject): boolean;
  /** The rules for one cluster, from those of its nodes that are the provider's machines. There may be none. */
  rulesFor(nodes: readonly NodeObject[], settings: ClusterSettings): ProviderRules;
}

export interface ProviderRules extends Omit<PodNetwork, 'podIps' | 'isFallback'> {
  readonly mode: NetworkMode;
  /** Null where the node shows too little to be sure of a limit. */
  podIpsOf(node: NodeObject): Figure | null;
  /** The limits of a new node, or why they cannot be known. */
  podLimits(type: InstanceType | null): PodLimits | UnknownLimits;
  reservations(type: InstanceType, maxPods: number): Reservations;
  /** What marks a new node as the provider's, and tells its network. */
  traits(type: InstanceType): NodeTraits;
  /** How many nodes the cluster's address ranges allow beside its present ones; null where nothing bounds that. */
  additionalNodes(): Figure | null;
}

export interface PodLimits {
  readonly maxPods: Figure;
  readonly podIps: Figure;
  /** Addresses of a second network, which pods have to ask for. */
  readonly eniIps?: Figure;
}

export interface UnknownLimits {
  readonly unknown: string;
}

export interface Reservations {
  /** In bytes. What the kernel sees is less than what is sold. */
  readonly memoryCapacity: Figure;
  /** In cores. */
  readonly reservedCpu: Figure;
  /** In bytes, with the eviction threshold. */
  readonly reservedMemory: Figure;
}

export interface NodeTraits {
  readonly providerID: string;
  readonly podCIDR?: string;
  readonly resources: ResourceList;
}
