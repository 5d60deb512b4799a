import type { Figure } from '../../contract/providers.js';
import type { NetworkSettings } from '../../contract/settings.js';
import type { NodeObject } from '../../kubernetes/index.js';
import { addressesIn, capacityOf, commonest, podCidrsOf } from '../node-facts.js';

export const NETWORK_OVERVIEW = 'TKE documentation, container network overview';

/** A block's network, gateway and broadcast addresses. */
export const RESERVED_ADDRESSES = 3;
const BLOCK_SIZES = [16, 32, 64, 128, 256];
/** The console's default. The API's is 256, but few clusters are made through it. */
const DEFAULT_BLOCK_SIZE = 64;
const DEFAULT_SERVICE_LIMIT = 256;

function upToPowerOfTwo(count: number): number {
  return 2 ** Math.ceil(Math.log2(count));
}

/** The cluster's pods-per-node setting. Nodes show it in their blocks or, where they have none, in their slots. */
export function blockSizeOf(nodes: readonly NodeObject[], { nodePodLimit }: NetworkSettings): number {
  if (nodePodLimit !== undefined) return upToPowerOfTwo(nodePodLimit);
  const fromSlots = nodes.map((node) => capacityOf(node, 'pods') + RESERVED_ADDRESSES);
  return (
    commonest(nodes.flatMap(podCidrsOf).map(addressesIn)) ??
    commonest(fromSlots.filter((size) => BLOCK_SIZES.includes(size))) ??
    DEFAULT_BLOCK_SIZE
  );
}

export function usableInBlock(name: string, addresses: number): Figure {
  const value = addresses - RESERVED_ADDRESSES;
  const arithmetic = `${addresses} addresses a node − ${RESERVED_ADDRESSES} reserved = ${value}`;
  return { name, value, arithmetic, basis: 'PUBLISHED', source: NETWORK_OVERVIEW };
}

/** Blocks can differ from node to node, so a node's own is better evidence than the cluster's setting. */
export function podIpsFromCidr(node: NodeObject): Figure | null {
  const [cidr] = podCidrsOf(node);
  if (cidr === undefined) return null;
  return { ...usableInBlock('Pod IPs', addressesIn(cidr)), basis: 'NODE', source: `the node's podCIDR, ${cidr}` };
}

export function additionalNodes(
  nodes: readonly NodeObject[],
  blockSize: number,
  network: NetworkSettings,
): Figure | null {
  const ranges = [...new Set(network.containerCidrs)];
  if (ranges.length === 0) return null;
  const addresses = ranges.reduce((sum, cidr) => sum + addressesIn(cidr), 0);
  const services = upToPowerOfTwo(network.serviceLimit ?? DEFAULT_SERVICE_LIMIT);
  const taken = nodes.reduce((sum, node) => sum + (podCidrsOf(node).map(addressesIn)[0] ?? blockSize), 0);
  const value = Math.max(0, Math.floor((addresses - services - taken) / blockSize));
  const inUse = nodes.length === 0 ? '' : ` − ${taken} on nodes`;
  return {
    name: nodes.length === 0 ? 'Max nodes' : 'Additional nodes',
    value,
    arithmetic: `(${addresses} addresses − ${services} for Services${inUse}) ÷ ${blockSize} a node = ${value}`,
    basis: 'PUBLISHED',
    source: NETWORK_OVERVIEW,
  };
}
