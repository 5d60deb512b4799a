import type { CapacityRow } from '../contract/capacity.js';
import type { NodeObject } from '../kubernetes/index.js';
import type { Cluster } from '../model/cluster.js';
import { compareText, getOrCreate, groupBy } from '../base/collections.js';
import { labelOf } from '../kubernetes/labels.js';
import type { ClusterNode } from '../model/node.js';
import { isServerless, poolOf, zoneOf } from '../providers/index.js';
import { type Amount, rounded, unitOf, Usage } from './usage.js';

const DIMENSIONS = ['CLUSTER', 'POOL', 'ZONE', 'NODE', 'NAMESPACE'] as const;

export type Grouping = { readonly by: (typeof DIMENSIONS)[number] } | { readonly by: 'LABEL'; readonly key: string };

export interface GroupTotals {
  readonly group: string | null;
  /** Null for a namespace. */
  readonly nodes: number | null;
  readonly amounts: readonly Amount[];
}

export function parseGrouping(text: string): Grouping {
  const by = DIMENSIONS.find((dimension) => dimension === text.toUpperCase());
  return by ? { by } : { by: 'LABEL', key: text.replace(/^label:/i, '') };
}

/** By name, with the nameless group last. */
export function byGroup({ group: a }: { group: string | null }, { group: b }: { group: string | null }): number {
  return a === null || b === null ? Number(a === null) - Number(b === null) : compareText(a, b);
}

/** A serverless node claims a capacity that stands for no machine, and would swamp every total. */
export function countedNodes(cluster: Cluster): ClusterNode[] {
  return cluster.nodes.all.filter((node) => !isServerless(node.object));
}

/** The node with the labels that it has now, which a what-if change may have set. */
function relabelled({ object, labels }: ClusterNode): NodeObject {
  return labels === object.metadata.labels ? object : { ...object, metadata: { ...object.metadata, labels } };
}

export function groupOf(cluster: Cluster, node: ClusterNode, grouping: Grouping): string | null {
  if (grouping.by === 'LABEL') return labelOf(node.labels, grouping.key) ?? null;
  if (grouping.by === 'POOL') return poolOf(relabelled(node), cluster.settings);
  if (grouping.by === 'ZONE') return zoneOf(relabelled(node));
  return grouping.by === 'NODE' ? node.name : cluster.facts.cluster;
}

function namespaceTotals(nodes: readonly ClusterNode[]): GroupTotals[] {
  const usages = new Map<string, Usage>();
  for (const { pods } of nodes) {
    for (const pod of pods) getOrCreate(usages, pod.shape.namespace, () => new Usage()).addPod(pod);
  }
  return Array.from(usages, ([group, { amounts }]) => ({ group, nodes: null, amounts }));
}

export function totalsOf(cluster: Cluster, nodes: readonly ClusterNode[], grouping: Grouping): GroupTotals[] {
  if (grouping.by === 'NAMESPACE') return namespaceTotals(nodes).sort(byGroup);
  const groups = groupBy(nodes, (node) => groupOf(cluster, node, grouping));
  return Array.from(groups, ([group, members]) => ({
    group,
    nodes: members.length,
    amounts: Usage.ofNodes(cluster, members).amounts,
  })).sort(byGroup);
}

export function capacityRowOf(
  takenAt: string,
  { group, nodes }: Omit<GroupTotals, 'amounts'>,
  { resource, allocatable, requested }: Amount,
): CapacityRow {
  const ofNodes = (amount: number): number | null => (nodes === null ? null : rounded(resource, amount));
  return {
    takenAt,
    group,
    resource,
    unit: unitOf(resource),
    nodes,
    allocatable: ofNodes(allocatable),
    requested: rounded(resource, requested),
    free: ofNodes(allocatable - requested),
  };
}
