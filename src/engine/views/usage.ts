import type { ResourceUnit } from '../contract/capacity.js';
import type { Cluster } from '../model/cluster.js';
import { compareText, countOf, getOrCreate } from '../base/collections.js';
import type { ClusterNode } from '../model/node.js';
import type { Pod } from '../model/pod.js';
import { toApiUnits } from '../model/requests.js';

export const SLOTS = 'pods';
/** No resource of Kubernetes can have this name, since all but its own need a slash. */
export const POD_IPS = 'pod-ips';

const ALWAYS_SHOWN = ['cpu', 'memory', SLOTS];
const SHOWN_FIRST = [...ALWAYS_SHOWN, POD_IPS];
/** The scheduler's amounts end here, and a quantity may be too large for any number. */
const LARGEST_AMOUNT = 2 ** 63;

/** One resource, in the API's units. */
export interface Amount {
  readonly resource: string;
  readonly allocatable: number;
  readonly requested: number;
}

export function byResource({ resource: a }: { resource: string }, { resource: b }: { resource: string }): number {
  const rank = (name: string): number => (SHOWN_FIRST.includes(name) ? SHOWN_FIRST.indexOf(name) : SHOWN_FIRST.length);
  return rank(a) - rank(b) || compareText(a, b);
}

export function unitOf(resource: string): ResourceUnit {
  if (resource === 'cpu') return 'CORE';
  return /^(memory$|(ephemeral-)?storage$|hugepages-)/.test(resource) ? 'BYTE' : 'INTEGER';
}

/** Rounds away what adding fractions of a core leaves behind. */
export function rounded(resource: string, amount: number): number {
  return resource === 'cpu' ? Math.round(amount * 1000) / 1000 : amount;
}

export function apiAmount(resource: string, units: number): number {
  return toApiUnits(resource, Math.min(units, LARGEST_AMOUNT));
}

/** A sum of resources over nodes or over pods. It adds in the scheduler's units, which are whole numbers. */
export class Usage {
  private readonly sums = new Map(ALWAYS_SHOWN.map((name) => [name, { allocatable: 0, requested: 0 }]));

  static ofNodes(cluster: Cluster, nodes: readonly ClusterNode[]): Usage {
    const usage = new Usage();
    for (const node of nodes) {
      for (const [name, { allocatable, requested }] of cluster.nodes.resources.all) {
        usage.add(name, allocatable.at(node), name === SLOTS ? node.pods.length : requested.at(node));
      }
      if (node.podIps !== null) usage.add(POD_IPS, node.podIps, addressesWanted(node));
    }
    return usage;
  }

  /** Addresses count only on a node whose limit is known, so that namespaces add up to the cluster. */
  addPod({ shape, node }: Pod): void {
    for (const { name, amount } of shape.demands) if (name !== SLOTS) this.add(name, 0, amount);
    this.add(SLOTS, 0, 1);
    if (shape.takesPodIp && node !== null && node.podIps !== null) this.add(POD_IPS, 0, 1);
  }

  get amounts(): Amount[] {
    return Array.from(this.sums, ([resource, { allocatable, requested }]) => ({
      resource,
      allocatable: apiAmount(resource, allocatable),
      requested: apiAmount(resource, requested),
    })).sort(byResource);
  }

  private add(resource: string, allocatable: number, requested: number): void {
    if (allocatable === 0 && requested === 0) return;
    const sum = getOrCreate(this.sums, resource, () => ({ allocatable: 0, requested: 0 }));
    sum.allocatable += allocatable;
    sum.requested += requested;
  }
}

/** Counts the pods that found no address too, which is how a node can show fewer than none free. */
export function addressesWanted(node: ClusterNode): number {
  return countOf(node.pods, (pod) => pod.shape.takesPodIp);
}
