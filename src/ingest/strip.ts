import { randomUUID } from 'node:crypto';
import { dump } from 'js-yaml';
import { adapterFor, ADAPTERS } from '../engine/operators/index.js';
import { withPlainKind, WORKLOAD_KINDS } from './kind-names.js';
import { DEFAULT_LIMITS } from './limits.js';
import { ManifestReader, type ManifestOptions } from './read-manifest.js';
import { resourceReader } from './reduce/custom/resource.js';
import { Reading } from './reduce/reading.js';
import { READERS } from './reduce/reduce.js';
import { isFields, isList, valueAt } from './values.js';

const REMOVED = '[removed]';
const NOTHING_KEPT = { apiVersion: 'v1', kind: 'List', items: [] };

/** A manifest without its secrets, as YAML that gives the same answer on a snapshot with this salt. */
export function stripManifest(text: string, options: ManifestOptions): string {
  const { objects, resources, customResources, counted } = new ManifestReader(text, options);
  const documents: object[] = [...objects.map(withPlainKind), ...resources, ...customResources, ...counted];
  if (documents.length === 0) documents.push(NOTHING_KEPT);
  return documents.map((document) => dump(document, { noRefs: true, skipInvalid: true, lineWidth: -1 })).join('---\n');
}

/** What a snapshot would keep of a JSON Patch's value, were it at `pointer` in a workload or a custom resource. */
export function stripPatchValue(
  pointer: string,
  value: unknown,
  described: ManifestOptions['workloadKinds'] = [],
): unknown {
  if (value === undefined || value === null) return value;
  return keptOf(pointer, value, described)[0] ?? REMOVED;
}

/**
 * A JSON Patch's value with a placeholder for each text that no snapshot would keep. Its shape stays, and so does the
 * answer: to patch a secret field changes a template, whatever the field says.
 */
export function maskPatchValue(
  pointer: string,
  value: unknown,
  described: ManifestOptions['workloadKinds'] = [],
): unknown {
  const mask = (given: unknown, kept: readonly unknown[]): unknown => {
    const within = (item: unknown, step: string): unknown =>
      mask(
        item,
        kept.map((each) => valueAt(each, step)),
      );
    if (isList(given)) return given.map((item, index) => within(item, String(index)));
    if (isFields(given))
      return Object.fromEntries(Object.entries(given).map(([key, item]) => [key, within(item, key)]));
    if (typeof given !== 'string' || given === '') return given;
    return kept.find((each) => typeof each === 'string') ?? REMOVED;
  };
  return mask(value, keptOf(pointer, value, described));
}

/** What each kind that has something at `pointer` would keep of the value. */
function keptOf(pointer: string, value: unknown, described: NonNullable<ManifestOptions['workloadKinds']>): unknown[] {
  const steps = pointer
    .split('/')
    .slice(1, DEFAULT_LIMITS.maxDepth)
    .map((step) => (/^(?:\d+|-)$/.test(step) ? '0' : step.replaceAll('~1', '/').replaceAll('~0', '~')));
  const holder = steps.reduceRight<unknown>((inner, step) => (step === '0' ? [inner] : { [step]: inner }), value);
  const adapters = [...ADAPTERS, ...described.flatMap((kind) => adapterFor(kind, described) ?? [])];
  const readers = [
    ...WORKLOAD_KINDS.map((kind) => READERS[kind]),
    ...adapters.map(({ fields }) => resourceReader(fields)),
  ];
  return readers.flatMap((reader) => {
    const reading = new Reading({ strict: false, salt: randomUUID(), limits: DEFAULT_LIMITS }, () => pointer);
    const kept = valueAt(reader(holder, reading), ...steps);
    return kept === undefined ? [] : [kept];
  });
}
