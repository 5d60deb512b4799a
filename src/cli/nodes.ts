import { InvalidArgumentError } from 'commander';
import { scaled } from '../engine/base/int-or-percent.js';
import { type Fields, isFields, valueAt } from '../ingest/values.js';
import { listed } from './output/words.js';
import { CliError, type Session } from './session.js';
import type { Planner } from './sources/planner.js';

export interface NodeChoice {
  readonly nodes?: readonly string[];
  readonly selector?: string;
  readonly snapshot?: string;
}

/** A count, or a share such as `25%`. */
export type Share = number | `${number}%`;

export function share(text: string): Share {
  const [, amount, percent] = /^(\d+)(%?)$/.exec(text) ?? [];
  if (amount === undefined || (percent === '%' && Number(amount) > 100)) {
    throw new InvalidArgumentError('Expected a whole number, or a percentage such as 25%.');
  }
  return percent === '%' ? `${Number(amount)}%` : Number(amount);
}

/** Rounds as a Deployment does, down for what is unavailable and up for a surge, but never a real share to nothing. */
export function countOfShare(
  given: Share | undefined,
  total: number,
  round: (n: number) => number,
): number | undefined {
  if (typeof given !== 'string') return given;
  return given === '0%' ? 0 : Math.max(1, scaled(given, total, round));
}

function poolsOf(nodes: readonly { readonly pool: string | null }[]): string[] {
  return [...new Set(nodes.flatMap(({ pool }) => pool ?? []))].sort();
}

/** Settings may describe a pool that has no nodes yet. Without a template, it is more likely a misspelt name. */
export async function warnOfEmptyPools(
  { nodePools }: Fields,
  planner: Planner,
  session: Session,
  snapshot?: string,
): Promise<void> {
  const named = Object.entries(isFields(nodePools) ? nodePools : {}).flatMap(([name, pool]) =>
    pool !== null && valueAt(pool, 'template') === undefined ? name : [],
  );
  if (named.length === 0) return;
  const known = poolsOf((await planner.ask('podLimits', { snapshot })).nodes);
  const others = known.length === 0 ? '' : ` The nodes are in ${listed(known, 10)}.`;
  for (const name of named)
    if (!known.includes(name)) session.note(`warning: No node is in a pool "${name}".${others}`);
}

/** The names of the nodes that are chosen, within `pools` if there are any. Which label makes a pool is the engine's to say. */
export async function chosenNodes(
  planner: Planner,
  { nodes: named, selector, snapshot }: NodeChoice,
  pools: readonly string[] | undefined,
): Promise<string[]> {
  if (named?.length) {
    if (pools !== undefined) throw new CliError('Name the nodes or a pool, not both');
    return [...new Set(named)];
  }
  const { nodes } = await planner.ask('podLimits', { selector, snapshot });
  const known = poolsOf(nodes);
  const missing = pools?.find((pool) => !known.includes(pool));
  if (missing !== undefined) {
    const advice = known.length === 0 ? 'Select the nodes with -l.' : `Give ${listed(known, 10, 'or')}.`;
    throw new CliError(
      `No node${selector === undefined ? '' : ' that -l selects'} is in a pool "${missing}". ${advice}`,
    );
  }
  return nodes.filter(({ pool }) => pools?.includes(pool ?? '') ?? true).map(({ name }) => name);
}
