import { countOf } from '../../base/collections.js';
import type { FitAnswer, FitRequest, NodeVerdict, WorkloadFit } from '../../contract/fit.js';
import type { Pod } from '../../model/pod.js';
import { describeWorkload, refOf, workloadKey, type WorkloadObject } from '../../model/workload.js';
import { type AppliedWorkload, applyWorkload, startApplied } from '../../simulation/apply-workload.js';
import { isUnmodelled } from '../../simulation/caveats.js';
import { nextOrder } from '../../simulation/controllers/index.js';
import { type PodOrder, shapeFor } from '../../simulation/pod-factory.js';
import type { Session } from '../../simulation/session.js';
import { Simulation } from '../../simulation/simulation.js';
import { scalingReport } from '../added-nodes.js';
import { UNCOUNTED } from '../custom-resources.js';
import { clearLastRun, finishHook, inOrderOfInstalling, isPassingHook } from '../hooks.js';
import { prepareManifest } from '../manifest.js';
import type { Body } from '../question.js';
import { admitWorkloads, type RefusedWorkload } from '../refused-objects.js';
import { outcomeOf, preemptionsBy } from '../workload-outcome.js';
import { injectedContainers, verdictsFor, withProbe } from './probe.js';
import { reportRefused } from './refused.js';
import { currentPods, rolloutOf, whyIncomplete } from './rollout.js';
import { verdictOf } from './verdict.js';

export interface WorkloadRun {
  readonly object: WorkloadObject;
  readonly applied: AppliedWorkload;
  readonly simulation: Simulation;
  /** The order for its first replica. */
  readonly order: PodOrder | null;
  readonly verdicts: NodeVerdict[];
  readonly isUnmodelled: boolean;
  /** The pods of a hook that has run and ended. */
  readonly ended?: readonly Pod[];
}

export interface FitResult {
  readonly answer: Body<FitAnswer>;
  /** For each workload, in the order of installing and up to a hook that is stuck: why it is incomplete, or null. */
  readonly runs: readonly (WorkloadRun & { readonly cause: string | null })[];
  /** The keys of the workloads that wait behind that hook, and would be incomplete even without it. */
  readonly failingLater: readonly string[];
  /** Those that the API server does not take, and that have no run. */
  readonly refused: readonly RefusedWorkload[];
}

/** Applies the manifest's workloads in order, and leaves the cluster as they leave it. The answer has no hints yet. */
export function simulateFit(session: Session, request: FitRequest): FitResult {
  const manifest = prepareManifest(session, request);
  const { admitted, refused } = admitWorkloads(session, manifest.workloads, request.restart);
  const steps = inOrderOfInstalling(admitted);
  // All are reported only at the end, since a later workload can preempt an earlier one, or be what it waits for.
  const runs = runWorkloads(session, steps, request).map(withCause);
  const reports = runs.map((run) => report(run, run.cause));
  const later = reportBehindHook(runs, steps, request);
  const places = new Map(manifest.workloads.map((object, i) => [workloadKey(refOf(object)), i]));
  const placeOf = (workload: WorkloadFit): number => places.get(workloadKey(workload)) ?? 0;
  const workloads = [
    ...reports,
    ...later.map(({ fit }) => fit),
    ...refused.map((it) => reportRefused(session, it, request.verdicts)),
  ].sort((a, b) => placeOf(a) - placeOf(b));
  const failingLater = later.flatMap(({ fit, fails }) => (fails ? workloadKey(fit) : []));

  const { warnings } = session;
  const { regressionsOnly = false } = request;
  if (workloads.length === 0) {
    const message = 'The manifest has no workload that creates pods.';
    warnings.add('NO_WORKLOAD', null, message, regressionsOnly ? 'INFO' : 'WARNING');
  }
  const judged = regressionsOnly ? changedRuns(session, runs) : runs;
  const isRefused = regressionsOnly && (warnings.has('OBJECT_REFUSED') || warnings.has('CLAIM_REFUSED'));
  const preempts = workloads.some(({ preemptions }) => preemptions.length > 0);
  const verdict = verdictOf(session.cluster, {
    pods: judged.flatMap(podsOf),
    fails: isRefused || refused.length > 0 || judged.some(({ cause }) => cause !== null),
    isUnmodelled:
      (runs.length === 0 && !regressionsOnly) ||
      manifest.hasUnmodelledPods ||
      warnings.has(UNCOUNTED) ||
      judged.some((run) => run.isUnmodelled),
    preempts,
  });
  const scaling = scalingReport(session.cluster, (clock) => runs.some((run) => run.simulation.clock === clock));

  const takesTime = preempts || workloads.some(({ rollout }) => rollout !== null);
  return {
    answer: { ...verdict, workloads, ...scaling, timing: takesTime ? session.timing.report() : [] },
    runs,
    failingLater,
    refused,
  };
}

