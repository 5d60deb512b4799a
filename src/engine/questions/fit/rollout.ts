import type { Rollout } from '../../contract/fit.js';
import type { Pod } from '../../model/pod.js';
import { updateRulesOf } from '../../model/workload-kinds/index.js';
import { describeWorkload } from '../../model/workload.js';
import type { AppliedWorkload } from '../../simulation/apply-workload.js';
import { controllerFor } from '../../simulation/controllers/index.js';
import type { Simulation } from '../../simulation/simulation.js';
import { whyNotCreated, whyNotReady } from '../replacements.js';
import { firstPending } from '../workload-outcome.js';

/** The active pods that have the manifest's version. */
export function currentPods({ controller }: AppliedWorkload): Pod[] {
  return [...controller.pods].filter((pod) => pod.active && !pod.outdated);
}

/** An old pod that the controller is not meant to replace: below a partition, or under OnDelete. */
function isHeldBack(pod: Pod): boolean {
  return pod.outdated && controllerFor(pod.controller.type).keepsOutdated?.(pod) === true;
}

/** Why the workload does not end up with all its replicas running in the manifest's version; null if it does. */
export function whyIncomplete({ session }: Simulation, applied: AppliedWorkload): string | null {
  const { workload, controller, requested } = applied;
  const current = currentPods(applied).sort((a, b) => a.serial - b.serial);
  // A pod that was bound before the question is taken as it is.
  const stuck = firstPending(current) ?? current.find((pod) => pod.cannotStart || (pod.simulated && !pod.ready));
  if (stuck) return whyNotReady(session, stuck);
  if (controller.refusal !== null) return controller.refusal;

  const owned = workload.type.hasReplicaSets ? workload.pods : [...controller.pods];
  const old = owned.filter((pod) => pod.active && (pod.controller !== controller || pod.outdated));
  const heldBack = old.filter(isHeldBack).length;
  if (heldBack > 0) {
    const message = `${heldBack} pod(s) keep the old template: the update strategy does not replace them.`;
    session.warnings.add('PODS_NOT_UPDATED', describeWorkload(workload.ref), message, 'INFO');
  }
  const isFinishedPod = !controller.type.replacesPods && owned.some((pod) => pod.finished);
  if (isFinishedPod || (current.length + heldBack >= requested && old.length === heldBack)) return null;
  if (workload.object && updateRulesOf(workload.object)?.paused) return `the ${workload.ref.kind} is paused`;
  const lingering = owned.find((pod) => pod.terminating);
  return lingering ? `${lingering.id} never finishes terminating` : whyNotCreated(session, controller);
}

export function rolloutOf(
  { recorder }: Simulation,
  { workload, changedFields }: AppliedWorkload,
  cause: string | null,
): Rollout {
  const { settledAt, initial, lowest } = recorder.availabilityOf(workload);
  return {
    outcome: cause === null ? 'COMPLETED' : 'STUCK',
    durationSeconds: cause === null ? settledAt : null,
    initialReady: workload.type.runsToCompletion ? null : initial,
    minReady: lowest,
    changedFields: [...changedFields],
    cause,
    fix: null,
    timeline: recorder.timeline,
  };
}
