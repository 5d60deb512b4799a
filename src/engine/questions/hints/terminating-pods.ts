import { listed } from '../../base/words.js';
import { byPodId } from '../../model/pod.js';
import type { HintRule } from './subject.js';

/** A snapshot can catch the moment at which pods are on their way out and still hold their room. */
export const terminatingPods: HintRule = ({ session: { cluster, scheduler }, failure }) => {
  const survey = failure?.survey;
  if (!survey || cluster.terminating.size === 0) return [];
  const eligible = new Set(survey.eligible);
  const leaving = [...cluster.terminating].filter(({ node, finished }) => node && eligible.has(node) && !finished);
  const inTheWay = cluster.fork(() => {
    for (const pod of leaving) scheduler.remove(pod);
    const cycle = scheduler.cycleFor(survey.pod);
    return leaving.filter(({ node }) => node && cycle.passes(node)).sort(byPodId);
  });
  if (inTheWay.length === 0) return [];

  const last = inTheWay.reduce((latest, { deadline }) => Math.max(latest, deadline ?? 0), 0);
  const seconds = Math.ceil((last - cluster.takenAt) / 1000);
  const outlook =
    seconds > 0
      ? `Their grace periods end within ${seconds} s of the snapshot.`
      : 'Their grace periods are over, so a finalizer or a lost kubelet may be holding them.';
  const message = `Terminating pods hold room that would take the next replica: ${listed(inTheWay.map(({ id }) => id))}. ${outlook}`;
  return [{ code: 'TERMINATING_PODS_HOLD_ROOM', message, remedies: [] }];
};
