import { z } from 'zod';
import { type Patch, patch } from '../engine/contract/fit.js';
import { type IngestLimits, stripManifest, stripPatchValue } from '../ingest/index.js';
import { fieldsOf, isRecord, nameOf, type Schema, unwrap } from '../platform/schema/inspect.js';

/**
 * A request as a saved plan keeps it. Manifests and patches are found by walking its schema,
 * so that those of a what-if change, or of a question within a question, are stripped too.
 */
export function stripRequest(schema: Schema, value: unknown, options: { salt: string; limits: IngestLimits }): unknown {
  const { core } = unwrap(schema, 'output');
  if (core instanceof z.ZodArray && Array.isArray(value)) {
    return value.map((item) => stripRequest(core.element, item, options));
  }
  if (!(core instanceof z.ZodObject && isRecord(value))) return value;
  if (nameOf(core)?.origin === patch) {
    const step = value as Patch;
    return step.value === undefined ? step : { ...step, value: stripPatchValue(step.path, step.value) };
  }
  return Object.fromEntries(
    Object.entries(fieldsOf(core)).map(([key, field]) => {
      const item = value[key];
      const isManifest = key === 'manifest' && typeof item === 'string';
      return [key, isManifest ? stripManifest(item, { ...options, path: key }) : stripRequest(field, item, options)];
    }),
  );
}
