import { z } from 'zod';
import type { Labels, Namespace, Toleration } from '../kubernetes/index.js';
import { labelOf } from '../kubernetes/labels.js';
import type { Cluster } from '../model/cluster.js';
import type { Controller } from '../model/workload.js';

export const PROJECT_SELECTOR = 'openshift.io/node-selector';
export const NODE_SELECTOR = 'scheduler.alpha.kubernetes.io/node-selector';
export const DEFAULT_TOLERATIONS = 'scheduler.alpha.kubernetes.io/defaultTolerations';
export const TOLERATIONS_WHITELIST = 'scheduler.alpha.kubernetes.io/tolerationsWhitelist';

const text = z.string().optional();
const TOLERATIONS = z.array(
  z.object({ key: text, operator: text, value: text, effect: text, tolerationSeconds: z.int().optional() }),
);

/** The labels of `a=b,c=d`; null where that cannot be read. */
export function selectorIn(namespace: Namespace | undefined, annotation: string): Labels | null {
  const written = labelOf(namespace?.metadata.annotations, annotation) ?? '';
  const pairs = written === '' ? [] : written.split(',').map((pair) => pair.split('=').map((part) => part.trim()));
  if (pairs.some((pair) => pair.length !== 2 || pair[0]?.endsWith('!'))) return null;
  return Object.fromEntries(pairs.map(([key = '', value = '']) => [key, value]));
}

/**
 * OpenShift's DaemonSet controller makes no pod for a node outside the project's selector. Mirrors its
 * pkg/controller/daemon/patch_nodeselector.go.
 */
export function confineDaemonSet({ objects, journal }: Cluster, controller: Controller): Controller {
  const selector = selectorIn(objects.get('Namespace', controller.namespace), PROJECT_SELECTOR);
  journal.set(controller, 'confinedTo', selector ?? undefined);
  return controller;
}

/** Null where the annotation is not a JSON list of tolerations. */
export function tolerationsIn(namespace: Namespace | undefined, annotation: string): Toleration[] | null {
  const written = labelOf(namespace?.metadata.annotations, annotation) ?? '';
  if (written === '') return [];
  try {
    return TOLERATIONS.parse(JSON.parse(written));
  } catch {
    return null;
  }
}

/** Whether `wide` tolerates all that `narrow` does. Mirrors pkg/util/tolerations/tolerations.go. */
export function includes(wide: Toleration, narrow: Toleration): boolean {
  const isAnyValue = wide.operator === 'Exists';
  const seconds = wide.effect === 'NoExecute' ? wide.tolerationSeconds : undefined;
  return (
    ((wide.key ?? '') === (narrow.key ?? '') || (!wide.key && isAnyValue)) &&
    (!wide.effect || wide.effect === narrow.effect) &&
    (narrow.tolerationSeconds ?? Infinity) <= (seconds ?? Infinity) &&
    (isAnyValue || (narrow.operator !== 'Exists' && (wide.value ?? '') === (narrow.value ?? '')))
  );
}
