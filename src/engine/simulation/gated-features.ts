import type { Warning } from '../contract/common.js';
// Warns where a pod uses what Kubernetes leaves off by default.
import type { Toleration } from '../kubernetes/index.js';
import { COMPARISON_GATE } from '../model/feature-gates.js';
import type { Pod } from '../model/pod.js';
import { describeWorkload } from '../model/workload.js';
import type { Session } from './session.js';

function warn({ warnings }: Session, { id, workload }: Pod, code: Warning['code'], text: string): void {
  warnings.add(code, describeWorkload(workload.ref), `${id} ${text}`);
}

const compares = ({ operator }: Toleration): boolean => operator === 'Gt' || operator === 'Lt';

export function warnOfGatesInPlacing(session: Session, pod: Pod): void {
  const { workloadRef, schedulingGroup, tolerations } = pod.shape.spec;
  const group = schedulingGroup?.podGroupName ?? workloadRef?.podGroup ?? workloadRef?.name;
  if (group !== undefined) {
    const text = `is in the pod group "${group}". Its pods are placed one by one; where the gate GenericWorkload is on, a gang waits until enough of them fit.`;
    warn(session, pod, 'GANG_SCHEDULING_NOT_MODELLED', text);
  }
  if (tolerations?.some(compares) && session.cluster.settings.featureGates?.[COMPARISON_GATE] !== true) {
    const text = `has a toleration with Gt or Lt. The API server refuses that unless the gate ${COMPARISON_GATE} is on, as it is taken to be.`;
    warn(session, pod, 'FEATURE_GATE_ASSUMED', text);
  }
}

export function warnOfGatesInRemoving(session: Session, pod: Pod): void {
  if (!pod.shape.spec.evictionResponders?.length) return;
  const text = 'has eviction responders. They are taken to play no part, as in a drain by kubectl.';
  warn(session, pod, 'EVICTION_RESPONDERS_NOT_MODELLED', text);
}
