// Audits that only a manifest calls for: each takes a simulation for every workload.
import { countOf } from '../../base/collections.js';
import { counted, number } from '../../base/words.js';
import type { WorkloadRef } from '../../contract/common.js';
import { boundsOf } from '../../model/replica-bounds.js';
import { describeWorkload, refOf, type Workload } from '../../model/workload.js';
import { replicasOf } from '../../simulation/apply-workload.js';
import type { Session } from '../../simulation/session.js';
import { Simulation } from '../../simulation/simulation.js';
import { applyChanges, canScale } from '../changes.js';
import { whyIncomplete } from '../fit/rollout.js';
import { isUntouched, type FitResult } from '../fit/simulate-fit.js';
import { whyNotCreated, whyNotReady } from '../replacements.js';
import { aboutWorkload, type Observation } from './audit.js';

/** Workloads whose pod autoscaler may ask for more replicas than would start. */
export function beyondCapacity(session: Session, workloads: readonly Workload[]): Observation[] {
  return workloads.flatMap((workload) => {
    const bounds = boundsOf(session.cluster, workload.ref);
    if (bounds === null || !canScale(workload) || bounds.maximum <= replicasOf(workload)) return [];
    const replicas = Math.min(bounds.maximum, session.host.maxReplicas);
    return session.trial((trial): Observation[] => {
      applyChanges(trial, [{ scale: { workload: workload.ref, replicas } }]);
      const active = workload.pods.filter((pod) => pod.active);
      const started = countOf(active, (pod) => pod.bound && !pod.cannotStart);
      if (started >= replicas || workload.current === null) return [];
      const stuck = active.find((pod) => !pod.bound || pod.cannotStart);
      const cause = stuck ? whyNotReady(trial, stuck) : whyNotCreated(trial, workload.current);
      const message = `The ${bounds.kind} ${bounds.name} may ask for ${counted(bounds.maximum, 'replica')}, and only ${number(started)} would start: ${cause}`;
      return [{ code: 'MAX_REPLICAS_BEYOND_CAPACITY', severity: 'WARNING', ...aboutWorkload(workload), message }];
    });
  });
}

/** Workloads whose new pods would not run: at once, or when someone deletes those that OnDelete leaves. */
export function wouldNotRun(session: Session, { runs, refused }: FitResult, regressionsOnly: boolean): Observation[] {
  const observe = (workload: WorkloadRef, message: string): Observation => ({
    code: 'NEW_PODS_WOULD_NOT_RUN',
    severity: 'ERROR',
    subject: describeWorkload(workload),
    namespace: workload.namespace,
    workload,
    node: null,
    message,
  });
  const ofRuns = runs.flatMap((run) => {
    const { applied, cause } = run;
    const { ref, pods } = applied.workload;
    if (cause !== null) {
      return regressionsOnly && isUntouched(run) ? [] : observe(ref, `Not all its replicas would run: ${cause}`);
    }
    const outdated = pods.filter((pod) => pod.active && pod.outdated);
    if (outdated.length === 0 || (regressionsOnly && applied.operation === 'UNCHANGED')) return [];
    const later = session.trial((trial) => {
      const simulation = new Simulation(trial);
      for (const pod of outdated) simulation.api.deletePod(pod, 'CONTROLLER');
      simulation.run();
      return whyIncomplete(simulation, applied);
    });
    return later === null ? [] : observe(ref, `Its pods stay until they are deleted, and then do not return: ${later}`);
  });
  return [...ofRuns, ...refused.map(({ object, message }) => observe(refOf(object), `It is refused: ${message}`))];
}
