import { compareText, groupBy } from '../../base/collections.js';
import type { PoolLayout } from '../../contract/migrate.js';
import type { Cluster } from '../../model/cluster.js';
import type { ClusterNode } from '../../model/node.js';
import type { Pod } from '../../model/pod.js';
import { zoneOf } from '../../providers/index.js';

export type Zone = string | null;

export const sumOf = <T>(items: readonly T[], amountOf: (item: T) => number): number =>
  items.reduce((sum, item) => sum + amountOf(item), 0);

export const movingPods = (node: ClusterNode): Pod[] => node.pods.filter((pod) => pod.active && !pod.belongsToNode);

export function byZone(nodes: readonly ClusterNode[]): Map<Zone, ClusterNode[]> {
  const groups = groupBy(nodes, ({ labels }) => zoneOf({ metadata: { labels } }));
  return new Map([...groups].sort(([a], [b]) => compareText(a ?? '', b ?? '')));
}

/** kube-scheduler scatters small pods over all new nodes, and a large one that comes after them finds no gap. */
export function largestPodsFirst({ nodes: { resources } }: Cluster, nodes: readonly ClusterNode[]): ClusterNode[] {
  const shares = ['cpu', 'memory'].map((name) => {
    const total = sumOf(nodes, (node) => resources.get(name).allocatable.at(node)) || 1;
    return ({ shape }: Pod): number => shape.request(name) / total;
  });
  const largestOn = (node: ClusterNode): number =>
    Math.max(0, ...shares.flatMap((shareOf) => movingPods(node).map(shareOf)));
  const sizes = new Map(nodes.map((node) => [node, largestOn(node)]));
  return nodes.toSorted((a, b) => (sizes.get(b) ?? 0) - (sizes.get(a) ?? 0));
}

export function layoutOf(cluster: Cluster, nodes: readonly ClusterNode[]): Omit<PoolLayout, 'instanceTypes'> {
  const daemons = nodes.flatMap(({ pods }) => pods.filter((pod) => pod.active && pod.belongsToNode));
  const allocatable = (name: string): number =>
    sumOf(nodes, (it) => cluster.nodes.resources.get(name).allocatable.at(it));
  const taken = (name: string): number => sumOf(daemons, ({ shape }) => shape.request(name));
  return {
    nodes: nodes.length,
    zones: [...byZone(nodes)].map(([zone, { length }]) => ({ zone, nodes: length })),
    room: {
      cpu: allocatable('cpu') / 1000,
      memory: allocatable('memory'),
      podSlots: allocatable('pods'),
      podIps: nodes.some(({ podIps }) => podIps === null) ? null : sumOf(nodes, ({ podIps }) => podIps ?? 0),
      daemonPods: daemons.length,
      daemonCpu: taken('cpu') / 1000,
      daemonMemory: taken('memory'),
    },
  };
}
