import { InputError } from '../engine/input-error.js';
import { groupOf, KINDS, type Kind } from '../engine/kubernetes/index.js';
import { quoted } from './schema/scalars.js';
import { nearest } from './spelling.js';

export const ALL_KINDS = Object.keys(KINDS) as readonly Kind[];

const SHORT_NAMES: Readonly<Record<string, Kind>> = {
  ns: 'Namespace',
  no: 'Node',
  po: 'Pod',
  deploy: 'Deployment',
  rs: 'ReplicaSet',
  rc: 'ReplicationController',
  sts: 'StatefulSet',
  ds: 'DaemonSet',
  cj: 'CronJob',
  svc: 'Service',
  pdb: 'PodDisruptionBudget',
  hpa: 'HorizontalPodAutoscaler',
  pc: 'PriorityClass',
  limits: 'LimitRange',
  quota: 'ResourceQuota',
  pv: 'PersistentVolume',
  pvc: 'PersistentVolumeClaim',
  sc: 'StorageClass',
};

const BY_NAME = new Map<string, Kind>([
  ...ALL_KINDS.flatMap((kind) => {
    const { plural, group } = KINDS[kind];
    return [kind.toLowerCase(), plural, `${plural}.${group}`].map((name): [string, Kind] => [name, kind]);
  }),
  ...Object.entries(SHORT_NAMES),
]);

/** A kind by any name that kubectl takes for it. */
export function kindNamed(name: string): Kind | undefined {
  return BY_NAME.get(name.toLowerCase());
}

/** The kept kind that an object is of. Other groups have a StatefulSet too. */
export function keptKind(kind: string, apiVersion: string | undefined): Kind | undefined {
  if (!Object.hasOwn(KINDS, kind)) return undefined;
  return apiVersion === undefined || groupOf(apiVersion) === KINDS[kind as Kind].group ? (kind as Kind) : undefined;
}

export function stableApiVersion(kind: Kind): string {
  const { group } = KINDS[kind];
  if (group === '') return 'v1';
  return `${group}/${kind === 'HorizontalPodAutoscaler' ? 'v2' : 'v1'}`;
}

/** Reads a list such as `nodes,pods,pdb`. */
export function parseKinds(text: string, path: string): Kind[] {
  const kinds = text
    .split(/[\s,]+/)
    .filter((name) => name !== '')
    .map((name) => {
      const kind = kindNamed(name);
      if (kind !== undefined) return kind;
      const meant = nearest(name, BY_NAME.keys());
      const advice = meant === undefined ? '' : `. Did you mean ${meant}?`;
      throw InputError.at('UNKNOWN_KIND', path, `${quoted(name)} is not a kind that a snapshot keeps${advice}`);
    });
  return [...new Set(kinds)];
}
