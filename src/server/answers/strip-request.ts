import { dump, loadAll } from 'js-yaml';
import { DIGEST_FIELDS } from '../../engine/kubernetes/index.js';
import { type ManifestOptions, stripManifest, stripPatchValue } from '../../ingest/index.js';
import { isFields, type Fields } from '../../ingest/values.js';
import { patchWithoutSecrets } from '../clusters/scheduler-secrets.js';
import type { Schema } from '../platform/schema/inspect.js';
import { rewriteRequest } from './rewrite-request.js';

export type StripOptions = Omit<ManifestOptions, 'path'>;

/** Any reader may see a plan, and only an export shows digests. */
function withoutDigests(value: unknown): unknown {
  return JSON.parse(JSON.stringify(value, (key, item: unknown) => (DIGEST_FIELDS.has(key) ? undefined : item)));
}

function keptManifest(text: string, options: StripOptions): string {
  const documents = loadAll(stripManifest(text, { ...options, path: 'manifest' }));
  return documents.map((document) => dump(withoutDigests(document), { lineWidth: -1 })).join('---\n');
}

/** A request as a saved plan keeps it. */
export function stripRequest(schema: Schema, request: Fields, options: StripOptions): unknown {
  const settings = isFields(request.settings) ? patchWithoutSecrets(request.settings) : undefined;
  return rewriteRequest(
    schema,
    { ...request, settings },
    {
      manifest: (text) => keptManifest(text, options),
      patch: (step) =>
        step.value === undefined
          ? step
          : { ...step, value: withoutDigests(stripPatchValue(step.path, step.value, options.workloadKinds)) },
    },
  );
}
