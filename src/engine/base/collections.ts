/** Bytewise order, as Go sorts strings; `localeCompare` would differ between machines. */
export function compareText(a: string, b: string): number {
  if (a === b) return 0;
  return a < b ? -1 : 1;
}

export function byName(a: { readonly name: string }, b: { readonly name: string }): number {
  return compareText(a.name, b.name);
}

export function getOrCreate<K, V>(
  map: { get(key: K): V | undefined; set(key: K, value: NoInfer<V>): unknown },
  key: K,
  create: () => V,
): V {
  let value = map.get(key);
  if (value === undefined) map.set(key, (value = create()));
  return value;
}

export function countOf<T>(items: Iterable<T>, counts: (item: T) => boolean): number {
  let total = 0;
  for (const item of items) if (counts(item)) total++;
  return total;
}

export function sumOf<T>(items: Iterable<T>, amountOf: (item: T) => number): number {
  let sum = 0;
  for (const item of items) sum += amountOf(item);
  return sum;
}

export function groupBy<T, K>(items: Iterable<T>, keyOf: (item: T) => K): Map<K, T[]> {
  const groups = new Map<K, T[]>();
  for (const item of items) getOrCreate(groups, keyOf(item), (): T[] => []).push(item);
  return groups;
}

export function inGroupsOf<T>(items: readonly T[], size: number): T[][] {
  return Array.from({ length: Math.ceil(items.length / size) }, (_, i) => items.slice(i * size, (i + 1) * size));
}

/** The first item in the given order, without sorting them all. */
export function firstBy<T>(items: Iterable<T>, compare: (a: T, b: T) => number): T | undefined {
  let first: T | undefined;
  for (const item of items) if (first === undefined || compare(item, first) < 0) first = item;
  return first;
}

/** For hot paths: on Node 20, `{ ...base, ...change }` costs a microsecond for each field that `base` lacks. */
export function amended<Base extends object, Change extends object>(base: Base, change: Change): Base & Change {
  return Object.assign({}, base, change);
}
