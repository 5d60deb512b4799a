import type { Patch } from '../contract/fit.js';
import { InputError } from '../base/input-error.js';

/** One step of a JSON Pointer. */
export function pointerStep(key: string): string {
  return key.replaceAll('~', '~0').replaceAll('/', '~1');
}

/** Applies one RFC 6902 step and leaves `document` as it was. `path` names the request field, for the error. */
export function applyPatch(document: unknown, { op, path: pointer, value }: Patch, path: string): unknown {
  const missing = (): InputError => InputError.at('INVALID_PATCH', path, `The object has nothing at ${pointer}`);
  const edit = (target: unknown, [key = '', ...rest]: readonly string[]): unknown => {
    if (typeof target !== 'object' || target === null) throw missing();
    const adds = rest.length === 0 && op === 'add';
    const removes = rest.length === 0 && op === 'remove';
    const next = (old: unknown): unknown => (rest.length > 0 ? edit(old, rest) : value);

    if (Array.isArray(target)) {
      const items: readonly unknown[] = target;
      const index = key === '-' ? items.length : /^\d+$/.test(key) ? Number(key) : Infinity;
      if (index > items.length - (adds ? 0 : 1)) throw missing();
      return items.toSpliced(index, adds ? 0 : 1, ...(removes ? [] : [next(items[index])]));
    }
    const fields = new Map<string, unknown>(Object.entries(target));
    if (!adds && fields.get(key) === undefined) throw missing();
    if (removes) fields.delete(key);
    else fields.set(key, next(fields.get(key)));
    return Object.fromEntries(fields);
  };
  const keys = pointer.split('/').slice(1);
  return edit(
    document,
    keys.map((key) => key.replaceAll('~1', '/').replaceAll('~0', '~')),
  );
}
