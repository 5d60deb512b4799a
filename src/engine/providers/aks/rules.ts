import type { Figure, InstanceType, NetworkMode } from '../../contract/providers.js';
import type { ClusterSettings } from '../../contract/settings.js';
import type { NodeObject } from '../../kubernetes/index.js';
import { type AddressRange, nodesLeftIn, nodeSubnet } from '../address-ranges.js';
import { capacityOf, commonest, OS_LABEL, unassignedCidr } from '../node-facts.js';
import { slotsOfPool } from '../pool-slots.js';
import type { NodeTraits, PodLimits, PoolTraits, ProviderRules, Reservations } from '../provider.js';
import {
  lesser,
  memoryByPods,
  memoryBySize,
  memoryCapacity,
  minorVersionOf,
  nominalMib,
  plus,
  quarterOf,
  reservedCpu,
  reservedMemory,
  tiered,
  usableShare,
} from '../reservations.js';
import { modeOf, type Network, networkOf, RESERVED_IN_SUBNET } from './networks.js';

export const POOL_LABEL = 'kubernetes.azure.com/agentpool';

const PLANNING = 'AKS documentation, IP address planning';
const RESERVATIONS = 'AKS documentation, node resource reservations';
const KARPENTER = 'Azure/karpenter-provider-azure at 352646f5, its default overhead';
const LEAN_FROM_MINOR = 29;
const CPU_TIERS = [
  { upTo: 1000, percent: 6 },
  { upTo: 2000, percent: 4 },
  { upTo: 4000, percent: 2 },
  { upTo: Infinity, percent: 1 },
];

export class AksRules implements ProviderRules {
  readonly mode: NetworkMode;
  private readonly network: Network;
  private readonly isLean: boolean;

  constructor(
    private readonly nodes: readonly NodeObject[],
    private readonly settings: ClusterSettings,
  ) {
    this.mode = settings.network?.mode ?? commonest(nodes.map(modeOf)) ?? 'OVERLAY';
    this.network = networkOf(this.mode);
    this.isLean = minorVersionOf(nodes, settings) >= LEAN_FROM_MINOR;
  }

  podIpsOf(node: NodeObject): Figure {
    return this.podIps(capacityOf(node, 'pods'));
  }

  podLimits(_type: InstanceType | null, pool: PoolTraits): PodLimits {
    const choice = { poolLabel: POOL_LABEL, byDefault: this.network.defaultMaxPods, source: PLANNING };
    const maxPods = slotsOfPool(choice, pool, this.nodes, this.settings);
    return { maxPods, podIps: this.podIps(maxPods.value) };
  }

  reservations(type: InstanceType, maxPods: number, { labels }: PoolTraits): Reservations {
    const mib = nominalMib(type);
    const linux = this.isLean ? lesser(memoryByPods(maxPods, 20, 50), quarterOf(mib)) : memoryBySize(mib);
    const memory = labels?.[OS_LABEL] === 'windows' ? plus(linux, 2048, '2048Mi for Windows') : linux;
    return {
      versions: this.isLean ? '1.29 and later' : 'up to 1.28',
      memoryCapacity: memoryCapacity(usableShare(mib, 92.5), KARPENTER),
      reservedCpu: reservedCpu(tiered(type.vcpu * 1000, CPU_TIERS, 'm'), RESERVATIONS),
      reservedMemory: reservedMemory(memory, RESERVATIONS, this.isLean ? 100 : 750),
    };
  }

  traits(_type: InstanceType, maxPods: number): NodeTraits {
    const podCIDR = this.mode === 'KUBENET' ? unassignedCidr(this.network.takes(maxPods)) : undefined;
    return { podCIDR };
  }

  additionalNodes(maxPods = this.podLimits(null, {}).maxPods.value): Figure | null {
    const { containerCidrs, nodeCidrs } = this.settings.network ?? {};
    const { range } = this.network;
    const ofPods: AddressRange = {
      what: `of the ${range}`,
      cidrs: range === 'node subnet' ? (nodeCidrs ?? containerCidrs) : containerCidrs,
      reserved: range === 'pod range' ? 0 : RESERVED_IN_SUBNET,
      takenBy: (node) => this.network.takes(capacityOf(node, 'pods')),
      perNewNode: this.network.takes(maxPods),
    };
    return nodesLeftIn([ofPods, nodeSubnet(nodeCidrs, RESERVED_IN_SUBNET)], this.nodes, PLANNING);
  }

  private podIps(maxPods: number): Figure {
    return { name: 'Pod IPs', ...this.network.podIps(maxPods), basis: 'PUBLISHED', source: PLANNING };
  }
}
