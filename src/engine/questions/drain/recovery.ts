import type { WorkloadImpact } from '../../contract/drain.js';
import { countOf } from '../../base/collections.js';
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

/** Whether every disrupted replica is Ready again, on a node that is not one of `avoided`. Bare pods are no replicas. */
export function recoveryOf(simulation: Simulation, avoided: ReadonlySet<ClusterNode>): Recovery {
  const { recorder } = simulation;
  let recoveredAtSeconds = 0;
  for (const pod of disruptedPods(simulation)) {
    // An operator's daemon, which kubectl evicts, has nowhere else to go.
    if (pod.belongsToNode) continue;
    const successor = recorder.successorOf(pod);
    if (successor === null && !owesPod(pod.controller)) continue;
    const readyAt = successor?.node && !avoided.has(successor.node) ? recorder.readyAt.get(successor) : undefined;
    if (readyAt === undefined) return { recovered: false, recoveredAtSeconds: null };
    recoveredAtSeconds = Math.max(recoveredAtSeconds, readyAt);
  }
  return { recovered: true, recoveredAtSeconds };
}

/** Every workload that lost a replica. */
export function impactsOf(simulation: Simulation, lost: readonly Pod[] = disruptedPods(simulation)): WorkloadImpact[] {
  const workloads = [...new Set(lost.flatMap((pod) => (pod.belongsToNode ? [] : pod.workload)))];
  return workloads
    .sort((a, b) => byWorkload(a.ref, b.ref))
    .map((workload) => {
      const { initial, lowest, current, downtimeSeconds, steps } = simulation.recorder.availabilityOf(workload);
      return {
        ...workload.ref,
        initialReady: initial,
        minReady: lowest,
        finalReady: current,
        finalPending: countOf(workload.pods, (pod) => pod.active && !pod.bound),
        downtimeSeconds,
        availability: steps,
      };
    });
}
