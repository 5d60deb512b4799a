import type { Labels, PodAffinity, PodAffinityTerm } from '../kubernetes/index.js';
import { NO_LABELS } from '../kubernetes/labels.js';
import { withLabelKeys } from '../kubernetes/selectors.js';
import { type AdmissionStep, withSpec } from './step.js';

function merge(affinity: PodAffinity | undefined, labels: Labels): PodAffinity | undefined {
  const mergeTerm = (term: PodAffinityTerm): PodAffinityTerm => {
    const matching = withLabelKeys(term.labelSelector, term.matchLabelKeys, 'In', labels);
    return { ...term, labelSelector: withLabelKeys(matching, term.mismatchLabelKeys, 'NotIn', labels) };
  };
  return (
    affinity && {
      requiredDuringSchedulingIgnoredDuringExecution:
        affinity.requiredDuringSchedulingIgnoredDuringExecution?.map(mergeTerm),
      preferredDuringSchedulingIgnoredDuringExecution: affinity.preferredDuringSchedulingIgnoredDuringExecution?.map(
        ({ weight, podAffinityTerm }) => ({ weight, podAffinityTerm: mergeTerm(podAffinityTerm) }),
      ),
    }
  );
}

/**
 * Writes the pod's own values of `matchLabelKeys` and `mismatchLabelKeys` into its affinity terms.
 * Spread constraints get theirs in the scheduler, as before v1.34, which comes to the same.
 * Mirrors mutatePodAffinity in pkg/registry/core/pod/strategy.go.
 */
export const mergeLabelKeys: AdmissionStep = (pod) => {
  const { affinity } = pod.spec;
  if (affinity === undefined) return pod;
  const labels = pod.metadata?.labels ?? NO_LABELS;
  const [podAffinity, podAntiAffinity] = [merge(affinity.podAffinity, labels), merge(affinity.podAntiAffinity, labels)];
  return withSpec(pod, { affinity: { ...affinity, podAffinity, podAntiAffinity } });
};
