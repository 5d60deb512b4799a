// What is broken now, as against what may break. None of it is an error: it comes and goes in any busy cluster, and
// an error fails `stowage audit`.
import { groupBy } from '../../base/collections.js';
import { counted, number } from '../../base/words.js';
import type { Pod } from '../../model/pod.js';
import { isUnmodelled } from '../../simulation/caveats.js';
import type { Session } from '../../simulation/session.js';
import { settlePendingPods } from '../../simulation/simulation.js';
import { failingReadiness } from '../../views/facts.js';
import { aboutNode, aboutWorkload, type Audit, type Observation } from './audit.js';

export const notReadyNodes: Audit = ({ cluster }, { namespace }) =>
  (namespace === undefined ? cluster.nodes.all : []).flatMap((node): Observation[] => {
    const condition = failingReadiness(node);
    if (condition === undefined) return [];
    const state = condition.status === 'False' ? 'reports that it is not Ready' : 'has stopped reporting';
    const reason = condition.reason === undefined ? '' : ` (${condition.reason})`;
    const message = `Its kubelet ${state}${reason}. It holds ${counted(node.pods.length, 'pod')}, and its room still counts in the totals.`;
    return [{ code: 'NODE_NOT_READY', severity: 'WARNING', ...aboutNode(node), message }];
  });

/** Asked once the scheduler and the autoscaler have done all that they can. */
function outlookFor(session: Session, pods: readonly Pod[]): Pick<Observation, 'severity' | 'message'> {
  const waiting = pods.filter((pod) => !pod.bound && !pod.gone);
  const ungated = waiting.filter(({ shape }) => !shape.spec.schedulingGates?.length);
  const stuck = ungated.filter(({ shape }) => !isUnmodelled(session, shape));
  const fact = `It has ${counted(pods.length, 'Pending pod')}`;
  if (stuck[0] !== undefined) {
    const which = stuck.length === pods.length ? '' : `, ${number(stuck.length)} of them`;
    const message = `${fact}${which} with no node to go to: ${session.scheduler.explain(stuck[0])}`;
    return { severity: 'WARNING', message };
  }
  if (ungated.length > 0) return { severity: 'WARNING', message: `${fact}, whose placement is not modelled.` };
  if (waiting.length > 0) return { severity: 'INFO', message: `${fact}, held by a scheduling gate.` };
  return { severity: 'INFO', message: `${fact}, for which there is room, or will be.` };
}

export const pendingPods: Audit = (session, { workloads }) => {
  const byWorkload = groupBy([...session.cluster.pending], (pod) => pod.workload);
  const affected = workloads.filter((workload) => byWorkload.has(workload));
  if (affected.length === 0) return [];
  return session.trial((trial) => {
    settlePendingPods(trial);
    return affected.map((workload) => ({
      code: 'PODS_PENDING',
      ...aboutWorkload(workload),
      ...outlookFor(trial, byWorkload.get(workload) ?? []),
    }));
  });
};
