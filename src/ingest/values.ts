import { type Fields, isFields } from '../engine/base/fields.js';

export { type Fields, isFields };

export function isList(value: unknown): value is readonly unknown[] {
  return Array.isArray(value);
}

export function isDeeperThan(limit: number, value: unknown): boolean {
  if (typeof value !== 'object' || value === null) return false;
  if (limit === 0) return true;
  if (isList(value)) return value.some((item) => isDeeperThan(limit - 1, item));
  for (const key in value) if (isDeeperThan(limit - 1, (value as Fields)[key])) return true;
  return false;
}

/** What lies at a path inside a value that has not been validated. */
export function valueAt(root: unknown, ...path: readonly string[]): unknown {
  let value = root;
  for (const key of path) {
    if (typeof value !== 'object' || value === null || !Object.hasOwn(value, key)) return undefined;
    value = Reflect.get(value, key);
  }
  return value;
}

export function textAt(root: unknown, ...path: readonly string[]): string | undefined {
  const value = valueAt(root, ...path);
  return typeof value === 'string' && value !== '' ? value : undefined;
}
