import { faultOfKindName, keptKind, stableApiVersion } from './kind-names.js';
import { isFields, isList, textAt, type Fields } from './values.js';

/** Versions that Kubernetes no longer serves, but that charts still choose when they are rendered without a cluster. */
export const RETIRED_VERSION =
  /^(?:policy\/v1beta1|batch\/v1beta1|autoscaling\/v2beta[12]|(?:admissionregistration|node|scheduling|storage)\.k8s\.io\/v1beta1)$/;
const OTHER_SERVED_VERSION = /^(?:autoscaling\/v1|resource\.k8s\.io\/v1(?:alpha|beta)\d)$/;

/** Hooks that run at no install or upgrade. */
const IDLE_HOOK = /^(?:test|test-success|test-failure|pre-delete|post-delete|pre-rollback|post-rollback)$/;

export function isIdleHook(raw: Fields): boolean {
  const hooks = textAt(raw, 'metadata', 'annotations', 'helm.sh/hook');
  return hooks?.split(',').every((hook) => IDLE_HOOK.test(hook.trim())) === true;
}

/** Why the API server would know no such built-in kind, where that is a slip for one that bears on scheduling. */
export function faultOfType(kind: string, apiVersion: string): { field: string; message: string } | undefined {
  const message = faultOfKindName(kind);
  if (message !== undefined) return { field: 'kind', message };
  const known = keptKind(kind, undefined);
  if (known === undefined) return undefined;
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
