import { createWriteStream, statSync } from 'node:fs';
import { pipeline } from 'node:stream/promises';
import { clusterObjects, type ClusterOptions } from './cluster.js';

export interface Dump {
  readonly path: string;
  readonly bytes: number;
  /** What `JSON.parse` takes over its items, one by one; zero for YAML. */
  readonly parseMs: number;
}

/** Block style, as kubectl prints it. A general emitter would take minutes over 150,000 pods. */
function yamlOf(value: unknown, indent: string): string {
  if (typeof value === 'string' && /^[a-z][\w./-]*$/i.test(value) && !/^(true|false)$/i.test(value))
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

/** Writes the cluster as `kubectl get -o json` or `-o yaml` prints it. */
export async function writeDump(path: string, format: 'json' | 'yaml', options: ClusterOptions): Promise<Dump> {
  let parseMs = 0;
  function* json() {
    let lead = '{\n    "apiVersion": "v1",\n    "items": [\n';
    for (const object of clusterObjects(options)) {
      const bytes = Buffer.from(`        ${JSON.stringify(object, null, 4).replaceAll('\n', '\n        ')}`);
      const text = bytes.toString();
      const start = performance.now();
      JSON.parse(text);
      parseMs += performance.now() - start;
      yield lead + text;
      lead = ',\n';
    }
    yield '\n    ],\n    "kind": "List"\n}\n';
  }
  function* yaml() {
    yield 'apiVersion: v1\nitems:\n';
    for (const object of clusterObjects(options)) yield yamlItem(object, '');
    yield 'kind: List\n';
  }
  await pipeline(format === 'json' ? json() : yaml(), createWriteStream(path, { highWaterMark: 2 ** 22 }));
  return { path, bytes: statSync(path).size, parseMs };
}
