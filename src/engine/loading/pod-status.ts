import type { Condition, PodObject } from '../kubernetes/index.js';
import { labelOf } from '../kubernetes/labels.js';
import type { Pod } from '../model/pod.js';
import { timeOf } from './timestamps.js';

/** The Job controller removes its own finalizer as soon as it has counted the pod. */
const JOB_FINALIZER = 'batch.kubernetes.io/job-tracking';

/** A longer gap between binding and Ready is a later recovery, not a start. */
const LONGEST_STARTUP_SECONDS = 15 * 60;

/** Copies what the engine reads of a pod's metadata and status. */
export function readStatus(pod: Pod, object: PodObject, nodeIsMissing: boolean): void {
  const { metadata, spec, status = {} } = object;
  let ready: Condition | undefined;
  let scheduled: Condition | undefined;
  for (const condition of status.conditions ?? []) {
    if (condition.type === 'Ready') ready = condition;
    else if (condition.type === 'PodScheduled') scheduled = condition;
    else if (condition.type === 'DisruptionTarget') pod.preempted = condition.reason === 'PreemptionByScheduler';
  }

  pod.uid = metadata.uid ?? '';
  pod.phase = status.phase ?? (spec.nodeName ? 'Running' : 'Pending');
  pod.ready = pod.available = ready?.status === 'True' && !pod.finished;
  pod.deadline = timeOf(metadata.deletionTimestamp);
  pod.createdAt = timeOf(metadata.creationTimestamp) ?? 0;
  pod.startedAt = timeOf(status.startTime);
  pod.readyAt = pod.ready ? timeOf(ready?.lastTransitionTime) : null;

  let waitingReason: string | undefined;
  for (const container of status.containerStatuses ?? []) {
    pod.restarts = Math.max(pod.restarts, container.restartCount ?? 0);
    waitingReason ??= container.state?.waiting?.reason;
  }

  const boundAt = timeOf(scheduled?.lastTransitionTime) ?? pod.startedAt;
  const startup = pod.readyAt === null || boundAt === null ? -1 : (pod.readyAt - boundAt) / 1000;
  if (pod.restarts === 0 && startup >= 0 && startup <= LONGEST_STARTUP_SECONDS) pod.startupSeconds = startup;

  const schedulerMessage = scheduled?.message;
  const missingNode = nodeIsMissing ? spec.nodeName : undefined;
  const held = metadata.finalizers?.filter((name) => name !== JOB_FINALIZER);
  const finalizers = held?.length ? held : undefined;
  const mirror = labelOf(metadata.annotations, 'kubernetes.io/config.mirror');
  const cost = labelOf(metadata.annotations, 'controller.kubernetes.io/pod-deletion-cost');
  if ((schedulerMessage ?? waitingReason ?? missingNode ?? finalizers ?? mirror ?? cost) === undefined) return;
  pod.notes = {
    schedulerMessage,
    waitingReason,
    missingNode,
    finalizers,
    mirror: mirror !== undefined,
    deletionCost: Number(cost) || 0,
  };
}

const SETTING_UP = new Set(['ContainerCreating', 'PodInitializing']);

/** One that has been at it for longer than any start takes is stuck, as on a volume that does not mount. */
export function isStarting({ phase, node, active, cannotStart, notes, startedAt }: Pod, now: number): boolean {
  if (phase !== 'Pending' || node === null || !active || cannotStart || startedAt === null) return false;
  return SETTING_UP.has(notes?.waitingReason ?? '') && now - startedAt <= LONGEST_STARTUP_SECONDS * 1000;
}
