import type { NetworkMode } from '../../contract/providers.js';
import type { NodeObject } from '../../kubernetes/index.js';
import { podCidrsOf } from '../node-facts.js';
import type { Sum } from '../reservations.js';

export const NETWORK_LABELS = {
  type: 'kubernetes.azure.com/podnetwork-type',
  overlay: 'kubernetes.azure.com/azure-cni-overlay',
  subnet: 'kubernetes.azure.com/podnetwork-subnet',
};

/** Azure keeps the first four addresses of a subnet, and the last. */
export const RESERVED_IN_SUBNET = 5;
const BATCH = 16;

export interface Network {
  readonly defaultMaxPods: number;
  /** Where the pods' addresses come from. */
  readonly range: 'pod range' | 'pod subnet' | 'node subnet';
  podIps(maxPods: number): Sum;
  /** What a node takes of that range when it joins. */
  takes(maxPods: number): number;
}

const overlay: Network = {
  defaultMaxPods: 250,
  range: 'pod range',
  podIps: () => ({ value: 256, arithmetic: 'a /24 for each node = 256' }),
  takes: () => 256,
};

/** One address of the blocks is the node's own. */
const blocksFor = (maxPods: number): number => Math.ceil((maxPods + 1) / BATCH);

const NETWORKS: Partial<Record<NetworkMode, Network>> = {
  KUBENET: { ...overlay, defaultMaxPods: 110 },
  NODE_SUBNET: {
    defaultMaxPods: 30,
    range: 'node subnet',
    podIps: (value) => ({ value, arithmetic: `one for each slot, taken when the node joins = ${value}` }),
    takes: (maxPods) => 1 + maxPods,
  },
  POD_SUBNET: {
    defaultMaxPods: 110,
    range: 'pod subnet',
    podIps: (value) => ({ value, arithmetic: `one for each slot, in batches of 16 while the subnet lasts = ${value}` }),
    takes: () => BATCH,
  },
  POD_SUBNET_STATIC: {
    defaultMaxPods: 110,
    range: 'pod subnet',
    podIps(maxPods) {
      const value = blocksFor(maxPods) * BATCH - 1;
      return { value, arithmetic: `${blocksFor(maxPods)} blocks × ${BATCH} − 1 = ${value}` };
    },
    takes: (maxPods) => blocksFor(maxPods) * BATCH,
  },
};

export function networkOf(mode: NetworkMode): Network {
  return NETWORKS[mode] ?? overlay;
}

/** The last two have no label. A node's own range tells them apart, which is inferred and not documented. */
export function modeOf(node: NodeObject): NetworkMode {
  const labels = node.metadata.labels ?? {};
  if (labels[NETWORK_LABELS.type] === 'overlay' || labels[NETWORK_LABELS.overlay] === 'true') return 'OVERLAY';
  if (labels[NETWORK_LABELS.type] === 'vnetblock') return 'POD_SUBNET_STATIC';
  if (labels[NETWORK_LABELS.subnet]) return 'POD_SUBNET';
  return podCidrsOf(node).length > 0 ? 'KUBENET' : 'NODE_SUBNET';
}
