import { groupBy } from '../../base/collections.js';
import type { IntegerProgram, Solver } from '../../inputs.js';
import type { Need } from './needs.js';

/** A node that may stay or go, or a kind of which many may be added. */
export interface Choice {
  readonly cost: number;
  readonly least: number;
  readonly most: number;
}

export interface Cover {
  /** How many to have of each choice. */
  readonly counts: readonly number[];
  /** No counts that meet the needs cost less. */
  readonly bound: number;
}

type Row = IntegerProgram['rows'][number];

/** Choices that the solver cannot tell apart are one variable, so a thousand nodes are a few dozen. */
interface Column extends Choice {
  readonly members: readonly (Choice & { readonly position: number })[];
  readonly supply: readonly number[];
}

/** Nodes of one type differ by a few KiB of memory. */
const DIGITS = 4;

export function suppliedBy(counts: readonly number[], { supply }: Need): number {
  return counts.reduce((sum, count, i) => (count > 0 ? sum + count * (supply[i] ?? 0) : sum), 0);
}

/** Asks for a share more of each load, as far as the choices have it. */
export function withMargin(needs: readonly Need[], choices: readonly Choice[], margin: number): Need[] {
  const everything = choices.map(({ most }) => most);
  return needs.map((need) => {
    if (need.isLimit) return need;
    const amount = Math.min(Math.floor(need.amount * (1 + margin)), suppliedBy(everything, need));
    return { ...need, amount: Math.max(need.amount, amount) };
  });
}

/** Gives a token price to what may be added for free, or the solver would take thousands as gladly as one. */
export function withNothingFree(choices: readonly Choice[]): Choice[] {
  const cheapest = choices.reduce((least, { cost }) => (cost > 0 ? Math.min(least, cost) : least), 1);
  return choices.map((choice) => (choice.cost > 0 || choice.most <= 1 ? choice : { ...choice, cost: cheapest / 100 }));
}

/**
 * The cheapest counts that meet every need; null if none was found. Of choices that are alike, the earlier are taken.
 */
export function cheapestCover(solver: Solver, choices: readonly Choice[], all: readonly Need[]): Cover | null {
  const needs = all.filter(({ amount, isLimit }) => amount > 0 || isLimit);
  const columns = columnsOf(choices, needs);
  // What is spent in any case would count in the solver's relative gap.
  const given = columns.reduce((sum, { cost, least, most }) => (least === most ? sum + cost * least : sum), 0);
  const variables = columns.map(({ cost, least, most }) => ({
    cost: least === most ? 0 : cost,
    least,
    most,
    isWhole: true,
  }));
  const rows: Row[] = [];
  const addVariable = (isWhole: boolean): number => variables.push({ cost: 0, least: 0, most: 1, isWhole }) - 1;

  const isUsed = needs.some(({ sparesOne }) => sparesOne) ? columns.map(() => addVariable(true)) : [];
  for (const [c, flag] of isUsed.entries()) rows.push(atLeast(0, [flag, columns[c]?.most ?? 0], [c, -1]));
  for (const [n, { amount, sparesOne, isLimit }] of needs.entries()) {
    // Bytes and cores become shares of the need, which keeps the matrix well scaled.
    const unit = isLimit ? 1 : amount;
    const terms = columns.map(({ supply }, c) => [c, (supply[n] ?? 0) / unit] as const);
    if (sparesOne) {
      const largest = addVariable(false);
      for (const [c, share] of terms) rows.push(atLeast(0, [largest, 1], [isUsed[c] ?? 0, -share]));
      terms.push([largest, -1]);
    }
    rows.push(atLeast(amount / unit, ...terms));
  }

  const solution = columns.length === 0 ? null : solver({ variables, rows });
  if (solution === null) return null;
  const counts = choices.map(({ least }) => least);
  for (const [c, { members, least }] of columns.entries()) {
    let left = Math.round(solution.values[c] ?? 0) - least;
    for (const member of members) {
      const more = Math.min(left, member.most - member.least);
      counts[member.position] = member.least + more;
      left -= more;
    }
  }
  return { counts, bound: given + solution.bound };
}

function atLeast(least: number, ...terms: Row['terms']): Row {
  return { least, terms: terms.filter(([, factor]) => factor !== 0) };
}

function columnsOf(choices: readonly Choice[], needs: readonly Need[]): Column[] {
  const described = choices.map((choice, position) => ({
    ...choice,
    position,
    // One node cannot do more than meet a need.
    supply: needs.map(({ supply, amount, isLimit }) => Math.min(supply[position] ?? 0, isLimit ? Infinity : amount)),
  }));
  const alike = groupBy(described, ({ cost, least, most, supply }) =>
    [cost, least, most, ...supply.map((each) => each.toPrecision(DIGITS))].join(),
  );
  return [...alike.values()].map((members) => ({
    members,
    cost: members[0]?.cost ?? 0,
    least: members.reduce((sum, { least }) => sum + least, 0),
    most: members.reduce((sum, { most }) => sum + most, 0),
    supply: needs.map((_, n) => members.reduce((most, { supply }) => Math.max(most, supply[n] ?? 0), -Infinity)),
  }));
}
