import { dump, loadAll } from 'js-yaml';
import { z } from 'zod';
import { type Patch, patch } from '../../engine/contract/fit.js';
import { DIGEST_FIELDS } from '../../engine/kubernetes/index.js';
import { type IngestLimits, stripManifest, stripPatchValue } from '../../ingest/index.js';
import { fieldsOf, isRecord, nameOf, type Schema, unwrap } from '../platform/schema/inspect.js';

interface StripOptions {
  readonly salt: string;
  readonly limits: IngestLimits;
}

/** Any reader may see a plan, and only an export shows digests. */
function withoutDigests(value: unknown): unknown {
  return JSON.parse(JSON.stringify(value, (key, item: unknown) => (DIGEST_FIELDS.has(key) ? undefined : item)));
}

function keptManifest(text: string, options: StripOptions): string {
  const documents = loadAll(stripManifest(text, { ...options, path: 'manifest' }));
  return documents.map((document) => dump(withoutDigests(document), { lineWidth: -1 })).join('---\n');
}

/**
 * A request as a saved plan keeps it. Manifests and patches are found by walking its schema,
 * so that those of a what-if change, or of a question within a question, are stripped too.
 */
export function stripRequest(schema: Schema, value: unknown, options: StripOptions): unknown {
  const { core } = unwrap(schema, 'output');
  if (core instanceof z.ZodArray && Array.isArray(value)) {
    return value.map((item) => stripRequest(core.element, item, options));
  }
  if (!(core instanceof z.ZodObject && isRecord(value))) return value;
  if (nameOf(core)?.origin === patch) {
    const step = value as Patch;
    return step.value === undefined ? step : { ...step, value: withoutDigests(stripPatchValue(step.path, step.value)) };
  }
  return Object.fromEntries(
    Object.entries(fieldsOf(core)).map(([key, field]) => {
      const item = value[key];
      const isManifest = key === 'manifest' && typeof item === 'string';
      return [key, isManifest ? keptManifest(item, options) : stripRequest(field, item, options)];
    }),
  );
}
