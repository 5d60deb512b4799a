import { type Controller, describeWorkload } from '../../model/workload.js';
import { Phase } from '../event-queue.js';
import type { Session } from '../session.js';
import type { ClusterController } from './controller.js';

const FIRST_RETRY = 5;
const LONGEST_RETRY = 1_000_000;

/**
 * A refused creation is retried after 5 ms, doubling. Only the first retry after the quota has eased can matter: a pod
 * that is refused at 0 s is tried at 5 ms, 15 ms … 20.475 s and 40.955 s, so room that opens at 30 s is used at 40.955 s.
 * Mirrors client-go's util/workqueue/default_rate_limiters.go.
 */
export const quotaRetries: ClusterController = (plane) => {
  const { events, clock, session } = plane;
  const firstRefusedAt = new Map<Controller, number>();
  events.podRefused.on((controller) => {
    if (!firstRefusedAt.has(controller)) firstRefusedAt.set(controller, clock.now);
  });
  events.quotaFreed.on((namespace) => {
    for (const [controller, since] of firstRefusedAt) {
      if (controller.refusal === null) firstRefusedAt.delete(controller);
      if (controller.refusal === null || controller.namespace !== namespace) continue;
      warnOfBackoff(session, controller);
      clock.after(nextRetry(since, clock.now) - clock.now, Phase.CLUSTER, () => plane.syncSoon(controller.workload));
    }
  });
};

export function nextRetry(firstRefusedAt: number, now: number): number {
  let retryAt = firstRefusedAt;
  for (let wait = FIRST_RETRY; retryAt <= now; wait = Math.min(2 * wait, LONGEST_RETRY)) retryAt += wait;
  return retryAt;
}

/** The old ReplicaSet's pods do not wake the new one, and how long that has come to wait is a matter of races. */
function warnOfBackoff({ warnings }: Session, controller: Controller): void {
  const { workload } = controller;
  if (!workload.controllers.some((other) => other !== controller && other.pods.size > 0)) return;
  const message =
    'A quota refuses new pods until old ones are gone. The ReplicaSet backs off after each refusal, ' +
    'for up to 1000 s, so the rollout can take much longer than is shown.';
  warnings.add('QUOTA_BACKOFF_NOT_MODELLED', describeWorkload(workload.ref), message);
}
