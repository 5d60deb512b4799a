import { readFileSync } from 'node:fs';
import { inRoot } from '../api/support/process.js';
import type { Raw } from './objects.js';

export const DEMO_OBJECTS = (JSON.parse(readFileSync(inRoot('examples/demo-cluster.json'), 'utf8')) as { items: Raw[] })
  .items;

interface Workload extends Raw {
  spec: { template: { spec: { containers: object[] } } };
}

/** A workload of the demo's shop, with fields added to its spec and to its container. */
export function demoWorkload(name: string, spec: object = {}, container: object = {}): Raw {
  const live = DEMO_OBJECTS.find(({ kind, metadata }) => metadata.name === name && /Deployment|StatefulSet/.test(kind));
  const { status: _, ...workload } = structuredClone(live) as Workload;
  for (const each of workload.spec.template.spec.containers) Object.assign(each, container);
  return { ...workload, spec: { ...workload.spec, ...spec } };
}

export const NEW_IMAGE = { image: 'app:2' };
export const TOO_LARGE = { ...NEW_IMAGE, resources: { requests: { cpu: '1', memory: '20Gi' } } };
export const RECREATE = { strategy: { type: 'Recreate' } };
export const ON_DELETE = { updateStrategy: { type: 'OnDelete' } };
