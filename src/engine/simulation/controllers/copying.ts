import type { Pod } from '../../model/pod.js';
import { warnIfUnknown } from '../../model/warnings.js';
import { describeWorkload } from '../../model/workload.js';
import type { Session } from '../session.js';
import { modelledControllerFor } from './index.js';

/** Warns where a new pod is a copy of an old one, for want of a template. */
export function warnAboutCopying(session: Session, { controller: { type }, workload }: Pod): void {
  if (!type.replacesPods) return;
  if (type.listedAs !== null) {
    warnIfUnknown(session, type.listedAs, 'owner references are trusted, and new pods are copies of running ones');
  } else if (modelledControllerFor(type) === undefined) {
    const message = "Its operator is not modelled. Its pods are replaced at once, like a ReplicaSet's, by copies.";
    session.warnings.add('OPERATOR_NOT_MODELLED', describeWorkload(workload.ref), message);
  }
}
