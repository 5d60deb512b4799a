import { gunzipSync } from 'node:zlib';
import type { KubeObject } from '../../engine/kubernetes/index.js';
import type { Fields } from '../values.js';
import { ARRAY, NUMBER, OBJECT, STORAGE_FORMAT, type Token } from './format.js';

/** A chunk's objects, in the order of their upload. Equal values are one value, so none may be changed. */
export function decodeChunk(chunk: Uint8Array, format: number = STORAGE_FORMAT): KubeObject[] {
  if (format !== STORAGE_FORMAT) {
    throw new Error(`This snapshot is in storage format ${format}, which needs a later release of Stowage`);
  }
  const tokens = JSON.parse(gunzipSync(chunk, { chunkSize: 1 << 20 }).toString()) as Token[];
  const values: unknown[] = [];
  let at = 0;

  function read(): unknown {
    const token = tokens[at++];
    if (typeof token === 'number' && token >= 0) return values[token];
    const value =
      token === OBJECT ? readObject() : token === ARRAY ? readArray() : token === NUMBER ? tokens[at++] : token;
    values.push(value);
    return value;
  }

  function readArray(): unknown[] {
    const elements = new Array<unknown>(tokens[at++] as number);
    for (let index = 0; index < elements.length; index++) elements[index] = read();
    return elements;
  }

  function readObject(): Fields {
    const fields: Fields = {};
    for (const key of read() as string[]) fields[key] = read();
    return fields;
  }

  const objects: KubeObject[] = [];
  while (at < tokens.length) objects.push(read() as KubeObject);
  return objects;
}
