import type { Fix, Hint } from '../../contract/common.js';
import type { DrainRequest } from '../../contract/drain.js';
import { groupBy } from '../../base/collections.js';
import { byPodId } from '../../model/pod.js';
import { describeWorkload } from '../../model/workload.js';
import { refusalOf } from '../../simulation/scaling/launches.js';
import { wantsNode } from '../../simulation/scaling/scaler.js';
import type { Session } from '../../simulation/session.js';
import { Trials } from '../fixes/trials.js';
import type { Drained } from './fixes.js';

const MOST_HINTS = 10;
const MOST_TRIALS = 8;

/** A hint whose remedies have not been tried yet. */
export interface Refused {
  readonly hint: Hint;
  readonly remedies: readonly Fix[];
}

/** Why the autoscaler leaves replacements without a node, once for each workload. */
export function refusedReplacements(session: Session): Refused[] {
  const { cluster, autoscaler } = session;
  if (autoscaler === null) return [];
  const refused = [...cluster.pending].filter((pod) => pod.simulated && refusalOf(cluster, pod) !== null);
  return [...groupBy(refused.sort(byPodId), (pod) => pod.workload).values()].slice(0, MOST_HINTS).flatMap(([pod]) => {
    if (pod === undefined) return [];
    const message = `${autoscaler.name} adds no node for ${describeWorkload(pod.workload.ref)}: ${refusalOf(cluster, pod) ?? ''}`;
    const hint = { code: 'AUTOSCALER_ADDS_NO_NODE', message, fix: null };
    return { hint, remedies: autoscaler.remedies(session, pod).flat() };
  });
}

/** A fix works if no replacement is left Pending. The session's cluster must be as it was before the drain. */
export function mendedHints(
  session: Session,
  request: DrainRequest,
  refused: readonly Refused[],
  simulate: (session: Session, request: DrainRequest) => Drained,
): Hint[] {
  const placesAll = (trial: Session, fixed: DrainRequest): boolean =>
    ![...simulate(trial, fixed).simulation.cluster.pending].some((pod) => pod.simulated && wantsNode(pod));
  const trials = new Trials(session, request, placesAll, { workloads: Infinity, pods: 0 }, MOST_TRIALS);
  return refused.map(({ hint, remedies }) => ({ ...hint, fix: remedies.find((fix) => trials.resultOf(fix)) ?? null }));
}
