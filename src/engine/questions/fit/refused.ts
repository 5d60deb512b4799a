import { countOf } from '../../base/collections.js';
import type { Rollout, WorkloadFit } from '../../contract/fit.js';
import { refOf, templateOf, wantedReplicas, type Workload, workloadKey } from '../../model/workload.js';
import type { Session } from '../../simulation/session.js';
import type { Standings } from '../hints/mender.js';
import type { Subject } from '../hints/subject.js';
import type { RefusedWorkload } from '../refused-objects.js';
import { verdictsFor } from './probe.js';

/** The fields of a report on pods that never come to exist. */
export function neverCreated(
  session: Session,
  message: string,
  verdicts: boolean,
): Omit<WorkloadFit, keyof Workload['ref'] | 'operation' | 'requested'> {
  return {
    placed: 0,
    withoutIp: 0,
    placements: [],
    message,
    autoscalerMessage: null,
    pod: null,
    observedMessage: null,
    injectedContainers: [],
    preemptions: [],
    hints: [],
    rollout: null,
    nodes: verdicts ? verdictsFor(session, message) : [],
  };
}

function neverStarted({ pods }: Workload, cause: string): Rollout {
  const minReady = countOf(pods, (pod) => pod.healthy);
  return {
    outcome: 'STUCK',
    durationSeconds: null,
    initialReady: minReady,
    minReady,
    changedFields: [],
    cause,
    fix: null,
    timeline: [],
  };
}

/** For a workload that the API server does not take, so that the live one, if any, stays as it is. */
export function reportRefused(session: Session, { object, message }: RefusedWorkload, verdicts: boolean): WorkloadFit {
  const live = session.cluster.workloads.find(refOf(object));
  return {
    ...refOf(object),
    ...neverCreated(session, message, verdicts),
    operation: live ? 'UPDATE' : 'CREATE',
    requested: wantedReplicas(object),
    rollout: live ? neverStarted(live, message) : null,
  };
}

/** A fix whose patch the API server would refuse is no fix. */
export function refusedStandings(session: Session, refused: readonly RefusedWorkload[]): Standings {
  return new Map(
    refused.map(({ object }) => {
      const ref = refOf(object);
      const subject = (): Subject => ({
        session,
        ref,
        object,
        spec: templateOf(object).spec,
        requested: 0,
        failure: null,
      });
      return [workloadKey(ref), { fits: false, subject }];
    }),
  );
}
