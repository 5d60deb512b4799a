import type { PodMoves } from '../../contract/upgrade.js';
import { byPodId, type Pod } from '../../model/pod.js';
import type { Simulation } from '../../simulation/simulation.js';
import { disruptedPods } from '../drain/recovery.js';

/** Follows each replica from one replacement to the next. Those that move most come first. */
export function movesOf(simulation: Simulation): PodMoves[] {
  const { departures } = simulation.recorder;
  const moved = disruptedPods(simulation).filter((pod) => pod.controller.replacesPods);
  const replacements = new Set(moved.map((pod) => departures.get(pod)?.replacement));
  return moved
    .filter((pod) => !replacements.has(pod))
    .sort(byPodId)
    .map((first) => {
      const entry: PodMoves = { pod: first.id, workload: first.workload.ref, moves: 0, nodes: [] };
      for (let pod: Pod | null = first; pod?.node; pod = departures.get(pod)?.replacement ?? null) {
        entry.nodes.push(pod.node.name);
        if (departures.get(pod)?.disrupted) entry.moves++;
      }
      return entry;
    })
    .sort((a, b) => b.moves - a.moves);
}
