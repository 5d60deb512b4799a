import type { ClusterSettings, NodePoolSettings } from '../contract/settings.js';
import type { LabelSelector, NodeObject } from '../kubernetes/index.js';
import { matchesSelector, parseSelector } from '../kubernetes/selectors.js';
import { KARPENTER_POOL_LABEL, type Labelled } from './node-facts.js';
import { isServerless, marksOf } from './registry.js';

/** Marks the planned nodes of a pool that has neither a selector nor a provider's label. */
export const PLANNED_POOL_LABEL = 'stowage/node-pool';

/** A pool needs no more than a label, so these cover services whose networks are not modelled too. */
export const POOL_LABELS: readonly string[] = [
  KARPENTER_POOL_LABEL,
  ...marksOf(({ pool }) => pool),
  'doks.digitalocean.com/node-pool',
  'kops.k8s.io/instancegroup',
  PLANNED_POOL_LABEL,
];

export interface NodePool extends NodePoolSettings {
  /** Its present nodes, in the order in which they were given. */
  readonly nodes: readonly NodeObject[];
}

// eslint-disable-next-line no-restricted-syntax -- A pure memo that goes with its settings, which may have no cluster.
const parsedSelectors = new WeakMap<NodePoolSettings, LabelSelector>();

export function selectorOf(pool: NodePoolSettings, path = 'nodePools'): LabelSelector | null {
  if (pool.selector === undefined) return null;
  const selector = parsedSelectors.get(pool) ?? parseSelector(pool.selector, path);
  parsedSelectors.set(pool, selector);
  return selector;
}

/** The first pool of the settings whose selector matches the node, or else the one that a provider's label names. */
export function poolOf({ metadata: { labels = {} } }: Labelled, settings: ClusterSettings): string | null {
  for (const pool of settings.nodePools ?? []) {
    const selector = selectorOf(pool);
    if (selector !== null && matchesSelector(selector, labels)) return pool.name;
  }
  const label = POOL_LABELS.find((key) => key in labels);
  return label === undefined ? null : (labels[label] ?? null);
}

/** The pools that have nodes, and those that only the settings know, by name. Serverless nodes are in none. */
export function nodePoolsOf(nodes: readonly NodeObject[], settings: ClusterSettings): NodePool[] {
  const pools = new Map<string, NodePoolSettings & { nodes: NodeObject[] }>(
    settings.nodePools?.map((pool) => [pool.name, { ...pool, nodes: [] }]),
  );
  for (const node of nodes) {
    const name = isServerless(node) ? null : poolOf(node, settings);
    if (name === null) continue;
    const pool = pools.get(name) ?? { name, nodes: [] };
    pool.nodes.push(node);
    pools.set(name, pool);
  }
  return [...pools.values()].sort((a, b) => (a.name < b.name ? -1 : 1));
}
