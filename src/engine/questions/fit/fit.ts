import type { FitAnswer, FitRequest, WorkloadFit } from '../../contract/fit.js';
import { templateOf, workloadKey } from '../../model/workload.js';
import { shapeFor } from '../../simulation/pod-factory.js';
import type { Session } from '../../simulation/session.js';
import { only } from '../fixes/fix.js';
import { suspicionsOf } from '../hints/index.js';
import { failingIn, Mender, type Standings } from '../hints/mender.js';
import type { Failure, Subject, Suspicion } from '../hints/subject.js';
import { surveyOf } from '../hints/survey.js';
import { inOrderOfInstalling } from '../hooks.js';
import { prepareManifest } from '../manifest.js';
import type { Question } from '../question.js';
import { admitWorkloads } from '../refused-objects.js';
import { refusedStandings } from './refused.js';
import { currentPods } from './rollout.js';
import { causeOf, type FitResult, runWorkloads, simulateFit, type WorkloadRun } from './simulate-fit.js';
import { type StuckRollout, stuckRollout } from './stuck-rollout.js';

interface Diagnosis {
  readonly suspicions: readonly Suspicion[];
  readonly stuck: StuckRollout | null;
}

function failureOf({ applied, simulation: { session }, order }: WorkloadRun): Failure {
  const { workload, controller } = applied;
  const refused = controller.refusal !== null && order ? shapeFor(session, order) : null;
  return {
    pods: (workload.type.hasReplicaSets ? workload.pods : [...controller.pods]).filter((pod) => pod.active),
    survey: surveyOf(session, currentPods(applied)),
    refused: typeof refused === 'string' ? null : refused,
  };
}

function subjectOf(run: WorkloadRun, fits: boolean): Subject {
  const { object, applied, simulation } = run;
  const { workload, requested } = applied;
  // A DaemonSet that selects no node has all the pods that it wants, which is hardly what its author wants.
  const fails = !fits || (workload.type.perNode && requested === 0);
  const { spec } = templateOf(object);
  const failure = fails ? failureOf(run) : null;
  return { session: simulation.session, ref: workload.ref, object, spec, requested, failure };
}

function standingsOf<Run extends WorkloadRun>(runs: readonly Run[], isComplete: (run: Run) => boolean): Standings {
  return new Map(
    runs.map((run) => {
      const fits = isComplete(run);
      return [workloadKey(run.applied.workload.ref), { fits, subject: () => subjectOf(run, fits) }];
    }),
  );
}

function diagnose(run: FitResult['runs'][number]): Diagnosis {
  const { applied, cause } = run;
  const subject = subjectOf(run, cause === null);
  const isStuck = cause !== null && applied.operation !== 'CREATE';
  return {
    suspicions: suspicionsOf(subject),
    stuck: isStuck ? stuckRollout(subject, currentPods(applied), cause) : null,
  };
}

function explained(workload: WorkloadFit, { suspicions, stuck }: Diagnosis, mender: Mender<FitRequest>): WorkloadFit {
  const key = workloadKey(workload);
  const strategy = stuck && mender.firstFix(key, stuck.strategies);
  const hints = mender.hints(key, suspicions);
  if (!stuck || !workload.rollout) return { ...workload, hints };
  // A smaller request is a decision about the application, so it is left as a hint.
  const hinted = hints.flatMap(({ code, fix }) => (fix && code !== 'LARGEST_REQUEST_THAT_FITS' ? only(fix) : []));
  const fix = strategy ?? mender.firstFix(key, [...hinted, ...stuck.lastResorts]) ?? hints.find((it) => it.fix)?.fix;
  return { ...workload, hints, rollout: { ...workload.rollout, cause: stuck.cause, fix: fix ?? null } };
}

/** A trial needs no report, and the scheduler's message costs more than its decision. */
function rerun(session: Session, request: FitRequest): Standings {
  const { admitted, refused } = admitWorkloads(session, prepareManifest(session, request).workloads, request.restart);
  const runs = runWorkloads(session, inOrderOfInstalling(admitted), { ...request, verdicts: false });
  const fits = (run: WorkloadRun): boolean =>
    currentPods(run.applied).every((pod) => pod.bound) && causeOf(run) === null;
  return new Map([...standingsOf(runs, fits), ...refusedStandings(session, refused)]);
}

/** Does this manifest fit, why not on each node, and what would mend that? */
export const fit: Question<FitRequest, FitAnswer> = (session, request) => {
  const { answer, diagnoses, failing } = session.cluster.fork(() => {
    const result = simulateFit(session, request);
    return {
      answer: result.answer,
      diagnoses: new Map(result.runs.map((run) => [workloadKey(run.applied.workload.ref), diagnose(run)])),
      failing: new Set([
        ...failingIn(standingsOf(result.runs, ({ cause }) => cause === null)),
        ...result.failingLater,
        ...failingIn(refusedStandings(session, result.refused)),
      ]),
    };
  });
  const pods = answer.workloads.reduce((sum, { requested }) => sum + requested, 0);
  const mender = new Mender(session, request, rerun, { workloads: answer.workloads.length, pods }, failing);
  const workloads = answer.workloads.map((workload) => {
    const diagnosis = diagnoses.get(workloadKey(workload));
    return diagnosis ? explained(workload, diagnosis, mender) : workload;
  });
  return { ...answer, workloads };
};
