import { nodeGroupsIn } from '../../autoscalers/cluster-autoscaler/index.js';
import { countOf } from '../../base/collections.js';
import { counted } from '../../base/words.js';
import type { ConsolidateRequest } from '../../contract/consolidate.js';
import type { NodeObject } from '../../kubernetes/index.js';
import type { ClusterNode } from '../../model/node.js';
import { type NodePool, poolOf, zoneOf } from '../../providers/index.js';
import type { Session } from '../../simulation/session.js';
import type { Need } from '../packing/needs.js';

/** The bounds of a pool, or of one of cluster-autoscaler's node groups. */
export interface Size {
  readonly name: string;
  readonly min: number;
  readonly max: number;
  /** For a node that is there or planned. */
  has(node: NodeObject): boolean;
}

/** The request's minimum for a pool stands in for all others. A pool's maximum is already in its offers. */
export function sizesOf(
  { cluster, autoscaler }: Session,
  pools: readonly NodePool[],
  { minNodes = [] }: ConsolidateRequest,
): Size[] {
  const stated = new Map<string | null, number>(minNodes.map(({ pool, nodes }) => [pool, nodes]));
  const isIn = (node: NodeObject, pool: string | null): boolean =>
    pool !== null && poolOf(node, cluster.settings) === pool;
  const groups = autoscaler?.kind === 'CLUSTER_AUTOSCALER' ? nodeGroupsIn(cluster) : [];
  return [
    ...pools.map(({ name, minNodes: min = 0 }): Size => ({
      name,
      min: stated.get(name) ?? min,
      max: Infinity,
      has: (node) => isIn(node, name),
    })),
    ...groups.map(({ name, pool, zone, members, min, max }): Size => {
      const own = new Set(members);
      const has = (node: NodeObject): boolean =>
        own.has(node) || (isIn(node, pool) && (zone ?? zoneOf(node)) === zoneOf(node));
      return { name, min: stated.has(pool) ? 0 : min, max, has };
    }),
  ];
}

/** A pool that is below its minimum does not shrink. New nodes must fit under the maximum before any old one goes. */
export function sizeLimits(
  sizes: readonly Size[],
  nodes: readonly ClusterNode[],
  samples: readonly ClusterNode[],
): Need[] {
  return sizes.flatMap((size) => {
    const supply = [...nodes, ...samples].map(({ object }) => Number(size.has(object)));
    const present = countOf(nodes, ({ object }) => size.has(object));
    const least = Math.min(size.min, present);
    const floor: Need = {
      amount: least,
      supply,
      shortfall: () => `the pool ${size.name} would be below its minimum of ${counted(size.min, 'node')}`,
      isLimit: true,
    };
    const ceiling: Need = {
      amount: Math.min(0, present - size.max),
      supply: supply.map((each, i) => (i < nodes.length ? 0 : -each)),
      shortfall: () => `the pool ${size.name} would be above its maximum`,
      isLimit: true,
    };
    return [...(least > 0 ? [floor] : []), ...(size.max < Infinity ? [ceiling] : [])];
  });
}