/** Whether the manifest neither changes the workload nor costs it a Ready pod, so that any failure is an old one. */
export function isUntouched({ applied: { operation, workload }, simulation }: WorkloadRun): boolean {
  const ready = countOf(workload.pods, (pod) => pod.healthy);
  return operation === 'UNCHANGED' && ready >= simulation.recorder.availabilityOf(workload).initial;
}

function changedRuns({ warnings }: Session, runs: FitResult['runs']): FitResult['runs'] {
  return runs.filter((run) => {
    if (!isUntouched(run)) return true;
    const message = 'It fails already, and the manifest does not change it.';
    if (run.cause !== null)
      warnings.add('ALREADY_FAILING', describeWorkload(run.applied.workload.ref), message, 'INFO');
    return false;
  });
}

export function causeOf({ simulation, applied, ended }: WorkloadRun): string | null {
  return ended ? null : whyIncomplete(simulation, applied);
}

const withCause = (run: WorkloadRun): FitResult['runs'][number] => ({ ...run, cause: causeOf(run) });
const podsOf = ({ applied, ended }: WorkloadRun): readonly Pod[] => ended ?? currentPods(applied);

/** Stops after a hook that cannot run, as the installer does. Room that later steps would open is of no use to it. */
export function runWorkloads(session: Session, steps: readonly WorkloadObject[], request: FitRequest): WorkloadRun[] {
  const runs: WorkloadRun[] = [];
  for (const [i, object] of steps.entries()) {
    const [isHook, next] = [isPassingHook(object), steps[i + 1]];
    clearLastRun(session, object);
    const run = runWorkload(session, object, request, isHook || next === undefined || isPassingHook(next));
    const ended = isHook ? finishHook(run.simulation, run.applied) : undefined;
    runs.push(ended ? { ...run, ended } : run);
    if (ended === null) break;
  }
  return runs;
}

/** How the steps that a stuck hook holds back would fare without it. The cluster is left as it is. */
function reportBehindHook(
  runs: readonly WorkloadRun[],
  steps: readonly WorkloadObject[],
  request: FitRequest,
): { fit: WorkloadFit; fails: boolean }[] {
  const [hook, rest] = [runs.at(-1), steps.slice(runs.length)];
  if (hook === undefined || rest.length === 0) return [];
  const { session } = hook.simulation;
  const message = `This hook cannot run, so the ${rest.length} workload(s) after it are never applied. They are shown as they would fare without it.`;
  session.warnings.add('HOOK_BLOCKS_RELEASE', describeWorkload(refOf(hook.object)), message);
  return session.cluster.fork(() => {
    clearLastRun(session, hook.object);
    const next = runWorkloads(session, rest, request).map(withCause);
    const reports = next.map((run) => ({ fit: report(run, run.cause), fails: run.cause !== null }));
    return [...reports, ...reportBehindHook(next, rest, request)];
  });
}

function runWorkload(session: Session, object: WorkloadObject, request: FitRequest, isAwaited: boolean): WorkloadRun {
  const { cluster } = session;
  const timeline = cluster.workloads.find(refOf(object)) !== undefined;
  const applied = applyWorkload(session, object, request.restart);
  const order = nextOrder(cluster, applied.controller);
  const shape = order && shapeFor(session, order);
  const admitted = typeof shape === 'string' ? null : shape;

  // Pods that already wait go first, unless their priority is lower.
  const earlier = new Simulation(session, { preemption: request.preemption, autoscale: false });
  earlier.controllers.suspend(applied.workload);
  earlier.queue.resumePending(admitted?.priority ?? 0);
  earlier.queue.wake();
  earlier.run();

  const verdicts = order && request.verdicts ? withProbe(session, order, (pod) => verdictsFor(session, pod)) : [];
  // kubectl applies a manifest within a second, so an autoscaler sees all its new pods at once. A rollout cannot wait.
  const autoscale = isAwaited || applied.operation === 'UPDATE';
  const simulation = new Simulation(session, { timeline, preemption: request.preemption, autoscale });
  simulation.queue.resumePending(admitted?.priority ?? 0);
  if (simulation.scaler) simulation.queue.wake();
  startApplied(simulation, applied);
  simulation.run();
  return {
    object,
    applied,
    simulation,
    order,
    verdicts,
    isUnmodelled: admitted !== null && isUnmodelled(session, admitted),
  };
}

function report(run: WorkloadRun, cause: string | null): WorkloadFit {
  const { applied, simulation, order, verdicts } = run;
  const { session } = simulation;
  const { workload, operation, requested, controller } = applied;
  const outcome = outcomeOf(session, podsOf(run), verdicts);
  return {
    ...workload.ref,
    operation,
    requested,
    ...outcome,
    message: outcome.message ?? controller.refusal ?? (outcome.placed < requested ? cause : null),
    pod: null,
    observedMessage: null,
    injectedContainers: order ? injectedContainers(session, order) : [],
    preemptions: preemptionsBy(simulation, (pod) => pod.workload === workload),
    hints: [],
    rollout: operation === 'CREATE' ? null : rolloutOf(simulation, applied, cause),
    nodes: verdicts,
  };
}
