import { gunzipSync } from 'node:zlib';
import type { KubeObject } from '../../engine/kubernetes/index.js';
import { mayHoldCredentials, stripImageCredentials } from '../image-credentials.js';
import type { Fields } from '../values.js';
import { ARRAY, NUMBER, OBJECT, STORAGE_FORMAT, type Token } from './format.js';

/** A chunk's objects, in the order of their upload. Equal values are one value, so none may be changed. */
export function decodeChunk(chunk: Uint8Array, format: number = STORAGE_FORMAT): KubeObject[] {
  const text = tokenTextOf(chunk, format);
  const objects = decodeTokens(text);
  // Release 0.1.0 stored them, and a server takes a while to rewrite all that it has.
  if (mayHoldCredentials(text)) stripImageCredentials(objects);
  return objects;
}

export function tokenTextOf(chunk: Uint8Array, format: number): string {
  if (format !== STORAGE_FORMAT) {
    throw new Error(`This snapshot is in storage format ${format}, which needs a later release of Stowage`);
  }
  return gunzipSync(chunk, { chunkSize: 1 << 20 }).toString();
}

export function decodeTokens(text: string): KubeObject[] {
  const tokens = JSON.parse(text) as Token[];
  const values: unknown[] = [];
  let at = 0;

  // Loading spends most of its time here, and smaller functions or iterators make it markedly slower.
  function read(): unknown {
    const token = tokens[at++];
    if (typeof token === 'number' && token >= 0) return values[token];
    let value: unknown;
    if (token === OBJECT) {
      const keys = read() as string[];
      const fields: Fields = {};
      for (let index = 0; index < keys.length; index++) fields[keys[index] ?? ''] = read();
      value = fields;
    } else if (token === ARRAY) {
      const elements = new Array<unknown>(tokens[at++] as number);
      for (let index = 0; index < elements.length; index++) elements[index] = read();
      value = elements;
    } else {
      value = token === NUMBER ? tokens[at++] : token;
    }
    values.push(value);
    return value;
  }

  const objects: KubeObject[] = [];
  while (at < tokens.length) objects.push(read() as KubeObject);
  return objects;
}
