import type { CapacityType } from '../contract/prices.js';
import type { Figure, InstanceType, NetworkMode, ProviderName } from '../contract/providers.js';
import type { ClusterSettings } from '../contract/settings.js';
import type { PublishedType, TypeTables } from '../inputs.js';
import type { Labels, NodeObject, ResourceList } from '../kubernetes/index.js';
import type { ObjectStore } from '../model/object-store.js';
import type { PodNetwork } from '../model/pod-network.js';
import type { PodShape } from '../model/pod-shape.js';

/** What providers work from, beside nodes. A `Cluster` is one. */
export interface ProviderContext {
  readonly settings: ClusterSettings;
  readonly tables: TypeTables;
}

/** A managed Kubernetes service. A new one is a folder that exports this, and a line in `registry.ts`. */
export interface Provider {
  readonly name: ProviderName;
  readonly modes: readonly NetworkMode[];
  readonly marks: NodeMarks;
  readonly scalingGroups?: ScalingGroupRules;
  owns(node: NodeObject): boolean;
  isServerless?(labels: Labels): boolean;
  readonly podMachines?: PodMachines;
  familyOf(typeName: string): string;
  /** The labels that follow from a type, beside its name and architecture. */
  labelsOf?(type: InstanceType, cells: PublishedType['cells']): Labels;
  /** The size that the name of a type implies, for one that the table lacks. */
  guessSize?(name: string): Pick<InstanceType, 'vcpu' | 'memory'> | null;
  /** Reads `pricing.quotes`, or throws an InputError. */
  readQuotes?(reply: Record<string, unknown>): readonly Quote[];
  /** What the cloud has recorded in the cluster of one node's price. */
  readonly bills?: { readonly description: string; priceOf(labels: Labels, objects: ObjectStore): number | null };
  /** The rules for one cluster, from those of its nodes that are the provider's machines. There may be none. */
  rulesFor(nodes: readonly NodeObject[], settings: ClusterSettings, types: TypeLookup): ProviderRules;
}

/** The cloud's groups of machines, by the names under which cluster-autoscaler knows them. */
export interface ScalingGroupRules {
  poolIn?(id: string): string | undefined;
  zoneIn?(id: string): string | undefined;
  holds?(id: string, node: NodeObject): boolean;
  /** Labels in which groups may differ, and still be balanced. */
  readonly differingLabels?: readonly string[];
  /** The label with a node's type of GPU, where `--gpu-total` works. */
  readonly gpuLabel?: string;
  /** Where the cloud runs the program itself: the flags in which it departs from the defaults. */
  readonly managedFlags?: readonly string[];
}

/** What the provider's labels, annotations and taints mean. That decides which of them a new node gets. */
export interface NodeMarks {
  /** The `providerID` of a planned node, which names the provider and no machine. */
  readonly plannedId: string;
  /** Labels whose value is a node's pool, the most telling first. */
  readonly pool: readonly string[];
  /** Labels, and their values, that mark a node that the cloud may take back. */
  readonly spot: Readonly<Record<string, readonly string[]>>;
  /** Labels that name one machine. */
  readonly identity?: readonly string[];
  /** Labels that every machine of the cluster has. */
  readonly ambient?: readonly string[];
  /** Labels that go with a zone, although their keys do not say so. */
  readonly zonal?: readonly string[];
  /** Labels that go with an instance type. */
  readonly ofType?: RegExp;
  /** Annotations that go with an instance type. */
  readonly sizeAnnotations?: readonly string[];
  /** Taints that tell of one node's state. */
  readonly transientTaints?: RegExp;
}

/** A service with a scheduler of its own, which makes a node for each pod that it is given. */
export interface PodMachines {
  readonly name: string;
  readonly schedulerName: string;
  /** The most that one pod can have. */
  readonly largest: ResourceList;
  accepts(shape: PodShape): boolean;
}

export interface TypeLookup {
  find(name: string): InstanceType | null;
  /** The type's row in the provider's table. */
  published(name: string): PublishedType | undefined;
}

/** One way to buy a type, as the cloud told it to this account. */
export interface Quote {
  readonly type: Pick<InstanceType, 'name' | 'vcpu' | 'memory' | 'architecture' | 'gpus'>;
  readonly zone: string;
  readonly capacityType: CapacityType;
  readonly hourlyPrice: number | null;
  readonly isSoldOut: boolean;
}

/** What a new node takes from its pool, whatever its type. */
export interface PoolTraits {
  readonly labels?: Labels;
  /** The kubelet's max pods, where the pool sets it. */
  readonly maxPods?: number;
}

/** A network that has no resource or webhook of its own leaves out the members of `PodNetwork`. */
export interface ProviderRules extends Partial<Omit<PodNetwork, 'podIps' | 'isFallback'>> {
  readonly mode: NetworkMode;
  /** Null where the node shows too little to be sure of a limit. */
  podIpsOf(node: NodeObject): Figure | null;
  /** The limits of a new node, or why they cannot be known. */
  podLimits(type: InstanceType | null, pool: PoolTraits): PodLimits | UnknownLimits;
  reservations(type: InstanceType, maxPods: number, pool: PoolTraits): Reservations;
  /** What tells a new node's network. */
  traits(type: InstanceType, maxPods: number): NodeTraits;
  /** How many more nodes, with these pod slots or the usual ones, the address ranges allow. Null for no known bound. */
  additionalNodes(maxPods?: number): Figure | null;
}

export interface PodLimits {
  readonly maxPods: Figure;
  readonly podIps: Figure;
  /** Slots that are added to the addresses, for the provider's own hostNetwork pods. */
  readonly hostNetworkSlots?: number;
  /** The resource as which a node may offer its addresses to the scheduler. */
  readonly addressResource?: string;
  /** Addresses of a second network, which pods have to ask for. */
  readonly eniIps?: Figure;
}

export interface UnknownLimits {
  readonly unknown: string;
}

export interface Reservations {
  /** The versions of Kubernetes for which the provider reserves this way, such as "1.29 and later". */
  readonly versions: string;
  /** In bytes. What the kernel sees is less than what is sold. */
  readonly memoryCapacity: Figure;
  /** In cores. */
  readonly reservedCpu: Figure;
  /** In bytes, with the eviction threshold. */
  readonly reservedMemory: Figure;
}

export interface NodeTraits {
  readonly podCIDR?: string;
  readonly resources?: ResourceList;
}
