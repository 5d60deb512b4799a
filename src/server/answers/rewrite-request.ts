import { z } from 'zod';
import { type Patch, patch } from '../../engine/contract/fit.js';
import { fieldsOf, isRecord, nameOf, type Schema, unwrap } from '../platform/schema/inspect.js';

/** What is to become of the parts of a request that can hold a secret. `path` names the field. */
export interface Rewriter {
  manifest(text: string, path: string): string;
  patch(step: Patch, path: string): Patch;
}

/**
 * Manifests and patches are found by walking the request's schema,
 * so that those of a what-if change, or of a question within a question, are found too.
 */
export function rewriteRequest(schema: Schema, value: unknown, rewriter: Rewriter, path = ''): unknown {
  const { core } = unwrap(schema, 'output');
  if (core instanceof z.ZodArray && Array.isArray(value)) {
    return value.map((item, index) => rewriteRequest(core.element, item, rewriter, `${path}[${index}]`));
  }
  if (!(core instanceof z.ZodObject && isRecord(value))) return value;
  if (nameOf(core)?.origin === patch) return rewriter.patch(value as Patch, path);
  return Object.fromEntries(
    Object.entries(fieldsOf(core)).map(([key, field]) => {
      const [item, place] = [value[key], path === '' ? key : `${path}.${key}`];
      const isManifest = key === 'manifest' && typeof item === 'string';
      return [key, isManifest ? rewriter.manifest(item, place) : rewriteRequest(field, item, rewriter, place)];
    }),
  );
}
