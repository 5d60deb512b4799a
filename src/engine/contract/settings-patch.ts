// Apart from the schemas, so that the web console can bundle it without zod.
import { isFields } from '../base/fields.js';

type Fields = Readonly<Record<string, unknown>>;

/** Lists whose entries have a `name`. A patch may give such a list as a mapping by name, to touch only some entries. */
export const NAMED_LISTS = ['instanceTypes', 'nodePools'] as const;

/** A cloud's replies. Two of them merged would be neither. */
const REPLACED_WHOLE = new Set(['pricing.quotes', 'network.vpcCniPodLimits']);

/** Settings with a JSON Merge Patch (RFC 7396) applied, which have yet to be validated. */
export function patchedSettings(settings: object, patch: Fields): unknown {
  return merged(settings, patch, '');
}

function merged(target: unknown, patch: unknown, path: string): unknown {
  if (!isFields(patch) || REPLACED_WHOLE.has(path)) return patch;
  const isNamedList = NAMED_LISTS.some((name) => name === path);
  const fields = new Map(isNamedList ? entriesByName(target) : Object.entries(isFields(target) ? target : {}));
  for (const [key, value] of Object.entries(patch)) {
    if (value === null) fields.delete(key);
    else if (value !== undefined) fields.set(key, merged(fields.get(key), value, path === '' ? key : `${path}.${key}`));
  }
  if (!isNamedList) return Object.fromEntries(fields);
  return [...fields].map(([name, entry]) => (isFields(entry) ? { ...entry, name } : entry));
}

function entriesByName(list: unknown): [string, unknown][] {
  const entries: readonly unknown[] = Array.isArray(list) ? list : [];
  return entries.filter(isFields).map((entry) => [String(entry['name']), entry]);
}

/** The patch that lays settings over others: the entries of its named lists join theirs, and do not replace them. */
export function asOverlay(settings: Fields): Fields {
  const lists = NAMED_LISTS.flatMap((list): [string, Fields][] => {
    const entries = settings[list];
    if (!Array.isArray(entries)) return [];
    const names = entries.map((entry: unknown) => (isFields(entry) ? entry['name'] : undefined));
    // A list with a missing or repeated name stays one, so that validation finds the fault.
    const isSound = names.every((name) => typeof name === 'string') && new Set(names).size === names.length;
    return isSound ? [[list, Object.fromEntries(entriesByName(entries))]] : [];
  });
  return { ...settings, ...Object.fromEntries(lists) };
}
