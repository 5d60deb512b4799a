import type { DrainAnswer, PodFate } from '../../contract/drain.js';
import { byPodId, type Pod } from '../../model/pod.js';
import { describeWorkload } from '../../model/workload.js';
import { sortPod } from '../../simulation/kubectl/drain-filters.js';
import type { NodeDrain } from '../../simulation/kubectl/node-drain.js';
import type { Simulation } from '../../simulation/simulation.js';
import { scalingReport } from '../added-nodes.js';
import type { Body } from '../question.js';
import { replacementOf } from '../replacements.js';
import { obstaclesOf, toBlocker } from './obstacles.js';
import { disruptedPods, impactsOf, recoveryOf, strandedPods } from './recovery.js';
import { setbackHints } from './setback-hints.js';
import { type DrainRun, outcomeOf } from './simulate-drain.js';

function fateOf({ simulation, options }: DrainRun, pod: Pod, drain: NodeDrain | undefined): PodFate {
  const { action, reason } = drain?.sortings.get(pod) ?? sortPod(pod, options, simulation);
  const departure = simulation.recorder.departures.get(pod);
  return {
    pod: pod.id,
    node: pod.node?.name ?? '',
    workload: pod.workload.ref,
    action,
    reason,
    rejections: drain?.removals.get(pod)?.rejections ?? 0,
    removedAtSeconds: departure?.removedAt ?? null,
    goneAtSeconds: departure?.goneAt ?? null,
    replacement: replacementOf(simulation, pod),
  };
}

export function warnAboutFailingPods({ session }: Simulation, disrupted: readonly Pod[]): void {
  for (const { notes, workload, id, controller } of disrupted) {
    if (!controller.replacesPods || !/BackOff|Err/.test(notes?.waitingReason ?? '')) continue;
    const message = `${id} is in ${notes?.waitingReason ?? ''}. Its replacement is taken to start, but may well fail alike.`;
    session.warnings.add('POD_FAILING', describeWorkload(workload.ref), message);
  }
}

/** All of a drain's answer but its command and the autoscaler's hints. Blockers have no fixes yet. */
export function reportDrain(run: DrainRun): Omit<Body<DrainAnswer>, 'command'> {
  const { simulation, drains } = run;
  const { recorder, session } = simulation;
  const byNode = new Map(drains.map((drain) => [drain.node, drain]));
  const disrupted = disruptedPods(simulation).sort(byPodId);
  const cordoned = new Set([...byNode.keys()].filter((node) => node.cordoned));
  const ids = (pods: readonly Pod[]): string[] => [...new Set(pods.map(({ id }) => id))];
  warnAboutFailingPods(simulation, disrupted);

  return {
    outcome: outcomeOf(drains),
    durationSeconds: drains.at(-1)?.endedAtSeconds ?? null,
    ...recoveryOf(simulation, cordoned),
    nodes: drains.map(({ node, outcome, startedAtSeconds, endedAtSeconds }) => ({
      name: node.name,
      outcome,
      startedAtSeconds,
      endedAtSeconds,
    })),
    pods: run.pods.map((pod) => fateOf(run, pod, pod.node ? byNode.get(pod.node) : undefined)),
    workloads: impactsOf(simulation),
    strandedPods: ids(strandedPods(simulation).sort(byPodId)),
    lostPods: ids(disrupted.filter((pod) => !pod.controller.replacesPods)),
    lostEmptyDirs: ids(disrupted.filter((pod) => pod.shape.hasEmptyDir && pod.phase !== 'Pending')),
    blockers: drains.flatMap((drain) => obstaclesOf(simulation, drain)).map(toBlocker),
    ...scalingReport(simulation.cluster, (clock) => clock === simulation.clock),
    hints: setbackHints(simulation, cordoned),
    timeline: recorder.timeline,
    timing: session.timing.report(),
  };
}
