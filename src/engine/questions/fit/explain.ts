import type { ExplainRequest, FitAnswer, WorkloadFit } from '../../contract/fit.js';
import type { Pod } from '../../model/pod.js';
import { workloadKey } from '../../model/workload.js';
import { isUnmodelled, warnAboutPlacing } from '../../simulation/caveats.js';
import type { Session } from '../../simulation/session.js';
import { scalingReport } from '../added-nodes.js';
import { suspicionsOf } from '../hints/index.js';
import { failingIn, Mender, type Standing, type Standings } from '../hints/mender.js';
import { surveyOf } from '../hints/survey.js';
import type { Question } from '../question.js';
import { firstPending, outcomeOf, preemptionsBy } from '../workload-outcome.js';
import { reportsWith, standingsWith, uncreatedFor } from './explain-uncreated.js';
import {
  type Explanation,
  type PodGroup,
  podObject,
  simulateExplanation,
  withOneSubject,
} from './simulate-explanation.js';
import { type Findings, verdictOf } from './verdict.js';

/** A controller may drop a Pending pod of an old version once a newer one runs. */
const remaining = ({ pods }: PodGroup): Pod[] => pods.filter((pod) => !pod.gone);

function standingOf(session: Session, group: PodGroup): Standing {
  const pods = remaining(group);
  const fits = pods.every((pod) => pod.bound && !pod.cannotStart);
  return {
    fits,
    subject: () => {
      const object = podObject(firstPending(pods) ?? pods[0] ?? group.original);
      const failure = fits ? null : { pods, survey: surveyOf(session, pods), refused: null };
      return { session, ref: group.workload.ref, object, spec: object.spec, requested: pods.length, failure };
    },
  };
}

function standingsOf({ simulation, groups }: Explanation): Standings {
  return new Map(groups.map((group) => [workloadKey(group.workload.ref), standingOf(simulation.session, group)]));
}

function report({ simulation }: Explanation, group: PodGroup): WorkloadFit {
  const { workload, original, verdicts } = group;
  const pods = new Set(remaining(group));
  warnAboutPlacing(simulation.session, original);
  return {
    ...workload.ref,
    operation: 'UNCHANGED',
    requested: pods.size,
    ...outcomeOf(simulation.session, [...pods], verdicts),
    pod: original.id,
    observedMessage: original.notes?.schedulerMessage ?? null,
    injectedContainers: [],
    preemptions: preemptionsBy(simulation, (pod) => pods.has(pod)),
    hints: [],
    rollout: null,
    nodes: verdicts,
  };
}

function warnIfObservedOtherwise({ cluster, warnings }: Session, { pod, observedMessage, message }: WorkloadFit): void {
  if (observedMessage === null || observedMessage === message) return;
  const difference = message === null ? 'found no node for it' : 'gave another reason';
  const reason =
    cluster.askedVersion === null
      ? 'Its message may be older than the snapshot, or rest on something not modelled.'
      : `It runs ${cluster.ownVersion.name}, and the answer is for ${cluster.askedVersion}.`;
  warnings.add('OBSERVED_MESSAGE_DIFFERS', pod, `The cluster ${difference}. ${reason}`);
}

function findingsOf(session: Session, { groups }: Explanation, workloads: readonly WorkloadFit[]): Findings {
  const pods = groups.flatMap((group) => group.pods);
  return {
    pods,
    fails:
      workloads.some(({ placed, withoutIp, requested }) => placed - withoutIp < requested) ||
      groups.some((group) => remaining(group).some((pod) => pod.cannotStart)),
    isUnmodelled: pods.some(({ shape }) => isUnmodelled(session, shape)),
    preempts: workloads.some(({ preemptions }) => preemptions.length > 0),
  };
}

function rerun(session: Session, request: ExplainRequest): Standings {
  const explanation = simulateExplanation(session, { ...request, verdicts: false });
  return standingsWith(session, standingsOf(explanation), uncreatedFor(explanation, request));
}

/** Why is this pod Pending, or where could it go if it were evicted? */
export const explain: Question<ExplainRequest, FitAnswer> = (session, asked) => {
  const { cluster } = session;
  const request = withOneSubject(cluster, asked);
  const { verdict, scaling, workloads, suspicions, failing } = cluster.fork(() => {
    const explanation = simulateExplanation(session, request);
    const uncreated = uncreatedFor(explanation, request);
    const ofPods = explanation.groups.map((group) => report(explanation, group));
    const reports = reportsWith(session, ofPods, uncreated, request.verdicts);
    const standings = standingsWith(session, standingsOf(explanation), uncreated);
    return {
      verdict: verdictOf(cluster, findingsOf(session, explanation, reports)),
      scaling: scalingReport(cluster, (clock) => clock === explanation.simulation.clock),
      workloads: reports,
      suspicions: new Map([...standings].map(([key, standing]) => [key, suspicionsOf(standing.subject())])),
      failing: failingIn(standings),
    };
  });
  const isAsTaken = !request.changes?.length && !request.patches?.length && scaling.nodesAdded.length === 0;
  if (isAsTaken) for (const workload of workloads) warnIfObservedOtherwise(session, workload);

  const mender = new Mender(
    session,
    request,
    rerun,
    { workloads: workloads.length, pods: cluster.pending.size },
    failing,
  );
  return {
    ...verdict,
    ...scaling,
    workloads: workloads.map((it) => ({
      ...it,
      hints: mender.hints(workloadKey(it), suspicions.get(workloadKey(it)) ?? []),
    })),
    timing: [],
  };
};
