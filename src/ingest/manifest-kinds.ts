import { faultOfKindName, keptKind, stableApiVersion } from './kind-names.js';
import { textAt, type Fields } from './values.js';

/** Versions that Kubernetes no longer serves, but that charts still choose when they are rendered without a cluster. */
export const RETIRED_VERSION =
  /^(?:policy\/v1beta1|batch\/v1beta1|autoscaling\/v2beta[12]|(?:admissionregistration|node|scheduling|storage)\.k8s\.io\/v1beta1)$/;
const OTHER_SERVED_VERSION = /^(?:autoscaling\/v1|resource\.k8s\.io\/v1(?:alpha|beta)\d)$/;

/** Hooks that run at no install, upgrade or sync that succeeds. */
const IDLE_HELM_HOOK = /^(?:test|test-success|test-failure|pre-delete|post-delete|pre-rollback|post-rollback)$/;
const IDLE_ARGO_HOOK = /^(?:Skip|SyncFail|PreDelete|PostDelete)$/;

export function isIdleHook(raw: Fields): boolean {
  const argo = textAt(raw, 'metadata', 'annotations', 'argocd.argoproj.io/hook');
  const hooks = argo ?? textAt(raw, 'metadata', 'annotations', 'helm.sh/hook');
  const idle = argo === undefined ? IDLE_HELM_HOOK : IDLE_ARGO_HOOK;
  return hooks?.split(',').every((hook) => idle.test(hook.trim())) === true;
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
