import { firstBy, groupBy } from '../../base/collections.js';
import type { PlannedStep } from '../../commands/consolidation.js';
import type { WorstAvailability } from '../../contract/consolidate.js';
import type { Pod } from '../../model/pod.js';
import type { Simulation } from '../../simulation/simulation.js';
import { disruptedPods } from '../drain/recovery.js';
import type { DrainRun } from '../drain/simulate-drain.js';
import type { Guard } from './pacing.js';

/**
 * The steps that one `kubectl drain` of all the nodes takes. All are cordoned first, so that no pod moves twice, and
 * none is deleted before the end, since that would change the domains of a spread.
 */
export function stepsOf(
  { simulation, drains }: DrainRun,
  guards: readonly Guard[],
  added: readonly string[],
  endSeconds: number,
): PlannedStep[] {
  const removed = drains.map(({ node }) => node.name);
  const byNode = new Map(drains.map((drain) => [drain.node, drain]));
  // A victim of preemption belongs to the step during which it goes.
  const moved = groupBy(disruptedPods(simulation), (pod) => {
    const at = removedAt(simulation, pod);
    return (
      (pod.node && byNode.get(pod.node)) ?? drains.findLast(({ startedAtSeconds }) => (startedAtSeconds ?? 0) <= at)
    );
  });
  const quiet = { startedAtSeconds: 0, podsMoved: 0, worstAvailability: null, awaited: [], podsMovedFirst: [] };
  const guarded = groupBy(guards, ({ node }) => node);
  const steps: PlannedStep[] = [
    { ...quiet, action: 'ADD', nodes: [...added] },
    { ...quiet, action: 'CORDON', nodes: removed },
    ...drains.map((drain): PlannedStep => {
      const pods = moved.get(drain) ?? [];
      const own = guarded.get(drain.node) ?? [];
      return {
        action: 'DRAIN',
        nodes: [drain.node.name],
        startedAtSeconds: drain.startedAtSeconds ?? 0,
        podsMoved: pods.length,
        worstAvailability: worstOf(simulation, pods),
        awaited: own.map(({ workload }) => workload.ref),
        podsMovedFirst: own.flatMap(({ pioneer }) => pioneer?.id ?? []),
      };
    }),
    { ...quiet, action: 'DELETE', nodes: removed, startedAtSeconds: endSeconds },
  ];
  return steps.filter(({ nodes }) => nodes.length > 0);
}

function removedAt({ recorder }: Simulation, pod: Pod): number {
  return recorder.departures.get(pod)?.removedAt ?? 0;
}

/** A workload loses Ready pods only as they are removed, so its low points are at those moments. */
function worstOf(simulation: Simulation, pods: readonly Pod[]): WorstAvailability | null {
  // A Job that starts again has none of one Ready, which would hide every service.
  const serving = pods.filter(({ controller }) => !controller.type.runsToCompletion);
  const lows = serving.flatMap((pod) => {
    const { initial, steps } = simulation.recorder.availabilityOf(pod.workload);
    const at = removedAt(simulation, pod);
    const minReady = steps.findLast(({ atSeconds }) => atSeconds <= at)?.ready ?? initial;
    return minReady < initial ? { workload: pod.workload.ref, initialReady: initial, minReady } : [];
  });
  return firstBy(lows, (a, b) => a.minReady / a.initialReady - b.minReady / b.initialReady) ?? null;
}
