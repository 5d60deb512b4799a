import type { ObjectAddress } from '../../support/kubernetes/api-client.js';

/** An object as it is sent to the API server. Fields that are `undefined` are left out on the way. */
export type Draft = ObjectAddress & Record<string, unknown>;

export interface DraftMeta {
  readonly name: string;
  readonly namespace?: string;
  readonly labels?: object;
  readonly annotations?: object;
  readonly finalizers?: string[];
}

export interface DraftTemplate {
  readonly metadata: { readonly labels: Record<string, string | undefined> };
  readonly spec: object;
}

export const HOSTNAME = 'kubernetes.io/hostname';
export const ZONE = 'topology.kubernetes.io/zone';
export const ZONES = ['zone-a', 'zone-b', 'zone-c'];
export const GPU = 'example.com/gpu';
export const NAMESPACES = { default: {}, shop: { team: 'retail', env: 'prod' }, batch: { team: 'data' } };
export const APPS = ['web', 'api', 'db', 'cache'];
export const IMAGES = ['registry.example/app:1', 'registry.example/model:v3', 'registry.example/tools'];

export const draft = (apiVersion: string, kind: string, metadata: DraftMeta, fields: object = {}): Draft => ({
  apiVersion,
  kind,
  metadata,
  ...fields,
});

export const present = <T>(items: readonly (T | undefined | false)[]): T[] =>
  items.filter((item): item is T => item !== undefined && item !== false);

export type WorkloadKind = 'Pod' | 'Deployment' | 'ReplicaSet' | 'StatefulSet' | 'DaemonSet' | 'Job';

/** Wraps a template, whose `instance` label is its name, in a workload. `spec` adds to the workload's own. */
export function workload(
  kind: WorkloadKind,
  meta: DraftMeta,
  template: DraftTemplate,
  replicas: number,
  spec: object = {},
): Draft {
  const selector = { matchLabels: { instance: meta.name } };
  switch (kind) {
    case 'Pod':
      return draft('v1', kind, { ...meta, ...template.metadata }, { spec: template.spec });
    case 'Job': {
      const once = { ...template, spec: { ...template.spec, restartPolicy: 'Never' } };
      return draft('batch/v1', kind, meta, { spec: { parallelism: replicas, template: once, ...spec } });
    }
    case 'DaemonSet':
      return draft('apps/v1', kind, meta, { spec: { selector, template, ...spec } });
    case 'StatefulSet':
      return draft('apps/v1', kind, meta, { spec: { serviceName: meta.name, replicas, selector, template, ...spec } });
    default:
      return draft('apps/v1', kind, meta, { spec: { replicas, selector, template, ...spec } });
  }
}
