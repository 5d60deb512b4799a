import type { WorkloadImpact } from '../../contract/drain.js';
import { countOf, groupBy } from '../../base/collections.js';
import type { ClusterNode } from '../../model/node.js';
import type { Pod } from '../../model/pod.js';
import { byWorkload } from '../../model/workload.js';
import type { Simulation } from '../../simulation/simulation.js';
import { owesPod } from '../replacements.js';

export interface Recovery {
  readonly recovered: boolean;
  readonly recoveredAtSeconds: number | null;
}

/** The replicas that something other than their own controller deleted. */
export function disruptedPods({ recorder }: Simulation): Pod[] {
  const pods: Pod[] = [];
  for (const [pod, { disrupted }] of recorder.departures) if (disrupted) pods.push(pod);
  return pods;
}

/** The pods that have the disrupted replicas' places in the end. */
export function lastSuccessors(simulation: Simulation): Pod[] {
  return [...new Set(disruptedPods(simulation).flatMap((pod) => simulation.recorder.successorOf(pod) ?? []))];
}

/**
 * A pod that was Pending before may get a node for a while, or take the room of its own sibling. Its workload then ends
 * with as many pods Pending as it began with, and is no worse off.
 */
function pendingAsBefore(simulation: Simulation): Set<Pod> {
  const { recorder } = simulation;
  if (recorder.placedLate.length === 0) return new Set();
  const waiting = lastSuccessors(simulation).filter((pod) => !pod.bound);
  const waitingOf = groupBy(waiting, (pod) => pod.workload);
  return new Set(
    [...groupBy(recorder.placedLate, (pod) => pod.workload)].flatMap(([workload, placed]) => {
      const { initial, current } = recorder.availabilityOf(workload);
      return current < initial ? [] : (waitingOf.get(workload)?.slice(0, placed.length) ?? []);
    }),
  );
}

/** The replacements that never turn Ready. */
export function strandedPods(simulation: Simulation): Pod[] {
  const excused = pendingAsBefore(simulation);
  return lastSuccessors(simulation).filter((pod) => !pod.ready && !excused.has(pod));
}

/** Whether every disrupted replica is Ready again, on a node that is not one of `avoided`. Bare pods are no replicas. */
export function recoveryOf(simulation: Simulation, avoided: ReadonlySet<ClusterNode>): Recovery {
  const { recorder } = simulation;
  const excused = pendingAsBefore(simulation);
  let recoveredAtSeconds = 0;
  for (const pod of disruptedPods(simulation)) {
    // An operator's daemon, which kubectl evicts, has nowhere else to go.
    if (pod.belongsToNode) continue;
    const successor = recorder.successorOf(pod);
    if (successor === null ? !owesPod(pod.controller) : excused.has(successor)) continue;
    const readyAt = successor?.node && !avoided.has(successor.node) ? recorder.readyAt.get(successor) : undefined;
    if (readyAt === undefined) return { recovered: false, recoveredAtSeconds: null };
    recoveredAtSeconds = Math.max(recoveredAtSeconds, readyAt);
  }
  return { recovered: true, recoveredAtSeconds };
}

/** Every workload that lost a replica. */
export function impactsOf(simulation: Simulation, lost: readonly Pod[] = disruptedPods(simulation)): WorkloadImpact[] {
  const workloads = [...new Set(lost.filter((pod) => !pod.belongsToNode).map((pod) => pod.workload))];
  return workloads
    .sort((a, b) => byWorkload(a.ref, b.ref))
    .map((workload) => {
      const { initial, lowest, current, downtimeSeconds, steps } = simulation.recorder.availabilityOf(workload);
      const { group, kind, namespace, name } = workload.ref;
      return {
        group,
        kind,
        namespace,
        name,
        initialReady: initial,
        minReady: lowest,
        finalReady: current,
        finalPending: countOf(workload.pods, (pod) => pod.active && !pod.bound),
        downtimeSeconds,
        availability: steps,
      };
    });
}
