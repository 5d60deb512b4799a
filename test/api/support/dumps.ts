import { readFileSync } from 'node:fs';
import { request as httpRequest } from 'node:http';
import { text } from 'node:stream/consumers';
import { inRoot } from './process.js';

export const DEMO_DUMP = readFileSync(inRoot('examples/demo-cluster.json'), 'utf8');
export const DEMO_SETTINGS: object = JSON.parse(readFileSync(inRoot('examples/demo-settings.json'), 'utf8'));
export const EXAMPLE_MANIFEST = readFileSync(inRoot('examples/deployment.yaml'), 'utf8');

export const node = (name: string) => ({
  apiVersion: 'v1',
  kind: 'Node',
  metadata: { name, labels: { 'kubernetes.io/hostname': name } },
  status: {
    allocatable: { cpu: '4', memory: '8Gi', pods: '110' },
    conditions: [{ type: 'Ready', status: 'True' }],
    nodeInfo: { kubeletVersion: 'v1.34.3' },
  },
});

export const pod = (name: string, nodeName: string, namespace = 'default') => ({
  apiVersion: 'v1',
  kind: 'Pod',
  metadata: { name, namespace },
  spec: { nodeName, containers: [{ name: 'app', image: 'app', resources: { requests: { cpu: '10m' } } }] },
  status: { phase: 'Running', conditions: [{ type: 'Ready', status: 'True' }] },
});

export const list = (items: object[]) => JSON.stringify({ apiVersion: 'v1', kind: 'List', items });

/** A cluster of nodes called node-0, node-1 and so on, with 4 cores each. */
export function dumpOf(nodes: number, podsPerNode = 0) {
  const names = Array.from({ length: nodes }, (_, index) => `node-${index}`);
  const podsOn = (name: string) =>
    Array.from({ length: podsPerNode }, (_, i) => pod(`${name}-${i}`, name, `team-${i}`));
  return list([...names.map(node), ...names.flatMap(podsOn)]);
}

export const deployment = (replicas: number, container: object = {}) => ({
  apiVersion: 'apps/v1',
  kind: 'Deployment',
  metadata: { name: 'api', namespace: 'default' },
  spec: {
    replicas,
    selector: { matchLabels: { app: 'api' } },
    template: {
      metadata: { labels: { app: 'api' } },
      spec: { containers: [{ name: 'api', image: 'api', resources: { requests: { cpu: '1' } }, ...container }] },
    },
  },
});

export const manifestOf = (replicas: number, container?: object) => JSON.stringify(deployment(replicas, container));

/** Sends the first half of a body, and resolves once the server has begun on the request. */
export async function beginPost(url: string, body: string) {
  const request = httpRequest(url, { method: 'POST', agent: false, headers: { expect: '100-continue' } });
  const reply = new Promise<{ status?: number; body?: Record<string, unknown>; error?: Error }>((resolve) => {
    request.on('response', async (response) =>
      resolve({ status: response.statusCode, body: JSON.parse(await text(response)) }),
    );
    request.on('error', (error) => resolve({ error }));
  });
  await new Promise((resolve) => request.once('continue', resolve));
  const half = body.length >> 1;
  request.write(body.slice(0, half));
  return {
    reply,
    finish: () => (request.end(body.slice(half)), reply),
    hangUp: () => request.destroy(),
  };
}
