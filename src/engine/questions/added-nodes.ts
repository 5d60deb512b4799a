import type { AddedNode, Scaling } from '../contract/autoscaling.js';
import type { Cluster } from '../model/cluster.js';
import type { ClusterNode } from '../model/node.js';
import {
  capacityTypeOf,
  catalogueOf,
  instanceTypeOf,
  poolOf,
  type Price,
  sourcesOf,
  zoneOf,
} from '../providers/index.js';
import type { Context } from '../simulation/context.js';
import type { EventQueue } from '../simulation/event-queue.js';
import { type Launch, scalingOf } from '../simulation/scaling/launches.js';

/** Which launches are part of the time that an answer tells of. The others came before its second zero. */
type Clocks = (clock: EventQueue) => boolean;

function describeNode(cluster: Cluster, node: ClusterNode, readyAtSeconds: number): AddedNode {
  return {
    name: node.name,
    pool: poolOf(node.object, cluster.settings) ?? '',
    instanceType: instanceTypeOf(node.object),
    zone: zoneOf(node.object),
    capacityType: capacityTypeOf(node.labels),
    hourlyPrice: catalogueOf(cluster).priceOf(node.labels)?.hourly ?? null,
    readyAtSeconds,
    uncertainty: null,
  };
}

function describe(cluster: Cluster, node: ClusterNode, launch: Launch, isTold: Clocks): AddedNode {
  const { pool, uncertainty = null } = launch.order;
  return { ...describeNode(cluster, node, isTold(launch.clock) ? launch.readyAtSeconds : 0), pool, uncertainty };
}

/**
 * The nodes that the autoscaler has added in this question, and that are still there; and `others`, with their times.
 */
export function scalingReport(
  cluster: Cluster,
  isTold: Clocks = () => true,
  others: ReadonlyMap<ClusterNode, number> = new Map(),
): Scaling {
  const launches = [...scalingOf(cluster).launches].filter(([node]) => node.present);
  return {
    nodesAdded: [
      ...launches.map(([node, launch]) => describe(cluster, node, launch, isTold)),
      ...[...others].map(([node, seconds]) => describeNode(cluster, node, seconds)),
    ],
    priceSources: sourcesOf([...launches, ...others].map(([node]) => catalogueOf(cluster).priceOf(node.labels))),
  };
}

/**
 * For an answer made of many simulations: lists the nodes that each adds, and remembers where their prices are from.
 */
export class AddedPrices {
  private readonly prices: (Price | null)[] = [];

  get sources(): Scaling['priceSources'] {
    return sourcesOf(this.prices);
  }

  nodesAddedBy({ cluster, clock }: Context): AddedNode[] {
    const own = [...scalingOf(cluster).launches].filter(([node, launch]) => node.present && launch.clock === clock);
    this.prices.push(...own.map(([node]) => catalogueOf(cluster).priceOf(node.labels)));
    return own.map(([node, launch]) => describe(cluster, node, launch, () => true));
  }
}
