import type { Container, Labels, Volume } from '../../kubernetes/index.js';
import { type Adapter, adapter, type PodGroup } from '../adapter.js';
import type { Kept } from '../fields.js';
import { claim, guaranteed, MAIN_RESOURCES, merged, sameNames, scratch, UNPRIVILEGED } from '../parts.js';

const GROUP = 'monitoring.coreos.com';
const MOST_SHARDS = 1000;
/** The defaults of the operator's --config-reloader-* flags. */
const RELOADER = {
  image: 'quay.io/prometheus-operator/prometheus-config-reloader',
  resources: guaranteed({ cpu: '10m', memory: '50Mi' }),
  securityContext: UNPRIVILEGED,
};

const POD_FIELDS = {
  nodeSelector: 'labels',
  affinity: 'affinity',
  tolerations: 'tolerations',
  topologySpreadConstraints: 'spread',
  priorityClassName: 'word',
  schedulerName: 'word',
  securityContext: 'podSecurity',
  hostNetwork: 'flag',
  terminationGracePeriodSeconds: 'count',
} as const;

const FIELDS = {
  ...POD_FIELDS,
  replicas: 'count',
  shards: 'count',
  mode: 'word',
  image: 'image',
  version: 'word',
  resources: 'resources',
  podMetadata: 'metadata',
  containers: 'containers',
  initContainers: 'containers',
  volumes: 'volumes',
  thanos: { resources: 'resources' },
  storage: {
    emptyDir: {},
    ephemeral: { volumeClaimTemplate: { spec: 'claimSpec' } },
    volumeClaimTemplate: { metadata: { name: 'word' }, spec: 'claimSpec' },
  },
} as const;

type Spec = Kept<typeof FIELDS>;

interface Server {
  /** What its StatefulSet's name starts with. */
  readonly prefix: string;
  readonly app: string;
  readonly container: string;
  readonly graceSeconds: number;
  readonly requests?: Labels;
}

function patched(own: readonly Container[], given: readonly Container[] = []): Container[] {
  const extra = given.filter(({ name }) => !own.some((it) => it.name === name));
  return [
    ...own.map((it) =>
      merged(
        it,
        given.find(({ name }) => name === it.name),
      ),
    ),
    ...extra,
  ];
}

function containersOf({ container, requests }: Server, { image, version, resources, thanos }: Spec): Container[] {
  const main = {
    name: container,
    image: image ?? `quay.io/prometheus/${container}${version === undefined ? '' : `:${version}`}`,
    resources: { requests },
    securityContext: UNPRIVILEGED,
  };
  const sidecar = { name: 'thanos-sidecar', image: 'quay.io/thanos/thanos', securityContext: UNPRIVILEGED };
  return [
    merged(main, { resources }),
    { name: 'config-reloader', ...RELOADER },
    ...(thanos ? [{ ...sidecar, ...thanos }] : []),
  ];
}

/** Mirrors makeStatefulSet in pkg/prometheus/server/statefulset.go and pkg/alertmanager/statefulset.go. */
function shardOf(server: Server, resource: string, spec: Spec, shard: number): PodGroup {
  const { replicas = 1, podMetadata, storage, containers, initContainers, volumes = [], ...rest } = spec;
  const { shards, mode, image, version, resources, thanos, ...podFields } = rest;
  const base = `${server.prefix}-${resource}`;
  const { emptyDir, ephemeral, volumeClaimTemplate: kept } = storage ?? {};
  const disk = kept?.metadata?.name ?? `${base}-db`;
  const passing = ephemeral?.volumeClaimTemplate?.spec;
  const claims = kept?.spec && !emptyDir && !ephemeral ? [claim(disk, kept.spec)] : [];
  const data: Volume = passing
    ? { name: disk, ephemeral: { volumeClaimTemplate: claim(disk, passing) } }
    : scratch(disk);
  const labels = {
    'app.kubernetes.io/name': server.app,
    'app.kubernetes.io/instance': resource,
    'app.kubernetes.io/managed-by': 'prometheus-operator',
    [server.container]: resource,
    ...(server.container === 'prometheus' && {
      'operator.prometheus.io/name': resource,
      'operator.prometheus.io/shard': String(shard),
    }),
  };
  const template = {
    metadata: { ...podMetadata, labels: { ...podMetadata?.labels, ...labels } },
    spec: {
      terminationGracePeriodSeconds: server.graceSeconds,
      ...podFields,
      containers: patched(containersOf(server, spec), containers),
      initContainers: patched([{ name: 'init-config-reloader', ...RELOADER }], initContainers),
      volumes: [scratch('config-out'), ...(claims.length > 0 ? [] : [data]), ...volumes],
    },
  };
  const common = {
    name: shard === 0 ? base : `${base}-shard-${shard}`,
    configured: ['config-reloader', 'init-config-reloader'].filter(
      (name) => ![...(containers ?? []), ...(initContainers ?? [])].some((it) => it.name === name && it.resources),
    ),
    paths: [
      [MAIN_RESOURCES, ['spec', 'resources']] as const,
      ...sameNames(['spec'], 'nodeSelector', 'affinity', 'tolerations', 'topologySpreadConstraints'),
    ],
  };
  if (mode === 'DaemonSet') return { ...common, kind: 'DaemonSet', spec: { template } };
  const statefulSet = { replicas, template, volumeClaimTemplates: claims, podManagementPolicy: 'Parallel' };
  return { ...common, kind: 'StatefulSet', spec: statefulSet };
}

function serverAdapter(kind: string, server: Server): Adapter {
  return adapter({ group: GROUP, kind }, FIELDS, ({ metadata: { name }, spec }) => {
    const length = Math.max(1, spec.shards ?? 1);
    if (length > MOST_SHARDS) return [`it has more than ${MOST_SHARDS} shards`];
    return Array.from({ length }, (_, shard) => shardOf(server, name, spec, shard));
  });
}

const PROMETHEUS: Server = { prefix: 'prometheus', app: 'prometheus', container: 'prometheus', graceSeconds: 600 };

export const prometheus = serverAdapter('Prometheus', PROMETHEUS);
export const prometheusAgent = serverAdapter('PrometheusAgent', {
  ...PROMETHEUS,
  prefix: 'prom-agent',
  app: 'prometheus-agent',
});
export const alertmanager = serverAdapter('Alertmanager', {
  prefix: 'alertmanager',
  app: 'alertmanager',
  container: 'alertmanager',
  graceSeconds: 120,
  requests: { memory: '200Mi' },
});
