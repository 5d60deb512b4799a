import type { WorkloadRef } from '../../contract/common.js';
import { byPodId } from '../../model/pod.js';
import type { Simulation } from '../../simulation/simulation.js';
import { disruptedPods, impactsOf } from './recovery.js';

export interface Losses {
  /** The workloads that drop to no Ready pod. */
  readonly outages: WorkloadRef[];
  /** The pods that nothing replaces. */
  readonly lostPods: string[];
}

export function lossesOf(simulation: Simulation): Losses {
  const disrupted = disruptedPods(simulation);
  const bare = disrupted.filter((pod) => !pod.controller.replacesPods);
  return {
    outages: impactsOf(simulation, disrupted)
      .filter(({ initialReady, minReady }) => initialReady > 0 && minReady === 0)
      .map(({ group, kind, namespace, name }) => ({ group, kind, namespace, name })),
    lostPods: [...new Set(bare.sort(byPodId).map(({ id }) => id))],
  };
}
