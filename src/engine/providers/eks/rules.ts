import type { Figure, InstanceType, NetworkMode } from '../../contract/providers.js';
import type { ClusterSettings } from '../../contract/settings.js';
import type { Labels, NodeObject } from '../../kubernetes/index.js';
import { capacityOf, instanceTypeOf, KARPENTER_POOL_LABEL, OS_LABEL, podCidrsOf } from '../node-facts.js';
import type {
  NodeTraits,
  PodLimits,
  PoolTraits,
  ProviderRules,
  Reservations,
  TypeLookup,
  UnknownLimits,
} from '../provider.js';
import {
  leanCpu,
  memoryByPods,
  memoryCapacity,
  nominalMib,
  reservedCpu,
  reservedMemory,
  usableShare,
} from '../reservations.js';
import { COMPUTE_TYPE_LABEL, NODE_GROUP_LABEL } from './labels.js';

const CNI = 'aws/amazon-vpc-cni-k8s at b5218838';
const AMI = 'awslabs/amazon-eks-ami at 81fec2e8';
const KARPENTER = 'aws/karpenter-provider-aws, its default overhead';
const ADDRESSES_IN_PREFIX = 16;
/** Slots for aws-node and kube-proxy, which need no address. */
const HOST_NETWORK_SLOTS = 2;
const AUTO_MODE_MAX_PODS = 110;
/** Graviton's kernel sets this aside for contiguous allocations. */
const GRAVITON_CMA_MIB = 64;

const isAutoMode = (labels: Labels | undefined): boolean => labels?.[COMPUTE_TYPE_LABEL] === 'auto';

export class EksRules implements ProviderRules {
  readonly mode: NetworkMode;
  /** Whether the nodes leave it open which network they are on, so that no limit may be assumed. */
  private readonly isUnsure: boolean;
  private readonly hasNodeGroups: boolean;
  private readonly isAllAutoMode: boolean;

  constructor(
    nodes: readonly NodeObject[],
    private readonly settings: ClusterSettings,
    private readonly types: TypeLookup,
  ) {
    // More slots than ENI addresses is what prefix delegation looks like, and also what Calico or Cilium looks like.
    const hasMoreSlots = nodes.some((node) => this.hasMoreSlotsThanEniAddresses(node));
    const stated = settings.network?.mode;
    this.mode = stated ?? (hasMoreSlots ? 'PREFIX_DELEGATION' : 'VPC_CNI');
    this.isUnsure = stated === undefined && (hasMoreSlots || nodes.some((node) => podCidrsOf(node).length > 0));
    this.hasNodeGroups = nodes.some(({ metadata }) => NODE_GROUP_LABEL in (metadata.labels ?? {}));
    this.isAllAutoMode = nodes.length > 0 && nodes.every(({ metadata }) => isAutoMode(metadata.labels));
  }

  podIpsOf(node: NodeObject): Figure | null {
    if (this.isUnsure || node.metadata.labels?.[OS_LABEL] === 'windows') return null;
    const type = this.typeOf(node);
    return type === null ? null : this.podIps(type);
  }

  podLimits(type: InstanceType | null, { labels = {} }: PoolTraits): PodLimits | UnknownLimits {
    if (type === null) return { unknown: 'EKS needs an instance type, since its ENIs give the addresses' };
    const podIps = this.podIps(type);
    if (podIps === null) return { unknown: `Give the enis and ipsPerEni of ${type.name} in the cluster's settings` };

    const slots = podIps.value + HOST_NETWORK_SLOTS;
    const isAuto = this.isAllAutoMode || isAutoMode(labels);
    const cap = isAuto ? AUTO_MODE_MAX_PODS : type.vcpu > 30 ? 250 : 110;
    // Karpenter, unlike a managed node group, gives a node all the slots that its ENIs allow.
    const isManaged = this.hasNodeGroups && !(KARPENTER_POOL_LABEL in labels);
    const isCapped = isAuto || isManaged || this.mode === 'PREFIX_DELEGATION';
    const capping = isCapped
      ? `, capped at ${cap}${isAuto ? ' by Auto Mode' : ''}`
      : `, which a managed node group would cap at ${cap}`;
    const arithmetic = `${podIps.value} pod IPs + ${HOST_NETWORK_SLOTS} hostNetwork pods = ${slots}${slots > cap ? capping : ''}`;
    const value = isCapped ? Math.min(slots, cap) : slots;
    const maxPods: Figure = { name: 'Max pods', value, arithmetic, basis: 'PUBLISHED', source: AMI };
    return { podIps, maxPods, hostNetworkSlots: HOST_NETWORK_SLOTS };
  }

  reservations(type: InstanceType, maxPods: number): Reservations {
    const cmaMib = type.architecture === 'arm64' ? GRAVITON_CMA_MIB : 0;
    return {
      versions: 'of any version',
      memoryCapacity: memoryCapacity(usableShare(nominalMib(type), 92.5, cmaMib, 'contiguous memory'), KARPENTER),
      reservedCpu: reservedCpu(leanCpu(type.vcpu), AMI),
      reservedMemory: reservedMemory(memoryByPods(maxPods, 11, 255), AMI),
    };
  }

  traits({ name }: InstanceType): NodeTraits {
    const accelerators = /^(inf|trn)/.test(name) ? this.types.published(name)?.cells['accelerators'] : undefined;
    return { resources: accelerators ? { 'aws.amazon.com/neuron': accelerators } : {} };
  }

  /** Pods take addresses from the VPC's subnets as they come, and a snapshot does not show what else does. */
  additionalNodes(): null {
    return null;
  }

  private podIps(type: InstanceType): Figure | null {
    if (type.enis === null || type.ipsPerEni === null) return null;
    const isCustom = this.settings.network?.customNetworking === true;
    // Only Nitro and bare metal can attach a prefix to an ENI.
    const isXen = this.types.published(type.name)?.cells['hypervisor'] === 'xen';
    const hasPrefixes = this.mode === 'PREFIX_DELEGATION' && !isXen;
    const value = (type.enis - (isCustom ? 1 : 0)) * (type.ipsPerEni - 1) * (hasPrefixes ? ADDRESSES_IN_PREFIX : 1);
    const enis = isCustom ? `(${type.enis} ENIs − 1)` : `${type.enis} ENIs`;
    const prefixes = hasPrefixes ? ` × ${ADDRESSES_IN_PREFIX} a prefix` : '';
    const note = this.mode === 'PREFIX_DELEGATION' && isXen ? ', as Xen instances take no prefixes' : '';
    const figure = {
      name: 'Pod IPs',
      value,
      arithmetic: `${enis} × (${type.ipsPerEni} IPs − 1)${prefixes} = ${value}${note}`,
    };
    return type.origin === 'SETTINGS'
      ? { ...figure, basis: 'SETTINGS', source: "instanceTypes in the cluster's settings" }
      : { ...figure, basis: 'PUBLISHED', source: CNI };
  }

  private hasMoreSlotsThanEniAddresses(node: NodeObject): boolean {
    const { enis = null, ipsPerEni = null } = this.typeOf(node) ?? {};
    if (enis === null || ipsPerEni === null) return false;
    return capacityOf(node, 'pods') > enis * (ipsPerEni - 1) + HOST_NETWORK_SLOTS;
  }

  private typeOf(node: NodeObject): InstanceType | null {
    return this.types.find(instanceTypeOf(node) ?? '');
  }
}
