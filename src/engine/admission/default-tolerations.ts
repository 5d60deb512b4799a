import type { Toleration } from '../kubernetes/index.js';
import { NOT_READY, UNREACHABLE } from '../kubernetes/taints.js';
import { type AdmissionStep, withSpec } from './step.js';

export const DEFAULT_SECONDS = 300;

export const isAboutNodeHealth = ({ key }: Toleration): boolean => key === NOT_READY || key === UNREACHABLE;

/** Lets a pod stay five minutes on a node that is not ready or unreachable, unless it says otherwise. */
export function withDefaultTolerations(tolerations: readonly Toleration[] = []): Toleration[] {
  const added = [NOT_READY, UNREACHABLE]
    .filter(
      (wanted) =>
        !tolerations.some(({ key, effect }) => (!key || key === wanted) && (!effect || effect === 'NoExecute')),
    )
    .map((key): Toleration => ({ key, operator: 'Exists', effect: 'NoExecute', tolerationSeconds: DEFAULT_SECONDS }));
  return [...tolerations, ...added];
}

/** Mirrors plugin/pkg/admission/defaulttolerationseconds/admission.go. */
export const addDefaultTolerations: AdmissionStep = (pod) =>
  withSpec(pod, { tolerations: withDefaultTolerations(pod.spec.tolerations) });
