import type { Pod } from '../../model/pod.js';
import { warnIfUnknown } from '../../model/warnings.js';
import { describeWorkload, type Workload } from '../../model/workload.js';
import type { Session } from '../session.js';
import { modelledControllerFor } from './index.js';

export function warnIfReplicasAreMissing({ warnings }: Session, { ref, unseenReplicas }: Workload): void {
  if (unseenReplicas <= 0) return;
  const message =
    `A budget's status shows that it wants ${unseenReplicas} more pod(s) than it has made. ` +
    'The snapshot does not say why, and the same may stop any new pod.';
  warnings.add('REPLICAS_MISSING', describeWorkload(ref), message);
}

/** Warns where a new pod is a copy of an old one, for want of a template. */
export function warnAboutCopying(session: Session, { controller: { type }, workload }: Pod): void {
  if (!type.replacesPods) return;
  warnIfReplicasAreMissing(session, workload);
  if (type.listedAs !== null) {
    warnIfUnknown(session, type.listedAs, 'owner references are trusted, and new pods are copies of running ones');
  } else if (modelledControllerFor(type) === undefined) {
    const message = "Its operator is not modelled. Its pods are replaced at once, like a ReplicaSet's, by copies.";
    session.warnings.add('OPERATOR_NOT_MODELLED', describeWorkload(workload.ref), message);
  }
}
