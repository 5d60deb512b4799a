import { milli } from '../base/quantity.js';
import type { Cluster } from '../model/cluster.js';
import type { ClusterNode } from '../model/node.js';
import type { Pod } from '../model/pod.js';
import { toUnits } from '../model/requests.js';
import { catalogueOf, isServerless, type Price } from '../providers/index.js';
import { Gpus, type NodeGpus } from './gpus.js';

/** OpenCost's hourly base prices (configs/default.json) for a core, a GiB and a GPU. Only their ratio counts. */
const BASE_PRICES = { cpu: 0.031611, memory: 0.004237, gpu: 0.95 };
const MILLICORES = 1000;
const GIB = 2 ** 30;

export const COMPONENTS = ['cpu', 'memory', 'gpu'] as const;

/** Parts of a node's price, as fractions of it. */
export type Shares = Record<(typeof COMPONENTS)[number], number>;

export interface NodeCost {
  readonly node: ClusterNode;
  readonly price: Price | null;
  /** With `idle`, these add up to 1. */
  readonly pods: readonly { readonly pod: Pod; readonly shares: Shares }[];
  readonly idle: Shares;
}

/** By the labels that it came with: a what-if that relabels a machine does not change what it costs. */
export function priceOfNode(cluster: Cluster, { object }: ClusterNode): Price | null {
  return catalogueOf(cluster).priceOf(object.metadata.labels ?? {});
}

/** A serverless node is billed by the pod, so one without pods costs nothing. */
export function isBilled({ object, pods }: ClusterNode): boolean {
  return pods.length > 0 || !isServerless(object);
}

export function nodeCostsOf(cluster: Cluster, nodes: readonly ClusterNode[]): NodeCost[] {
  const gpus = new Gpus(cluster);
  return nodes.map((node) => ({ node, price: priceOfNode(cluster, node), ...split(cluster, node, gpus.on(node)) }));
}

function capacityOf({ nodes }: Cluster, node: ClusterNode, resource: string): number {
  const stated = toUnits(resource, milli(node.object.status?.capacity?.[resource]));
  return Math.max(stated, nodes.resources.get(resource).allocatable.at(node), 1);
}

/**
 * As appendix A of OpenCost's specification (spec/opencost-specv01.md): the base prices keep their ratio, and are scaled
 * to add up to the node's. 4 cores and 16 GiB have base prices of 0.126 and 0.068, so 65% of the node's price is for CPU,
 * and a pod that requests one core bears a quarter of that.
 */
function split(cluster: Cluster, node: ClusterNode, gpus: NodeGpus | null): Pick<NodeCost, 'pods' | 'idle'> {
  const [cpu, memory] = [capacityOf(cluster, node, 'cpu'), capacityOf(cluster, node, 'memory')];
  const base: Shares = {
    cpu: (BASE_PRICES.cpu * cpu) / MILLICORES,
    memory: (BASE_PRICES.memory * memory) / GIB,
    gpu: BASE_PRICES.gpu * (gpus?.count ?? 0),
  };
  const pods = node.pods.map((pod) => ({
    pod,
    shares: {
      cpu: pod.shape.request('cpu') / cpu,
      memory: pod.shape.request('memory') / memory,
      gpu: gpus?.shareOf(pod) ?? 0,
    },
  }));
  const idle = { cpu: 0, memory: 0, gpu: 0 };
  for (const component of COMPONENTS) {
    const weight = base[component] / (base.cpu + base.memory + base.gpu);
    const taken = pods.reduce((sum, { shares }) => sum + shares[component], 0);
    // The pods of an overfull node share its price, and no more.
    for (const { shares } of pods) shares[component] *= weight / Math.max(1, taken);
    idle[component] = weight * Math.max(0, 1 - taken);
  }
  return { pods, idle };
}
