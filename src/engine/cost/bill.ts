import type { Scaling } from '../contract/autoscaling.js';
import type { Bill } from '../contract/bill.js';
import type { WorkloadFit } from '../contract/fit.js';
import type { PriceSource } from '../contract/prices.js';
import type { Cluster } from '../model/cluster.js';
import type { ClusterNode } from '../model/node.js';
import { isServerless, sourcesOf } from '../providers/index.js';
import { currencyOf, moneyOf } from './money.js';
import { priceOfNode } from './node-cost.js';

/** What a question adds to the bill. Only a node that comes or goes is priced, so most questions read no catalogue. */
export class BillDraft {
  /** Hourly prices by node. */
  private readonly added = new Map<string, number | null>();
  private readonly removed = new Map<string, number | null>();
  private readonly serverless = new Set<string>();
  private readonly sources = new Map<string, PriceSource>();
  private readonly before: readonly ClusterNode[];

  /** The cluster must be as the snapshot has it. */
  constructor(private readonly cluster: Cluster) {
    this.before = cluster.nodes.all;
  }

  /** Enters how the cluster differs from the snapshot by now. */
  enterChanges(): void {
    const known = new Set(this.before);
    for (const node of this.before) if (!node.present) this.enter(this.removed, node);
    for (const node of this.cluster.nodes.all) {
      if (!known.has(node)) this.enter(this.added, node);
      else if (isServerless(node.object) && node.pods.some((pod) => pod.simulated)) this.serverless.add(node.name);
    }
  }

  /** Enters the nodes that an answer lists. Those that came for the changes are among them, and count once. */
  enterScaling({ nodesAdded, priceSources }: Scaling): void {
    for (const { name, hourlyPrice } of nodesAdded) this.added.set(name, hourlyPrice);
    this.cite(priceSources);
  }

  /** After `enterScaling`, a node that is still unknown was made for a single pod. */
  enterPlacements(workloads: readonly WorkloadFit[]): void {
    for (const { operation, placements } of workloads) {
      for (const { node: name } of operation === 'UNCHANGED' ? [] : placements) {
        const node = this.cluster.nodes.find(name);
        if (node ? isServerless(node.object) : !this.added.has(name)) this.serverless.add(name);
      }
    }
  }

  get bill(): Bill {
    const unknown = [...this.added, ...this.removed].flatMap(([name, price]) => (price === null ? name : []));
    const unpricedNodes = [...new Set([...unknown, ...this.serverless])].sort();
    const sum = (prices: Map<string, number | null>): number =>
      [...prices.values()].reduce<number>((total, price) => total + (price ?? 0), 0);
    const priceSources = [...this.sources.values()];
    return {
      ...moneyOf(unpricedNodes.length > 0 ? null : sum(this.added) - sum(this.removed)),
      currency: currencyOf(priceSources),
      nodesAdded: this.added.size,
      nodesRemoved: this.removed.size,
      unpricedNodes,
      priceSources,
    };
  }

  private enter(prices: Map<string, number | null>, node: ClusterNode): void {
    const price = priceOfNode(this.cluster, node);
    prices.set(node.name, price?.hourly ?? null);
    this.cite(sourcesOf([price]));
  }

  private cite(sources: readonly PriceSource[]): void {
    for (const source of sources) this.sources.set(source.description, source);
  }
}
