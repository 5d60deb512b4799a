import type { WorkloadPeak } from '../../contract/peak.js';
import type { Pod } from '../../model/pod.js';
import type { Workload } from '../../model/workload.js';
import { refusalOf } from '../../simulation/scaling/launches.js';
import type { Session } from '../../simulation/session.js';
import { limitsOf } from '../headroom/limits.js';
import { whyNotCreated, whyNotReady } from '../replacements.js';
import { firstPending } from '../workload-outcome.js';

export type Shortfall = Pick<WorkloadPeak, 'message' | 'limitedBy' | 'autoscalerMessage'>;

/** A pod that crashes has its place all the same, and no lack of room is to blame for it. */
export function hasPlace(pod: Pod): boolean {
  return pod.active && pod.bound && !pod.cannotStart && pod.node?.alive !== false;
}

/** What keeps the workload's next replica from starting, in the cluster as the peak has left it. */
export function shortfallOf(session: Session, { pods, current }: Workload): Shortfall {
  const waiting = pods.filter((pod) => pod.active && !hasPlace(pod));
  const pending = firstPending(waiting);
  const next = pending ?? (waiting.length === 0 ? current?.refusal : null);
  if (next) {
    const { message, limitedBy } = limitsOf(session, { started: new Map(), outOfAddresses: new Set(), next });
    return { message, limitedBy, autoscalerMessage: refusalOf(session.cluster, pending) };
  }
  const [stuck] = waiting;
  const message = stuck ? whyNotReady(session, stuck) : current && whyNotCreated(session, current);
  const nodes = new Set(waiting.filter((pod) => pod.withoutIp).map(({ node }) => node)).size;
  const limitedBy = nodes > 0 ? [{ plugin: 'PodNetwork', message: 'No pod IP left', nodes }] : [];
  return { message, limitedBy, autoscalerMessage: null };
}
