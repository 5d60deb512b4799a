import type { Figure } from '../contract/providers.js';
import type { ClusterSettings } from '../contract/settings.js';
import type { NodeObject } from '../kubernetes/index.js';
import { capacityOf, commonest } from './node-facts.js';
import type { PoolTraits } from './provider.js';

/** How a provider sets max pods where that is a choice made for each pool, and no property of the type. */
export interface SlotChoice {
  readonly poolLabel: string;
  readonly byDefault: number;
  readonly source: string;
}

/** What the pool says or shows, then the settings, then the cluster's other nodes, then the provider's default. */
export function slotsOfPool(
  { poolLabel, byDefault, source }: SlotChoice,
  pool: PoolTraits,
  nodes: readonly NodeObject[],
  settings: ClusterSettings,
): Figure {
  const name = pool.labels?.[poolLabel];
  const members = name === undefined ? [] : nodes.filter(({ metadata }) => metadata.labels?.[poolLabel] === name);
  const slotsOf = (some: readonly NodeObject[]): number | undefined =>
    commonest(some.map((node) => capacityOf(node, 'pods')).filter((slots) => slots > 0));
  const choices = [
    [pool.maxPods, "the pool's setting", 'SETTINGS'],
    [slotsOf(members), "as on the pool's nodes", 'NODE'],
    [settings.network?.maxPods, "the pool's setting", 'SETTINGS'],
    [slotsOf(nodes), 'as on most nodes', 'NODE'],
  ] as const;
  const [value = byDefault, how, basis] = choices.find(([slots]) => slots) ?? [byDefault, 'the default', 'PUBLISHED'];
  return { name: 'Max pods', value, arithmetic: `${how} = ${value}`, basis, source };
}
