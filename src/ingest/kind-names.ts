import { InputError } from '../engine/base/input-error.js';
import { groupOf, KINDS, plainKind, type Kind, type KubeObject } from '../engine/kubernetes/index.js';
import { quoted } from './reduce/scalars.js';
import { nearest } from './spelling.js';

export const ALL_KINDS = Object.keys(KINDS) as readonly Kind[];

export const WORKLOAD_KINDS: readonly Kind[] = [
  'Deployment',
  'StatefulSet',
  'DaemonSet',
  'ReplicaSet',
  'ReplicationController',
  'Job',
  'CronJob',
  'Pod',
];

/** The groups with a dot in their name that the API server itself serves. A custom resource's group always has one. */
const BUILT_IN_GROUP =
  /^(?:admissionregistration|apiextensions|apiregistration|authentication|authorization|certificates|coordination|discovery|events|flowcontrol\.apiserver|internal\.apiserver|networking|node|rbac\.authorization|resource|scheduling|storage|storagemigration)\.k8s\.io$/;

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
    const { plural, group, names } = KINDS[kind];
    // A bundle's folder of all ConfigMaps must not pass for the two that are kept.
    const plurals = names ? [] : [plural, `${plural}.${group}`];
    return [kind.toLowerCase(), ...plurals].map((name): [string, Kind] => [name, kind]);
  }),
  ...Object.entries(SHORT_NAMES),
]);

/** A kind by any name that kubectl takes for it. */
export function kindNamed(name: string): Kind | undefined {
  return BY_NAME.get(name.toLowerCase());
}

/** The kept kind that an object is of. Other groups have a StatefulSet too. */
export function keptKind(kind: string, apiVersion: string | undefined): Kind | undefined {
  const group = apiVersion === undefined ? undefined : groupOf(apiVersion);
  if (isKind(kind) && (group === undefined || group === KINDS[kind].group)) return kind;
  const qualified = `${kind}.${group ?? ''}`;
  return isKind(qualified) ? qualified : undefined;
}

const KEPT_BY_NAME = ALL_KINDS.filter((kind) => KINDS[kind].names);

/** The kept kind of an object that is kept for its name, as cluster-autoscaler's status is. */
export function keptByName(kind: string, name: string | undefined): Kind | undefined {
  return KEPT_BY_NAME.find((kept) => plainKind(kept) === kind && KINDS[kept].names?.includes(name ?? ''));
}

function isKind(name: string): name is Kind {
  return Object.hasOwn(KINDS, name);
}

/** A kept object as Kubernetes spells it, for text that leaves Stowage. */
export function withPlainKind(object: KubeObject): object {
  return { ...object, kind: plainKind(object.kind) };
}

export function isCustomResource(apiVersion: string): boolean {
  const group = groupOf(apiVersion);
  return group.includes('.') && !BUILT_IN_GROUP.test(group);
}

/** What is wrong with the name of a built-in kind, where passing over the object would hide a slip. */
export function faultOfKindName(kind: string): string | undefined {
  const meant = ALL_KINDS.find((name) => name.toLowerCase() === kind.toLowerCase()) ?? nearest(kind, WORKLOAD_KINDS);
  if (meant !== undefined && meant !== kind) return `Kubernetes has no such kind. Did you mean ${meant}?`;
  return /^[A-Z][A-Za-z0-9]*$/.test(kind) ? undefined : 'Kubernetes has no such kind';
}

export function stableApiVersion(kind: Kind): string {
  const { group, version = 'v1' } = KINDS[kind];
  return group === '' ? version : `${group}/${version}`;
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
