import { createHmac } from 'node:crypto';
import { isFields, isList, type Fields } from '../values.js';
import type { Reader, Reading } from './reading.js';
import { anything, dropped } from './structures.js';

const DIGEST_LENGTH = 22;

/** What the API server fills in among volume options. A field with this value counts as absent. */
const DEFAULT_OPTIONS = new Map<unknown, unknown>(
  Object.entries({
    apiVersion: 'v1',
    cachingMode: 'ReadWrite',
    defaultMode: 0o644,
    divisor: '0',
    expirationSeconds: 3600,
    iscsiInterface: 'default',
    keyring: '/etc/ceph/keyring',
    kind: 'Shared',
    readOnly: false,
    storageMode: 'ThinProvisioned',
    user: 'admin',
  }),
);

/** A field that is never kept. In a controller's template it goes into the digest of its container or template. */
export function secret(reader: Reader = anything()): Reader {
  return (value, reading) => {
    if (reading.secrets === null && !reading.strict) return undefined;
    const spelling = canonical(reading.path.at(-1), reader(value, reading));
    if (spelling !== undefined) addSecret(spelling, reading);
    return undefined;
  };
}

export function addSecret(spelling: string, { secrets, path }: Reading): void {
  secrets?.entries.push(`${JSON.stringify(path.slice(secrets.depth))}${spelling}`);
}

/** The field that `digested` writes. It is read back there. */
export const secretsDigest = dropped;

/**
 * Gives a mapping a `secretsDigest` over the secret fields inside it. A template always gets one; a container only
 * inside a template, since no pod is ever compared.
 */
export function digested(scope: 'template' | 'container', reader: Reader): Reader {
  return (value, reading) => {
    const outer = reading.secrets;
    if (outer === null && scope === 'container') return reader(value, reading);
    const entries: string[] = [];
    reading.secrets = { depth: reading.path.length, entries };
    const kept = reader(value, reading);
    reading.secrets = outer;
    if (!isFields(kept) || !isFields(value)) return kept;
    if (scope === 'template') setParts(kept, value, entries, reading.options.salt);
    setDigest(kept, value.secretsDigest, entries, reading.options.salt);
    return kept;
  };
}

/** An object that was stripped before keeps its digest, unless it has gained secret fields since. */
function setDigest(kept: Fields, earlier: unknown, entries: string[], salt: string): void {
  const isDigest = typeof earlier === 'string' && earlier.length === DIGEST_LENGTH;
  if (entries.length === 0) {
    if (isDigest) kept.secretsDigest = earlier;
    return;
  }
  if (isDigest) entries.push(earlier);
  kept.secretsDigest = digestOf(entries, salt);
}

function digestOf(entries: readonly string[], salt: string): string {
  return createHmac('sha256', salt).update(entries.toSorted().join('\n')).digest('base64url').slice(0, DIGEST_LENGTH);
}

/** What stands for one of a template's unlisted annotations. */
export function annotationDigest(key: string, value: string, salt: string): string {
  return digestOf([JSON.stringify(['metadata', 'annotations', key]) + JSON.stringify(value)], salt);
}

/** Lets the engine tell an annotation that a manifest lacks from one that it changes. */
function setParts(kept: Fields, raw: Fields, entries: readonly string[], salt: string): void {
  if (entries.length === 0) return;
  // A stripped template that has gained secret fields has parts that no longer add up.
  if (raw.secretsDigest !== undefined) {
    delete kept.secretParts;
    return;
  }
  const isAnnotation = (entry: string): boolean => entry.startsWith('["metadata"');
  const options = entries.filter((entry) => !isAnnotation(entry));
  kept.secretParts = {
    ...(options.length > 0 && { volumes: digestOf(options, salt) }),
    annotations: entries
      .filter(isAnnotation)
      .map((entry) => digestOf([entry], salt))
      .sort(),
  };
}

/** One spelling for all values that the API server stores alike; undefined for those that it takes as unset. */
function canonical(key: unknown, value: unknown): string | undefined {
  if (value === undefined || value === '' || DEFAULT_OPTIONS.get(key) === value) return undefined;
  if (isList(value)) {
    return value.length === 0 ? undefined : `[${value.map((element) => canonical(null, element) ?? '""').join()}]`;
  }
  if (!isFields(value)) return JSON.stringify(key === 'divisor' && typeof value === 'number' ? String(value) : value);
  const fields = Object.keys(value)
    .sort()
    .flatMap((name) => {
      const spelling = canonical(name, value[name]);
      return spelling === undefined ? [] : `${JSON.stringify(name)}:${spelling}`;
    });
  return fields.length === 0 ? undefined : `{${fields.join()}}`;
}
