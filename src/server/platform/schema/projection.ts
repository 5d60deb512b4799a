import { isRecord } from './inspect.js';

/** The fields to keep, each with those to keep of it. Null keeps a value whole. */
export type Projection = { readonly [field: string]: Projection } | null;

/** `project({ a: [{ b: 1, c: 2 }], d: 3 }, { a: { b: null } })` is `{ a: [{ b: 1 }] }`. */
export function project(value: unknown, projection: Projection): unknown {
  if (projection === null) return value;
  if (Array.isArray(value)) return value.map((item) => project(item, projection));
  if (!isRecord(value)) return value;
  return Object.fromEntries(Object.entries(projection).map(([field, below]) => [field, project(value[field], below)]));
}
