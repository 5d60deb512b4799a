// Rewrites what release 0.1.0 stored, which kept the credentials in images' names.
import { dump, loadAll } from 'js-yaml';
import { ChunkEncoder } from './chunks/chunk-encoder.js';
import { decodeTokens, tokenTextOf } from './chunks/decode-chunk.js';
import { mayHoldCredentials, stripImageCredentials } from './image-credentials.js';
import { DEFAULT_LIMITS } from './limits.js';
import { isFields, valueAt } from './values.js';

/** The chunk without credentials; null if it has none. */
export async function scrubChunk(chunk: Uint8Array, format: number): Promise<Uint8Array | null> {
  const text = tokenTextOf(chunk, format);
  if (!mayHoldCredentials(text)) return null;
  const objects = decodeTokens(text);
  if (!stripImageCredentials(objects)) return null;
  const encoder = new ChunkEncoder();
  for (const object of objects) encoder.add(object);
  return encoder.finish();
}

function scrubManifest(text: string): string {
  const documents = loadAll(text);
  if (!stripImageCredentials(documents)) return text;
  return documents.map((document) => dump(document, { lineWidth: -1 })).join('---\n');
}

/** Only its path says whether a patch's value is an image, so the value is put there. */
function scrubPatchValue(path: string, value: unknown): unknown {
  const steps = path.split('/').slice(1, DEFAULT_LIMITS.maxDepth);
  const holder = steps.reduceRight((inner, step) => ({ [step]: inner }), value);
  stripImageCredentials(holder);
  return valueAt(holder, ...steps);
}

/** A saved question's JSON without credentials in its manifests and patches; null if it has none. */
export function scrubRequest(json: string): string | null {
  if (!mayHoldCredentials(json)) return null;
  const scrubbed = JSON.stringify(JSON.parse(json), (key, value: unknown) => {
    if (key === 'manifest' && typeof value === 'string') return scrubManifest(value);
    if (!isFields(value) || typeof value.path !== 'string' || !('op' in value)) return value;
    return { ...value, value: scrubPatchValue(value.path, value.value) };
  });
  return scrubbed === JSON.stringify(JSON.parse(json)) ? null : scrubbed;
}
