import type { Figure, InstanceType, NetworkMode } from '../../contract/providers.js';
import type { ClusterSettings } from '../../contract/settings.js';
import type { NodeObject } from '../../kubernetes/index.js';
import { nodesLeftIn, nodeSubnet } from '../address-ranges.js';
import { addressesIn, commonest, instanceTypeOf, podCidrsOf, unassignedCidr } from '../node-facts.js';
import { slotsOfPool } from '../pool-slots.js';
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
  ampleCpu,
  leanCpu,
  lesser,
  memoryByPods,
  memoryBySize,
  memoryCapacity,
  minorVersionOf,
  nominalMib,
  quarterOf,
  reservedCpu,
  reservedMemory,
  usableShare,
} from '../reservations.js';
import { EXCLUSIVE_ENI, isExclusive, podIpsOfType, podIpsShownBy, showsTerway } from './terway.js';

export const POOL_LABEL = 'alibabacloud.com/nodepool-id';

const KARPENTER = 'cloudpilot-ai/karpenter-provider-alibabacloud at cb536aff';
const RESERVATIONS = 'ACK documentation, node resource reservation policy';
const NETWORKS = 'ACK documentation, Terway and Flannel';
const FLANNEL_SLOTS = { poolLabel: POOL_LABEL, byDefault: 256, source: KARPENTER };
const LEAN_FROM_MINOR = 28;
/** Not documented: it is what makes Karpenter's figures match real nodes. */
const EVICTION_MIB = 300;
const HOST_NETWORK_SLOTS = 3;
const RESERVED_IN_BLOCK = 3;
const RESERVED_IN_VSWITCH = 4;

function detectMode(nodes: readonly NodeObject[]): NetworkMode {
  if (nodes.length === 0) return 'FLANNEL';
  if (nodes.every(isExclusive)) return 'TERWAY_EXCLUSIVE';
  return nodes.some(showsTerway) || nodes.every((node) => podCidrsOf(node).length === 0) ? 'TERWAY' : 'FLANNEL';
}

function usableInBlock(addresses: number): Figure {
  const value = addresses - RESERVED_IN_BLOCK;
  const arithmetic = `${addresses} addresses a node − ${RESERVED_IN_BLOCK} reserved = ${value}`;
  return { name: 'Pod IPs', value, arithmetic, basis: 'ESTIMATE', source: NETWORKS };
}

export class AckRules implements ProviderRules {
  readonly mode: NetworkMode;
  private readonly isLean: boolean;
  /** Flannel gives every node a block of the same size. */
  private readonly blockShown: number | undefined;

  constructor(
    private readonly nodes: readonly NodeObject[],
    private readonly settings: ClusterSettings,
    private readonly types: TypeLookup,
  ) {
    this.mode = settings.network?.mode ?? detectMode(nodes);
    this.isLean = minorVersionOf(nodes, settings) >= LEAN_FROM_MINOR;
    this.blockShown = commonest(nodes.flatMap(podCidrsOf).map(addressesIn));
  }

  podIpsOf(node: NodeObject): Figure | null {
    if (this.mode === 'FLANNEL') return podCidrsOf(node).map(addressesIn).map(usableInBlock)[0] ?? null;
    const type = this.types.find(instanceTypeOf(node) ?? '');
    return podIpsShownBy(node) ?? (type && podIpsOfType(type, isExclusive(node) ? 'TERWAY_EXCLUSIVE' : this.mode));
  }

  podLimits(type: InstanceType | null, pool: PoolTraits): PodLimits | UnknownLimits {
    if (this.mode === 'FLANNEL') {
      const maxPods = slotsOfPool(FLANNEL_SLOTS, pool, this.nodes, this.settings);
      return { maxPods, podIps: usableInBlock(this.blockFor(maxPods.value)) };
    }
    if (type === null) return { unknown: `${this.mode} needs an instance type, since its ENIs give the addresses` };
    const podIps = podIpsOfType(type, this.mode);
    if (podIps === null) return { unknown: `ACK's table has no ENIs; give the enis and ipsPerEni of ${type.name}` };
    const value = podIps.value + HOST_NETWORK_SLOTS;
    const arithmetic = `${podIps.value} pod IPs + ${HOST_NETWORK_SLOTS} hostNetwork pods = ${value}`;
    const basis = this.mode === 'TERWAY' ? 'PUBLISHED' : 'ESTIMATE';
    const maxPods: Figure = { name: 'Max pods', value, arithmetic, basis, source: NETWORKS };
    return { podIps, maxPods, hostNetworkSlots: HOST_NETWORK_SLOTS };
  }

  reservations(type: InstanceType, maxPods: number): Reservations {
    const mib = nominalMib(type);
    const memory = this.isLean
      ? lesser(memoryByPods(maxPods, 11, 255), quarterOf(mib))
      : memoryBySize(mib, { roundsEachTier: true });
    return {
      versions: this.isLean ? '1.28 and later' : 'up to 1.27',
      memoryCapacity: memoryCapacity(usableShare(mib, 93.5), KARPENTER),
      reservedCpu: reservedCpu(this.isLean ? leanCpu(type.vcpu) : ampleCpu(type.vcpu), RESERVATIONS),
      reservedMemory: reservedMemory(memory, RESERVATIONS, EVICTION_MIB),
    };
  }

  traits(type: InstanceType, maxPods: number): NodeTraits {
    if (this.mode === 'FLANNEL') return { podCIDR: unassignedCidr(this.blockFor(maxPods)) };
    const enis = this.mode === 'TERWAY_EXCLUSIVE' ? podIpsOfType(type, this.mode) : null;
    return { resources: enis === null ? {} : { [EXCLUSIVE_ENI]: String(enis.value) } };
  }

  /** Terway's pods take addresses from vSwitches as they come, so only Flannel's range stops a node. */
  additionalNodes(maxPods = slotsOfPool(FLANNEL_SLOTS, {}, this.nodes, this.settings).value): Figure | null {
    const { containerCidrs, nodeCidrs } = this.settings.network ?? {};
    const block = this.blockFor(maxPods);
    const cidrs = this.mode === 'FLANNEL' ? containerCidrs : undefined;
    const podRange = { what: 'of the pod range', cidrs, takenBy: (): number => block, perNewNode: block };
    return nodesLeftIn([podRange, nodeSubnet(nodeCidrs, RESERVED_IN_VSWITCH)], this.nodes, NETWORKS);
  }

  private blockFor(maxPods: number): number {
    return this.blockShown ?? 2 ** Math.ceil(Math.log2(maxPods));
  }
}
