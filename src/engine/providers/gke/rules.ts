import type { Figure, InstanceType } from '../../contract/providers.js';
import type { ClusterSettings } from '../../contract/settings.js';
import type { NodeObject } from '../../kubernetes/index.js';
import { nodesLeftIn, nodeSubnet } from '../address-ranges.js';
import { addressesIn, capacityOf, podCidrsOf, unassignedCidr } from '../node-facts.js';
import { slotsOfPool } from '../pool-slots.js';
import type { NodeTraits, PodLimits, PoolTraits, ProviderRules, Reservations, TypeLookup } from '../provider.js';
import { gkeReservations, isLeanIn } from './reservations.js';

export const POOL_LABEL = 'cloud.google.com/gke-nodepool';

const source = 'GKE documentation, configure maximum Pods per node';
const SLOTS = { poolLabel: POOL_LABEL, byDefault: 110, source };
const RESERVED_IN_SUBNET = 4;

/** At least twice the slots, so that a node never runs out of addresses first: 110 pods get a /24. */
function blockFor(maxPods: number): number {
  return 2 * 2 ** Math.ceil(Math.log2(Math.max(1, maxPods)));
}

function blockOf(node: NodeObject): number {
  return podCidrsOf(node).map(addressesIn)[0] ?? blockFor(capacityOf(node, 'pods'));
}

function podIpsFor(maxPods: number): Figure {
  const value = blockFor(maxPods);
  const arithmetic = `2 × ${maxPods} pods, up to a power of two = ${value}`;
  return { name: 'Pod IPs', value, arithmetic, basis: 'PUBLISHED', source };
}

/** A routes-based cluster has the same arithmetic, so there is one mode. */
export class GkeRules implements ProviderRules {
  readonly mode = 'VPC_NATIVE';
  private isLean: boolean | undefined;

  constructor(
    private readonly nodes: readonly NodeObject[],
    private readonly settings: ClusterSettings,
    private readonly types: TypeLookup,
  ) {}

  podIpsOf(node: NodeObject): Figure {
    const [cidr] = podCidrsOf(node);
    if (cidr === undefined) return podIpsFor(capacityOf(node, 'pods'));
    const value = addressesIn(cidr);
    return { name: 'Pod IPs', value, arithmetic: `${cidr} = ${value}`, basis: 'NODE', source: "the node's podCIDR" };
  }

  podLimits(_type: InstanceType | null, pool: PoolTraits): PodLimits {
    const maxPods = slotsOfPool(SLOTS, pool, this.nodes, this.settings);
    return { maxPods, podIps: podIpsFor(maxPods.value) };
  }

  reservations(type: InstanceType, maxPods: number, { labels = {} }: PoolTraits): Reservations {
    this.isLean ??= isLeanIn(this.nodes, this.settings, this.types);
    return gkeReservations(this.isLean, type, maxPods, labels);
  }

  traits(_type: InstanceType, maxPods: number): NodeTraits {
    return { podCIDR: unassignedCidr(blockFor(maxPods)) };
  }

  additionalNodes(maxPods = this.podLimits(null, {}).maxPods.value): Figure | null {
    const { containerCidrs, nodeCidrs } = this.settings.network ?? {};
    const podRange = {
      what: 'of the pod range',
      cidrs: containerCidrs,
      takenBy: blockOf,
      perNewNode: blockFor(maxPods),
    };
    return nodesLeftIn([podRange, nodeSubnet(nodeCidrs, RESERVED_IN_SUBNET)], this.nodes, source);
  }
}
