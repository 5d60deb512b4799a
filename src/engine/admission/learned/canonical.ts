import { compareText } from '../../base/collections.js';

function isUnset(key: string, value: unknown): boolean {
  if (key === 'matchLabels') return Object.keys(value ?? {}).length === 0;
  return value === '' || (Array.isArray(value) && value.length === 0);
}

/** One spelling for all values that the API server stores alike. An empty selector is not an absent one, and stays. */
export function canonical(value: object | boolean | number): string {
  return JSON.stringify(value, (key, field: unknown) => {
    if (typeof field !== 'object' || field === null || Array.isArray(field)) return field;
    const entries = Object.entries(field).filter(([name, it]) => key === 'matchLabels' || !isUnset(name, it));
    return Object.fromEntries(entries.sort(([a], [b]) => compareText(a, b)));
  });
}

/** Whether two JSON values are equal field by field. Those that are not may still be spelled alike. */
export function isSameValue(a: unknown, b: unknown): boolean {
  if (a === b) return true;
  if (typeof a !== 'object' || typeof b !== 'object' || a === null || b === null) return false;
  const fields = Object.entries(a);
  return (
    fields.length === Object.keys(b).length && fields.every(([key, value]) => isSameValue(value, Reflect.get(b, key)))
  );
}
