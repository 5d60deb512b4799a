import type { Replacement } from '../contract/fit.js';
import type { Pod } from '../model/pod.js';
import type { Controller } from '../model/workload.js';
import { describeHoldUp } from '../simulation/pod-start.js';
import type { Session } from '../simulation/session.js';
import type { Simulation } from '../simulation/simulation.js';

/** Why a pod that exists is not Ready, and in a cluster at rest never will be. */
export function whyNotReady({ scheduler, cluster }: Session, pod: Pod): string {
  const { node, notes } = pod;
  if (!pod.bound) return scheduler.explain(pod);
  if (node && pod.withoutIp) return `${node.name} has no pod IP left: all ${node.podIps ?? 0} are in use`;
  if (node?.alive === false) return `${node.name} is unreachable`;
  const holdUp = describeHoldUp(cluster, pod);
  if (holdUp !== null) return holdUp;
  return `it is not Ready in the snapshot${notes?.waitingReason ? ` (${notes.waitingReason})` : ''}`;
}

/** Why a controller that wants another pod has not made it. */
export function whyNotCreated(session: Session, controller: Controller): string {
  if (controller.refusal !== null) return controller.refusal;
  const byOrdinal = [...controller.pods].sort((a, b) => a.name.length - b.name.length || (a.name < b.name ? -1 : 1));
  const obstacle = byOrdinal.find((pod) => !pod.healthy && !pod.finished);
  if (obstacle === undefined) return `its ${controller.type.kind} creates no more pods`;
  if (obstacle.terminating)
    return `its ${controller.type.kind} waits for ${obstacle.id}, which never finishes terminating`;
  return `its ${controller.type.kind} waits for ${obstacle.id} to be Ready: ${whyNotReady(session, obstacle)}`;
}

/** Whether the controller is short of a pod that it wants, or was, until it failed for good. */
export function owesPod(controller: Controller): boolean {
  if (!controller.replacesPods) return false;
  return controller.type.runsToCompletion || controller.activePods < controller.replicas || controller.refusal !== null;
}

/** What takes the place of a pod that was disrupted; null where nothing is to. */
export function replacementOf({ recorder, session }: Simulation, pod: Pod): Replacement | null {
  if (recorder.departures.get(pod)?.disrupted !== true) return null;
  const successor = recorder.successorOf(pod);
  if (successor === null) {
    if (!owesPod(pod.controller)) return null;
    return { pod: null, node: null, readyAtSeconds: null, message: whyNotCreated(session, pod.controller) };
  }
  return {
    pod: successor.id,
    node: successor.node?.name ?? null,
    readyAtSeconds: recorder.readyAt.get(successor) ?? null,
    message: successor.ready ? null : whyNotReady(session, successor),
  };
}
