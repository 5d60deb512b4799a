// Mirrors IsClusterHealthy and IsNodeGroupHealthy in cluster-autoscaler/clusterstate/clusterstate.go.
import { countOf } from '../../base/collections.js';
import type { NodeObject } from '../../kubernetes/index.js';
import type { ClusterNode } from '../../model/node.js';
import type { Options } from './options.js';

export function isReady({ status }: NodeObject): boolean {
  return (status?.conditions?.find(({ type }) => type === 'Ready')?.status ?? 'True') === 'True';
}

export const isUp = (node: ClusterNode): boolean => node.alive && isReady(node.object);

/** The program leaves a group, or the whole cluster, alone while too many of its nodes are down. */
export function isHealthy(nodes: readonly ClusterNode[], { okUnreadyCount, maxUnreadyPercentage }: Options): boolean {
  const unready = countOf(nodes, (node) => !isUp(node));
  return unready <= okUnreadyCount || unready <= (maxUnreadyPercentage / 100) * nodes.length;
}

export const UNHEALTHY = 'Cluster is unhealthy: too many nodes are not Ready (--max-total-unready-percentage)';
