import { HOSTNAME } from '../../kubernetes/labels.js';
import type { Affinity, ClaimTemplate, PodAffinity } from '../../kubernetes/index.js';
import { POSTGRES_CLUSTER } from '../../model/workload-kinds/operators.js';
import { adapter } from '../adapter.js';
import type { Kept } from '../fields.js';
import {
  claim,
  completed,
  MAIN_RESOURCES,
  POD_SPEC,
  preferablyApart,
  RESTRICTED,
  sameNames,
  scratch,
  sized,
} from '../parts.js';

const DATA = 'pgdata';
const STORAGE = { size: 'quantity', storageClass: 'word', pvcTemplate: 'claimSpec' } as const;
const AFFINITY = {
  enablePodAntiAffinity: 'flag',
  podAntiAffinityType: 'word',
  topologyKey: 'word',
  nodeSelector: 'labels',
  nodeAffinity: 'nodeAffinity',
  tolerations: 'tolerations',
  additionalPodAffinity: 'podAffinity',
  additionalPodAntiAffinity: 'podAffinity',
} as const;

/** Mirrors CreateAffinitySection in pkg/specs/pods.go. */
function affinityOf(cluster: string, given: Kept<typeof AFFINITY>): Affinity {
  const {
    enablePodAntiAffinity = true,
    podAntiAffinityType,
    topologyKey = HOSTNAME,
    additionalPodAntiAffinity: more,
  } = given;
  const matchExpressions = [
    { key: 'cnpg.io/cluster', operator: 'In', values: [cluster] },
    { key: 'cnpg.io/podRole', operator: 'In', values: ['instance'] },
  ] as const;
  const term = { topologyKey, labelSelector: { matchExpressions } };
  const apart: PodAffinity =
    podAntiAffinityType === 'required'
      ? { requiredDuringSchedulingIgnoredDuringExecution: [term] }
      : preferablyApart(term);
  const all = [enablePodAntiAffinity ? apart : {}, more ?? {}];
  const podAntiAffinity = {
    requiredDuringSchedulingIgnoredDuringExecution: all.flatMap(
      (it) => it.requiredDuringSchedulingIgnoredDuringExecution ?? [],
    ),
    preferredDuringSchedulingIgnoredDuringExecution: all.flatMap(
      (it) => it.preferredDuringSchedulingIgnoredDuringExecution ?? [],
    ),
  };
  return { nodeAffinity: given.nodeAffinity, podAffinity: given.additionalPodAffinity, podAntiAffinity };
}

function claimsFor(name: string, storage: Kept<typeof STORAGE> | undefined): ClaimTemplate[] {
  if (storage === undefined) return [];
  const { size, pvcTemplate, storageClass: storageClassName = pvcTemplate?.storageClassName } = storage;
  return [claim(name, { ...pvcTemplate, ...(size !== undefined && sized(size)), storageClassName })];
}

export const postgresCluster = adapter(
  POSTGRES_CLUSTER,
  {
    instances: 'count',
    imageName: 'image',
    resources: 'resources',
    affinity: AFFINITY,
    topologySpreadConstraints: 'spread',
    priorityClassName: 'word',
    schedulerName: 'word',
    stopDelay: 'count',
    inheritedMetadata: 'metadata',
    storage: STORAGE,
    walStorage: STORAGE,
    tablespaces: [{ name: 'word', storage: STORAGE }],
  },
  ({ metadata: { name }, spec }) => {
    const { instances = 1, imageName = 'ghcr.io/cloudnative-pg/postgresql', affinity = {}, tablespaces = [] } = spec;
    const { resources, topologySpreadConstraints, priorityClassName, schedulerName, stopDelay = 1800 } = spec;
    const podSpec = {
      containers: [{ name: 'postgres', image: imageName, resources, securityContext: RESTRICTED }],
      nodeSelector: affinity.nodeSelector,
      tolerations: affinity.tolerations,
      affinity: affinityOf(name, affinity),
      topologySpreadConstraints,
      priorityClassName,
      schedulerName,
      terminationGracePeriodSeconds: stopDelay,
      volumes: [scratch('scratch-data')],
    };
    const labels = { 'cnpg.io/cluster': name, 'cnpg.io/podRole': 'instance', 'cnpg.io/instanceRole': 'replica' };
    const volumeClaimTemplates = [
      ...claimsFor(DATA, spec.storage),
      ...claimsFor('wal', spec.walStorage),
      ...tablespaces.flatMap((it) =>
        claimsFor(`tbs-${(it.name ?? '').toLowerCase().replaceAll('_', '-')}`, it.storage),
      ),
    ];
    const template = completed({ metadata: spec.inheritedMetadata, spec: podSpec }, labels);
    return [
      {
        owner: POSTGRES_CLUSTER,
        name,
        kind: 'StatefulSet',
        spec: { replicas: instances, template, volumeClaimTemplates, ordinals: { start: 1 } },
        claimName: (disk, pod) => (disk === DATA ? pod : `${pod}-${disk}`),
        paths: [
          [MAIN_RESOURCES, ['spec', 'resources']],
          [
            [...POD_SPEC, 'affinity', 'nodeAffinity'],
            ['spec', 'affinity', 'nodeAffinity'],
          ],
          ...sameNames(['spec', 'affinity'], 'nodeSelector', 'tolerations'),
          ...sameNames(['spec'], 'topologySpreadConstraints'),
        ],
      },
    ];
  },
);

/** PgBouncer, in a Deployment of the Pooler's name. */
export const pooler = adapter(
  { group: POSTGRES_CLUSTER.group, kind: 'Pooler' },
  { instances: 'count', template: 'partialTemplate' },
  ({ metadata: { name }, spec: { instances = 1, template = {} } }) => {
    const given = template.spec?.containers ?? [];
    const own = { name: 'pgbouncer', image: 'ghcr.io/cloudnative-pg/pgbouncer', securityContext: RESTRICTED };
    const all = given.some((it) => it.name === own.name) ? given : [...given, own];
    const containers = all.map((it) => (it.name === own.name ? { ...own, ...it } : it));
    const whole = completed({ ...template, spec: { ...template.spec, containers } }, { 'cnpg.io/poolerName': name });
    return [
      { name, kind: 'Deployment', spec: { replicas: instances, template: whole }, paths: [[POD_SPEC, POD_SPEC]] },
    ];
  },
);
