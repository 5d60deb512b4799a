import { createWriteStream, statSync } from 'node:fs';
import { pipeline } from 'node:stream/promises';
import type { Raw } from '../test/support/objects.js';

export type DumpFormat = 'json' | 'jsonl' | 'yaml';

export interface Dump {
  readonly path: string;
  readonly bytes: number;
  /** What `JSON.parse` takes over its items, one by one; zero for YAML. */
  readonly parseMs: number;
}

/** Block style, as kubectl prints it. A general emitter would take minutes over 150,000 pods. */
function yamlOf(value: unknown, indent: string): string {
  if (
    typeof value === 'string' &&
    /^[a-z][\w./-]*$/i.test(value) &&
    !/^(true|false|null|yes|no|on|off|y|n)$/i.test(value)
  )
    return ` ${value}\n`;
  if (typeof value !== 'object' || value === null || Object.keys(value).length === 0)
    return ` ${JSON.stringify(value)}\n`;
  if (Array.isArray(value)) return `\n${value.map((item) => yamlItem(item, indent.slice(2))).join('')}`;
  const fields = Object.entries(value).filter(([, field]) => field !== undefined);
  return `\n${fields.map(([key, field]) => `${indent}${key}:${yamlOf(field, `${indent}  `)}`).join('')}`;
}

function yamlItem(item: unknown, indent: string): string {
  return `${indent}- ${yamlOf(item, `${indent}  `).trimStart()}`;
}

/** Writes the objects as `kubectl get -o json` or `-o yaml` prints them, or one a line. */
export async function writeDump(path: string, format: DumpFormat, objects: Iterable<Raw>): Promise<Dump> {
  let parseMs = 0;
  function timed(json: string): string {
    // By way of bytes, as a string that was put together is flattened by its first reader.
    const text = Buffer.from(json).toString();
    const start = performance.now();
    JSON.parse(text);
    parseMs += performance.now() - start;
    return text;
  }
  const writers = {
    *json() {
      let lead = '{\n    "apiVersion": "v1",\n    "items": [\n';
      for (const object of objects) {
        yield lead + timed(`        ${JSON.stringify(object, null, 4).replaceAll('\n', '\n        ')}`);
        lead = ',\n';
      }
      yield '\n    ],\n    "kind": "List"\n}\n';
    },
    *jsonl() {
      for (const object of objects) yield `${timed(JSON.stringify(object))}\n`;
    },
    *yaml() {
      yield 'apiVersion: v1\nitems:\n';
      for (const object of objects) yield yamlItem(object, '');
      yield 'kind: List\n';
    },
  };
  await pipeline(writers[format](), createWriteStream(path, { highWaterMark: 2 ** 22 }));
  return { path, bytes: statSync(path).size, parseMs };
}
