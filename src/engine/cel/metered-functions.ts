import { RE2JS } from 're2js';
import type { Run } from './run.js';
import { CelFailure } from './values.js';

const LONGEST_PATTERN = 2000;
const COST_PER_INSTRUCTION = 10;

/** RE2 takes at most the pattern's size for each character, and never backtracks. */
function compiled(run: Run, pattern: string, text: string): RE2JS {
  if (pattern.length > LONGEST_PATTERN) run.giveUp('a pattern is too long');
  // Paid first, since a pattern that does not compile has taken time too.
  run.charge(COST_PER_INSTRUCTION * pattern.length);
  const expression = RE2JS.compile(pattern);
  run.charge(COST_PER_INSTRUCTION * expression.programSize());
  run.chargeText(text.length * expression.programSize());
  return expression;
}

function find(run: Run, text: string, pattern: string): string {
  const matcher = compiled(run, pattern, text).matcher(text);
  return matcher.find() ? (matcher.group() ?? '') : '';
}

function join(run: Run, parts: readonly string[], separator = ''): string {
  run.chargeText(parts.length * separator.length);
  return parts.join(separator);
}

function replace(run: Run, text: string, old: string, replacement: string): string {
  return join(run, old === '' ? ['', ...Array.from(text), ''] : text.split(old), replacement);
}

function scalars(run: Run, list: readonly unknown[]): Set<unknown> {
  if (list.some((item) => typeof item === 'object')) run.giveUp('sets of lists or maps are not supported');
  return new Set(list.map((item) => (Number.isInteger(item) ? BigInt(item as number) : item)));
}

function shares(run: Run, list: readonly unknown[], others: readonly unknown[]): boolean[] {
  const members = scalars(run, list);
  return Array.from(scalars(run, others), (item) => members.has(item));
}

function numbers(run: Run, list: readonly unknown[]): readonly bigint[] {
  if (list.every((item) => typeof item === 'bigint')) return list;
  return run.giveUp('only lists of integers are summed or ranked');
}

function extreme(run: Run, list: readonly unknown[], sign: bigint): bigint {
  if (list.length === 0) throw new CelFailure('ERROR', `${sign > 0n ? 'max' : 'min'} called on empty list`);
  return numbers(run, list).reduce((best, item) => ((item - best) * sign > 0n ? item : best));
}

type List = readonly unknown[];

/**
 * Functions that need the run, by signature; a method's receiver comes first. Mirrors regex.go and lists.go in
 * k8s.io/apiserver/pkg/cel/library, and cel-go's ext/strings.go and ext/sets.go.
 */
export const METERED_FUNCTIONS = {
  '_matches(Run, string, string): bool': (run: Run, text: string, pattern: string) =>
    compiled(run, pattern, text).matcher(text).find(),
  '_find(Run, string, string): string': find,
  '_replace(Run, string, string, string): string': replace,
  '_join(Run, list): string': (run: Run, parts: readonly string[]) => join(run, parts),
  '_join(Run, list, string): string': join,
  '_sum(Run, list): int': (run: Run, list: List) => numbers(run, list).reduce((sum, item) => sum + item, 0n),
  '_max(Run, list): int': (run: Run, list: List) => extreme(run, list, 1n),
  '_min(Run, list): int': (run: Run, list: List) => extreme(run, list, -1n),
  '_sets_contains(Run, list, list): bool': (run: Run, a: List, b: List) => shares(run, a, b).every(Boolean),
  '_sets_intersects(Run, list, list): bool': (run: Run, a: List, b: List) => shares(run, a, b).some(Boolean),
  '_sets_equivalent(Run, list, list): bool': (run: Run, a: List, b: List) =>
    [...shares(run, a, b), ...shares(run, b, a)].every(Boolean),
};
