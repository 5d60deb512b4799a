import type { DrainRequest } from '../../contract/drain.js';
import type { FitRequest } from '../../contract/fit.js';
import { countOf, firstBy } from '../../base/collections.js';
import type { Pod } from '../../model/pod.js';
import { describeWorkload } from '../../model/workload.js';
import { inQueueOrder } from '../../scheduler/queue-order.js';
import type { Session } from '../../simulation/session.js';
import { settlePendingPods } from '../../simulation/simulation.js';
import { obstaclesOf, toBlocker } from '../drain/obstacles.js';
import { disruptedPods, recoveryOf } from '../drain/recovery.js';
import { drainOptionsOf, nodesToDrain, outcomeOf, simulateDrain } from '../drain/simulate-drain.js';
import { currentPods } from '../fit/rollout.js';
import { simulateFit } from '../fit/simulate-fit.js';
import { replacementOf, whyNotReady } from '../replacements.js';

export interface Failure {
  /** How many pods are not where they should be; at least one. It tells whether new nodes are helping. */
  readonly shortfall: number;
  readonly cause: string;
  /** Whether one of them is Pending, which is all that a node autoscaler reacts to. */
  readonly isPending: boolean;
}

/** Runs what the new nodes are wanted for, and leaves the cluster as that leaves it. Null means success. */
export type Goal = (session: Session) => Failure | null;

const waitsForNode = (pod: Pod): boolean => pod.active && !pod.bound;

export function fitGoal(request: FitRequest): Goal {
  return (session) => {
    const { runs, refused } = simulateFit(session, { ...request, verdicts: false });
    if (refused[0]) return { shortfall: refused.length, cause: refused[0].message, isPending: false };
    const failed = runs.filter(({ cause }) => cause !== null);
    const [first] = failed;
    if (first === undefined) return null;
    const missing = failed.map(({ applied }) => {
      const running = countOf(currentPods(applied), (pod) => pod.bound && !pod.cannotStart);
      return Math.max(1, applied.requested - running);
    });
    return {
      shortfall: missing.reduce((sum, count) => sum + count),
      cause: `${describeWorkload(first.applied.workload.ref)}: ${first.cause ?? ''}`,
      isPending: failed.some(({ applied }) => currentPods(applied).some(waitsForNode)),
    };
  };
}

/** The nodes are chosen before any is added, so that a selector does not drain the new ones too. */
export function drainGoal({ cluster }: Session, request: DrainRequest): Goal {
  const nodes = nodesToDrain(cluster, request);
  const options = drainOptionsOf(request);
  return (session) => {
    settlePendingPods(session);
    const { simulation, drains } = simulateDrain(session, nodes, options, false);
    if (outcomeOf(drains) === 'COMPLETED' && recoveryOf(simulation, new Set(nodes)).recovered) return null;

    const disrupted = disruptedPods(simulation);
    const stranded = disrupted.flatMap((pod) => {
      const replacement = replacementOf(simulation, pod);
      return replacement?.readyAtSeconds === null ? `${pod.id} is not replaced: ${replacement.message ?? ''}` : [];
    });
    const obstacles = drains.flatMap((drain) => obstaclesOf(simulation, drain));
    const unreached = drains.filter(({ startedAtSeconds }) => startedAtSeconds === null);
    const left = unreached.reduce((sum, { node }) => sum + node.pods.length, obstacles.length);
    return {
      shortfall: Math.max(1, stranded.length + left),
      cause: obstacles.map(toBlocker)[0]?.message ?? stranded[0] ?? 'an evicted pod comes back to a drained node',
      isPending: disrupted.some(({ workload }) => workload.pods.some(waitsForNode)),
    };
  };
}

/** Whether more room is all that a Pending pod could be waiting for. */
export function wantsRoom({ scheduler }: Session, { pinnedTo, shape }: Pod): boolean {
  return pinnedTo === null && !shape.spec.schedulingGates?.length && scheduler.serves(shape);
}

/** These pods have to start, and so have the replacements of any that they preempt. */
export function pendingGoal(pods: readonly Pod[]): Goal {
  return (session) => {
    settlePendingPods(session);
    const replacements = [...session.cluster.pending].filter((pod) => pod.simulated && wantsRoom(session, pod));
    const stuck = [...new Set([...pods, ...replacements])].filter(
      (pod) => !pod.gone && (!pod.bound || pod.cannotStart),
    );
    const first = firstBy(stuck, inQueueOrder);
    if (first === undefined) return null;
    const cause = `${first.id}: ${whyNotReady(session, first)}`;
    return { shortfall: stuck.length, cause, isPending: stuck.some(waitsForNode) };
  };
}
