import type { WorkloadRef } from '../../contract/common.js';
import { byPodId, type Pod } from '../../model/pod.js';
import { byWorkload } from '../../model/workload.js';
import type { Simulation } from '../../simulation/simulation.js';
import { disruptedPods } from './recovery.js';

export interface Losses {
  /** The workloads that drop to no Ready pod. */
  readonly outages: WorkloadRef[];
  /** The pods that nothing replaces. */
  readonly lostPods: string[];
}

export function lossesOf(simulation: Simulation): Losses {
  const disrupted = disruptedPods(simulation);
  const bare = disrupted.filter((pod) => !pod.controller.replacesPods);
  const isDown = ({ belongsToNode, workload }: Pod): boolean => {
    const { initial, lowest } = simulation.recorder.availabilityOf(workload);
    return !belongsToNode && initial > 0 && lowest === 0;
  };
  return {
    outages: [...new Set(disrupted.filter(isDown).map(({ workload }) => workload.ref))].sort(byWorkload),
    lostPods: [...new Set(bare.sort(byPodId).map(({ id }) => id))],
  };
}
