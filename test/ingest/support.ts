import { readFileSync } from 'node:fs';
import { Readable } from 'node:stream';
import { dump } from 'js-yaml';
import { InputError } from '../../src/engine/base/input-error.js';
import type { KubeObject } from '../../src/engine/kubernetes/index.js';
import { readDump, readManifest, type DumpOptions, type IngestLimits } from '../../src/ingest/index.js';

/** Every secret in the fixtures has this in it. */
export const SECRET = 'hunter2';

export const fixture = (name: string) => readFileSync(new URL(`fixtures/${name}`, import.meta.url));

export const node = (name: string, kubeletVersion = 'v1.34.3') => ({
  apiVersion: 'v1',
  kind: 'Node',
  metadata: { name },
  status: { allocatable: { cpu: '4', memory: '8Gi', pods: '110' }, nodeInfo: { kubeletVersion } },
});

export const pod = (name: string, spec: object = {}) => ({
  apiVersion: 'v1',
  kind: 'Pod',
  metadata: { name, namespace: 'shop' },
  spec: { containers: [{ name: 'app', image: 'app:1' }], nodeName: 'a', ...spec },
});

export const deployment = (podSpec: object = {}, spec: object = {}) => ({
  apiVersion: 'apps/v1',
  kind: 'Deployment',
  metadata: { name: 'web' },
  spec: {
    selector: { matchLabels: { app: 'web' } },
    template: {
      metadata: { labels: { app: 'web' } },
      spec: { containers: [{ name: 'app', image: 'app:1' }], ...podSpec },
    },
    ...spec,
  },
});

export const withContainer = (fields: object) =>
  deployment({ containers: [{ name: 'app', image: 'app:1', ...fields }] });

/** In kubectl's order, with `kind` last. */
export const list = (...items: unknown[]) => ({ apiVersion: 'v1', items, kind: 'List' });
export const asJson = (value: unknown) => `${JSON.stringify(value, null, 4)}\n`;
export const asYaml = (value: unknown) => dump(value, { seqNoIndent: true, noRefs: true });

export async function upload(content: string | Uint8Array, options: DumpOptions = {}, pieceSize = Infinity) {
  const bytes = Buffer.from(content);
  const pieces = [];
  for (let at = 0; at < bytes.length; at += pieceSize) pieces.push(bytes.subarray(at, at + pieceSize));
  const objects: KubeObject[] = [];
  const chunks: Uint8Array[] = [];
  const summary = await readDump(Readable.from(pieces), {
    ...options,
    onObject: (object) => objects.push(object),
    onChunk: (chunk) => void chunks.push(chunk),
  });
  return { ...summary, objects, chunks };
}

export function manifest(content: string | object, limits?: Partial<IngestLimits>, salt = 'salt') {
  const text = typeof content === 'string' ? content : JSON.stringify(content);
  return readManifest(text, { salt, path: 'manifest', limits });
}

/** The InputError that the work must end in. */
export async function refusalOf(work: () => unknown) {
  try {
    await work();
  } catch (error) {
    if (error instanceof InputError) return { code: error.code, message: error.message };
    throw error;
  }
  throw new Error('It was accepted');
}

/** The pod template of a workload that is not a CronJob. */
export function templateOf(object: KubeObject | undefined) {
  if (object === undefined || !('spec' in object) || object.spec === undefined || !('template' in object.spec)) {
    throw new Error('It has no template');
  }
  return object.spec.template;
}
