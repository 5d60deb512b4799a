import type { ResourceQuota } from '../kubernetes/index.js';
import { satisfies } from '../kubernetes/selectors.js';
import { describeWorkload } from '../model/workload.js';
import { limitsCriticalPods } from '../providers/index.js';
import { scopesOf } from './quota-scopes.js';
import { type AdmissionStep, failed } from './step.js';

const CRITICAL = ['system-node-critical', 'system-cluster-critical'];

function covers(quota: ResourceQuota, priorityClass: string): boolean {
  return scopesOf(quota).some((scope) => scope.scopeName === 'PriorityClass' && satisfies(scope, priorityClass));
}

/**
 * A limited scope is open only in a namespace that has a quota for it. Mirrors `limitedResources` in
 * k8s.io/apiserver/pkg/admission/plugin/resourcequota/controller.go.
 */
export const checkCriticalQuota: AdmissionStep = (pod, { cluster, namespace, workload, warnings }) => {
  const { priorityClassName: name = '' } = pod.spec;
  if (!CRITICAL.includes(name) || namespace === 'kube-system' || !limitsCriticalPods(cluster)) return pod;
  if (cluster.objects.list('ResourceQuota', namespace).some((quota) => covers(quota, name))) return pod;
  if (cluster.lists('ResourceQuota')) {
    return failed(`insufficient quota to match these scopes: [{PriorityClass In [${CRITICAL.join(' ')}]}]`);
  }
  const message =
    `This cluster admits ${name} pods only under a quota of that scope. ` +
    'The snapshot lists no quotas, so one is taken to exist.';
  warnings.add('CRITICAL_QUOTA_ASSUMED', describeWorkload(workload.ref), message);
  return pod;
};
