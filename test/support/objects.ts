// Builders that read like the manifests they stand for.

export const HOST = 'kubernetes.io/hostname';
export const ZONE = 'topology.kubernetes.io/zone';

/** A Kubernetes object as it would be in a dump or a manifest. */
export interface Raw {
  apiVersion: string;
  kind: string;
  metadata: { name: string; namespace?: string; [field: string]: unknown };
  [field: string]: unknown;
}

/** Makes the objects after it an export, which may hold names that an upload cannot. */
export const EXPORT_HEADER: Raw = {
  apiVersion: 'stowage/v1',
  kind: 'SnapshotHeader',
  metadata: { name: '' },
  salt: 'salt',
  kinds: [],
  kubernetesVersion: null,
  takenAt: '2026-01-01T00:00:00Z',
};

type Strings = Record<string, string>;

export interface NodeOptions {
  cpu?: string;
  memory?: string;
  pods?: number;
  zone?: string;
  labels?: Strings;
  resources?: Strings;
  spec?: object;
  status?: object;
}

export function node(name: string, options: NodeOptions = {}): Raw {
  const { cpu = '4', memory = '16Gi', pods = 110, zone, labels, resources, spec = {}, status } = options;
  return {
    apiVersion: 'v1',
    kind: 'Node',
    metadata: { name, labels: { [HOST]: name, ...(zone && { [ZONE]: zone }), ...labels } },
    spec,
    status: { allocatable: { cpu, memory, pods: String(pods), ...resources }, ...status },
  };
}

export interface PodOptions {
  namespace?: string;
  cpu?: string;
  memory?: string;
  image?: string;
  labels?: Strings;
  annotations?: Strings;
  /** Added to the pod's spec. */
  spec?: object;
}

export function template(app: string, { cpu, memory, image = 'app:1', labels, annotations, spec }: PodOptions = {}) {
  return {
    metadata: { labels: { app, ...labels }, annotations },
    spec: { containers: [{ name: 'app', image, resources: { requests: { cpu, memory } } }], ...spec },
  };
}

export interface LivePodOptions extends PodOptions {
  /** Its node; without one it is Pending. */
  on?: string;
  ready?: boolean;
  metadata?: object;
  status?: object;
}

/** A pod with no controller. */
export function pod(name: string, options: LivePodOptions = {}): Raw {
  const { namespace = 'default', on, ready = on !== undefined } = options;
  const { metadata, spec } = template(name, options);
  return {
    apiVersion: 'v1',
    kind: 'Pod',
    metadata: { name, namespace, ...metadata, ...options.metadata },
    spec: { ...spec, nodeName: on },
    status: {
      phase: on ? 'Running' : 'Pending',
      conditions: [{ type: 'Ready', status: ready ? 'True' : 'False' }],
      ...options.status,
    },
  };
}

export interface WorkloadOptions extends PodOptions {
  replicas?: number;
  /** Added to the workload's own spec, such as its strategy. */
  workload?: object;
}

function workload(kind: string, name: string, options: WorkloadOptions, own: object): Raw {
  return {
    apiVersion: 'apps/v1',
    kind,
    metadata: { name, namespace: options.namespace ?? 'default' },
    spec: { selector: { matchLabels: { app: name } }, template: template(name, options), ...own, ...options.workload },
  };
}

export const deployment = (name: string, options: WorkloadOptions = {}) =>
  workload('Deployment', name, options, { replicas: options.replicas });
export const statefulSet = (name: string, options: WorkloadOptions = {}) =>
  workload('StatefulSet', name, options, { replicas: options.replicas });
export const daemonSet = (name: string, options: WorkloadOptions = {}) => workload('DaemonSet', name, options, {});

export function job(name: string, options: WorkloadOptions = {}): Raw {
  const spec = { restartPolicy: 'Never', ...options.spec };
  const own = { selector: undefined, parallelism: options.replicas };
  return { ...workload('Job', name, { ...options, spec }, own), apiVersion: 'batch/v1' };
}

const ownedBy = ({ apiVersion, kind, metadata }: Raw) => [{ apiVersion, kind, name: metadata.name, controller: true }];

/**
 * A workload as it is while it runs, with one Ready pod on each of `nodes` (null for a Pending one). The pods are
 * named `web-0`, `web-1` and so on. `live` is what admission or time has added to each of them.
 */
export function running(object: Raw, nodes: readonly (string | null)[], live: LivePodOptions = {}): Raw[] {
  const { name, namespace } = object.metadata;
  const spec = object.spec as { replicas?: number; template: ReturnType<typeof template> };
  const scalable = object.kind === 'Deployment' || object.kind === 'StatefulSet';
  const top = scalable ? { ...object, spec: { ...spec, replicas: spec.replicas ?? nodes.length } } : object;
  const isDeployment = object.kind === 'Deployment';
  const labels = { ...spec.template.metadata.labels, ...(isDeployment && { 'pod-template-hash': 'v1' }) };
  const set: Raw = {
    apiVersion: 'apps/v1',
    kind: 'ReplicaSet',
    metadata: { name: `${name}-v1`, namespace, ownerReferences: ownedBy(object) },
    spec: {
      replicas: spec.replicas ?? nodes.length,
      selector: { matchLabels: labels },
      template: { ...spec.template, metadata: { ...spec.template.metadata, labels } },
    },
  };
  const pods = nodes.map((on, i) =>
    pod(`${name}-${i}`, {
      ...live,
      namespace,
      on: on ?? undefined,
      labels,
      annotations: spec.template.metadata.annotations,
      spec: { ...spec.template.spec, ...live.spec },
      metadata: { ownerReferences: ownedBy(isDeployment ? set : object), ...live.metadata },
    }),
  );
  return [top, ...(isDeployment ? [set] : []), ...pods];
}

export function budget(app: string, spec: object, namespace = 'default'): Raw {
  return {
    apiVersion: 'policy/v1',
    kind: 'PodDisruptionBudget',
    metadata: { name: app, namespace },
    spec: { selector: { matchLabels: { app } }, ...spec },
  };
}

export function priorityClass(name: string, value: number, rest: object = {}): Raw {
  return { apiVersion: 'scheduling.k8s.io/v1', kind: 'PriorityClass', metadata: { name }, value, ...rest };
}

export function quota(name: string, hard: Strings, rest: object = {}, namespace = 'default'): Raw {
  return { apiVersion: 'v1', kind: 'ResourceQuota', metadata: { name, namespace }, spec: { hard, ...rest } };
}

/** Pod spec fields: required anti-affinity against an app's pods. */
export function apart(app: string, topologyKey = HOST) {
  const term = { topologyKey, labelSelector: { matchLabels: { app } } };
  return { affinity: { podAntiAffinity: { requiredDuringSchedulingIgnoredDuringExecution: [term] } } };
}

/** Pod spec fields: a spread constraint over an app's pods. */
export function spread(app: string, rest: object = {}) {
  const constraint = {
    maxSkew: 1,
    topologyKey: ZONE,
    whenUnsatisfiable: 'DoNotSchedule',
    labelSelector: { matchLabels: { app } },
  };
  return { topologySpreadConstraints: [{ ...constraint, ...rest }] };
}
