import type { FitAnswer, FitRequest, NodeVerdict, WorkloadFit } from '../../contract/fit.js';
import { refOf, type WorkloadObject } from '../../model/workload.js';
import { type AppliedWorkload, applyWorkload, startApplied } from '../../simulation/apply-workload.js';
import { isUnmodelled } from '../../simulation/caveats.js';
import { nextOrder } from '../../simulation/controllers/index.js';
import { type PodOrder, shapeFor } from '../../simulation/pod-factory.js';
import type { Session } from '../../simulation/session.js';
import { Simulation } from '../../simulation/simulation.js';
import { scalingReport } from '../added-nodes.js';
import { prepareManifest } from '../manifest.js';
import type { Body } from '../question.js';
import { outcomeOf, preemptionsBy } from '../workload-outcome.js';
import { injectedContainers, verdictsFor, withProbe } from './probe.js';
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
}

export interface FitResult {
  readonly answer: Body<FitAnswer>;
  /** For each workload, in the answer's order: how it ran, and why it is incomplete, or null. */
  readonly runs: readonly (WorkloadRun & { readonly cause: string | null })[];
}

/** Applies the manifest's workloads in order, and leaves the cluster as they leave it. The answer has no hints yet. */
export function simulateFit(session: Session, request: FitRequest): FitResult {
  const manifest = prepareManifest(session, request);
  // All are reported only at the end, since a later workload can preempt an earlier one, or be what it waits for.
  const runs = runWorkloads(session, manifest.workloads, request).map((run) => ({
    ...run,
    cause: whyIncomplete(run.simulation, run.applied),
  }));
  const workloads = runs.map((run) => report(run, run.cause));

  if (runs.length === 0) session.warnings.add('NO_WORKLOAD', null, 'The manifest has no workload that creates pods.');
  const preempts = workloads.some(({ preemptions }) => preemptions.length > 0);
  const verdict = verdictOf(session.cluster, {
    pods: runs.flatMap(({ applied }) => currentPods(applied)),
    fails: runs.some(({ cause }) => cause !== null),
    isUnmodelled: runs.length === 0 || manifest.hasUnmodelledPods || runs.some((run) => run.isUnmodelled),
    preempts,
  });
  const scaling = scalingReport(session.cluster, (clock) => runs.some((run) => run.simulation.clock === clock));

  const takesTime = preempts || workloads.some(({ rollout }) => rollout !== null);
  return { answer: { ...verdict, workloads, ...scaling, timing: takesTime ? session.timing.report() : [] }, runs };
}

export function runWorkloads(session: Session, objects: readonly WorkloadObject[], request: FitRequest): WorkloadRun[] {
  return objects.map((object, i) => runWorkload(session, object, request, i === objects.length - 1));
}

function runWorkload(session: Session, object: WorkloadObject, request: FitRequest, isLast: boolean): WorkloadRun {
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
  const autoscale = isLast || applied.operation === 'UPDATE';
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

function report({ applied, simulation, order, verdicts }: WorkloadRun, cause: string | null): WorkloadFit {
  const { session } = simulation;
  const { workload, operation, requested, controller } = applied;
  const outcome = outcomeOf(session, currentPods(applied), verdicts);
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
