import type { Figure, InstanceType, NetworkMode } from '../../contract/providers.js';
import type { ClusterSettings } from '../../contract/settings.js';
import type { NodeObject, PodTemplate, ResourceList } from '../../kubernetes/index.js';
import { findType } from '../find-type.js';
import { capacityOf, instanceTypeOf, podCidrsOf } from '../node-facts.js';
import type { NodeTraits, PodLimits, ProviderRules, Reservations, UnknownLimits } from '../provider.js';
import { LEAN_CPU_TIERS, memoryCapacity, reservedCpu, reservedMemory, tiered } from '../reservations.js';
import { MIB } from '../type-table.js';
import { eksTypes, supportsPrefixes } from './types.js';

export const NODE_GROUP_LABEL = 'eks.amazonaws.com/nodegroup';

const CNI = 'aws/amazon-vpc-cni-k8s at b5218838';
const AMI = 'awslabs/amazon-eks-ami at 81fec2e8';
const ADDRESSES_IN_PREFIX = 16;
/** Slots for aws-node and kube-proxy, which need no address. */
const HOST_NETWORK_SLOTS = 2;

export class EksRules implements ProviderRules {
  readonly mode: NetworkMode;
  /** Whether the nodes leave it open which network they are on, so that no limit may be assumed. */
  private readonly isUnsure: boolean;
  private readonly hasNodeGroups: boolean;

  constructor(
    nodes: readonly NodeObject[],
    private readonly settings: ClusterSettings,
  ) {
    // More slots than ENI addresses is what prefix delegation looks like, and also what Calico or Cilium looks like.
    const hasMoreSlots = nodes.some((node) => this.hasMoreSlotsThanEniAddresses(node));
    const stated = settings.network?.mode;
    this.mode = stated ?? (hasMoreSlots ? 'PREFIX_DELEGATION' : 'VPC_CNI');
    this.isUnsure = stated === undefined && (hasMoreSlots || nodes.some((node) => podCidrsOf(node).length > 0));
    this.hasNodeGroups = nodes.some(({ metadata }) => NODE_GROUP_LABEL in (metadata.labels ?? {}));
  }

  podIpsOf(node: NodeObject): Figure | null {
    if (this.isUnsure || node.metadata.labels?.['kubernetes.io/os'] === 'windows') return null;
    const type = this.typeOf(node);
    return type === null ? null : this.podIps(type);
  }

  takesPodIp(pod: PodTemplate): boolean {
    return pod.spec.hostNetwork !== true;
  }

  injectedRequests(): ResourceList {
    return {};
  }

  allocatable({ status }: NodeObject): ResourceList {
    return status?.allocatable ?? status?.capacity ?? {};
  }

  podLimits(type: InstanceType | null): PodLimits | UnknownLimits {
    if (type === null) return { unknown: 'EKS needs an instance type, since its ENIs give the addresses' };
    const podIps = this.podIps(type);
    if (podIps === null) return { unknown: `Give the enis and ipsPerEni of ${type.name} in the cluster's settings` };

    const slots = podIps.value + HOST_NETWORK_SLOTS;
    const cap = type.vcpu > 30 ? 250 : 110;
    const isCapped = this.mode === 'PREFIX_DELEGATION' || this.hasNodeGroups;
    const capping = isCapped ? `, capped at ${cap}` : `, which a managed node group would cap at ${cap}`;
    const arithmetic = `${podIps.value} pod IPs + ${HOST_NETWORK_SLOTS} hostNetwork pods = ${slots}${slots > cap ? capping : ''}`;
    const value = isCapped ? Math.min(slots, cap) : slots;
    return { podIps, maxPods: { name: 'Max pods', value, arithmetic, basis: 'PUBLISHED', source: AMI } };
  }

  reservations(type: InstanceType, maxPods: number): Reservations {
    const mib = 11 * maxPods + 255;
    return {
      memoryCapacity: memoryCapacity(
        Math.floor(type.memory / MIB),
        0,
        'aws/karpenter-provider-aws, its default overhead',
      ),
      reservedCpu: reservedCpu(tiered(type.vcpu * 1000, LEAN_CPU_TIERS, 'm'), AMI),
      reservedMemory: reservedMemory({ value: mib, arithmetic: `11Mi × ${maxPods} pods + 255Mi = ${mib}Mi` }, AMI),
    };
  }

  traits(): NodeTraits {
    return { providerID: 'aws://', resources: {} };
  }

  /** Addresses come from the VPC's subnets, which a snapshot does not show. */
  additionalNodes(): null {
    return null;
  }

  private podIps(type: InstanceType): Figure | null {
    if (type.enis === null || type.ipsPerEni === null) return null;
    const isCustom = this.settings.network?.customNetworking === true;
    const hasPrefixes = this.mode === 'PREFIX_DELEGATION' && supportsPrefixes(type);
    const value = (type.enis - (isCustom ? 1 : 0)) * (type.ipsPerEni - 1) * (hasPrefixes ? ADDRESSES_IN_PREFIX : 1);
    const enis = isCustom ? `(${type.enis} ENIs − 1)` : `${type.enis} ENIs`;
    const prefixes = hasPrefixes ? ` × ${ADDRESSES_IN_PREFIX} a prefix` : '';
    const note = this.mode === 'PREFIX_DELEGATION' && !hasPrefixes ? ', as Xen instances take no prefixes' : '';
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
    return findType(eksTypes, instanceTypeOf(node) ?? '', this.settings);
  }
}
