import { labelOf } from '../kubernetes/labels.js';
import type { AdmissionStep } from './step.js';

const ANNOTATIONS = [
  'openshift.io/node-selector',
  'scheduler.alpha.kubernetes.io/node-selector',
  'scheduler.alpha.kubernetes.io/defaultTolerations',
  'scheduler.alpha.kubernetes.io/tolerationsWhitelist',
];

/** These annotations act only through admission plugins that are off by default, and no dump says which are on. */
export const warnOfNamespaceRules: AdmissionStep = (pod, { cluster, warnings, namespace }) => {
  const annotations = cluster.objects.get('Namespace', namespace)?.metadata.annotations;
  const found = ANNOTATIONS.filter((key) => labelOf(annotations, key));
  if (found.length > 0) {
    const message = `Its annotations may change where its pods can go, and are not applied: ${found.join(', ')}.`;
    warnings.add('NAMESPACE_RULES_NOT_MODELLED', `Namespace ${namespace}`, message);
  }
  return pod;
};
