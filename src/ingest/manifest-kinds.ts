import { groupOf, type Kind } from '../engine/kubernetes/index.js';
import { ALL_KINDS, keptKind, stableApiVersion } from './kind-names.js';
import { nearest } from './spelling.js';
import { isFields, isList, textAt, type Fields } from './values.js';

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

/** Versions that Kubernetes no longer serves, but that charts still choose when they are rendered without a cluster. */
export const RETIRED_VERSION =
  /^(?:policy\/v1beta1|batch\/v1beta1|autoscaling\/v2beta[12]|(?:node|scheduling|storage)\.k8s\.io\/v1beta1)$/;
const OTHER_SERVED_VERSION = /^(?:autoscaling\/v1|resource\.k8s\.io\/v1(?:alpha|beta)\d)$/;

/** Hooks that run at no install or upgrade. */
const IDLE_HOOK = /^(?:test|test-success|test-failure|pre-delete|post-delete|pre-rollback|post-rollback)$/;

export function isCustomResource(apiVersion: string): boolean {
  const group = groupOf(apiVersion);
  return group.includes('.') && !BUILT_IN_GROUP.test(group);
}

export function isIdleHook(raw: Fields): boolean {
  const hooks = textAt(raw, 'metadata', 'annotations', 'helm.sh/hook');
  return hooks?.split(',').every((hook) => IDLE_HOOK.test(hook.trim())) === true;
}

/** Why the API server would know no such built-in kind, where that is a slip for one that bears on scheduling. */
export function faultOfType(kind: string, apiVersion: string): { field: string; message: string } | undefined {
  const meant = ALL_KINDS.find((name) => name.toLowerCase() === kind.toLowerCase()) ?? nearest(kind, WORKLOAD_KINDS);
  const known = meant === undefined ? undefined : keptKind(meant, undefined);
  if (known === undefined) return undefined;
  if (known !== kind) return { field: 'kind', message: `Kubernetes has no such kind. Did you mean ${known}?` };
  const stable = stableApiVersion(known);
  const isOtherVersion = RETIRED_VERSION.test(apiVersion) || OTHER_SERVED_VERSION.test(apiVersion);
  if (apiVersion === stable || (isOtherVersion && keptKind(kind, apiVersion) !== undefined)) return undefined;
  return { field: 'apiVersion', message: `Kubernetes serves a ${kind} as ${stable}` };
}

/** Whether there is a list of containers anywhere inside. */
export function holdsPodTemplate(value: unknown): boolean {
  if (isFields(value) && isList(value.containers) && value.containers.some(isFields)) return true;
  return typeof value === 'object' && value !== null && Object.values(value).some(holdsPodTemplate);
}
