import { InvalidArgumentError } from 'commander';
import { scaled } from '../engine/base/int-or-percent.js';
import { listed } from './output/words.js';
import { CliError } from './session.js';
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
  const known = [...new Set(nodes.flatMap(({ pool }) => pool ?? []))].sort();
  const missing = pools?.find((pool) => !known.includes(pool));
  if (missing !== undefined) {
    const advice = known.length === 0 ? 'Select the nodes with -l.' : `Give ${listed(known, 10, 'or')}.`;
    throw new CliError(
      `No node${selector === undefined ? '' : ' that -l selects'} is in a pool "${missing}". ${advice}`,
    );
  }
  return nodes.filter(({ pool }) => pools?.includes(pool ?? '') ?? true).map(({ name }) => name);
}
