import type { Condition, PodObject } from '../kubernetes/index.js';
import { labelOf } from '../model/labels.js';
import type { Pod, PodNotes } from '../model/pod.js';

/** The Job controller removes its own finalizer as soon as it has counted the pod. */
const JOB_FINALIZER = 'batch.kubernetes.io/job-tracking';

/** A longer gap between binding and Ready is a later recovery, not a start. */
const LONGEST_STARTUP_SECONDS = 15 * 60;

function timeOf(date: string | undefined): number | null {
  const time = date === undefined ? NaN : Date.parse(date);
  return Number.isNaN(time) ? null : time;
}

/** Copies what the engine reads of a pod's metadata and status. */
export function readStatus(pod: Pod, { metadata, spec, status = {} }: PodObject, nodeIsMissing: boolean): void {
  const condition = (wanted: string): Condition | undefined => status.conditions?.find(({ type }) => type === wanted);
  const [ready, scheduled] = [condition('Ready'), condition('PodScheduled')];

  pod.uid = metadata.uid ?? '';
  pod.phase = status.phase ?? (spec.nodeName ? 'Running' : 'Pending');
  pod.ready = pod.available = ready?.status === 'True' && !pod.finished;
  pod.deadline = timeOf(metadata.deletionTimestamp);
  pod.preempted = condition('DisruptionTarget')?.reason === 'PreemptionByScheduler';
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

  const finalizers = metadata.finalizers?.filter((name) => name !== JOB_FINALIZER);
  const deletionCost = labelOf(metadata.annotations, 'controller.kubernetes.io/pod-deletion-cost');
  const notes: PodNotes = {
    schedulerMessage: scheduled?.message,
    waitingReason,
    missingNode: nodeIsMissing ? spec.nodeName : undefined,
    finalizers: finalizers?.length ? finalizers : undefined,
    mirror: labelOf(metadata.annotations, 'kubernetes.io/config.mirror') === undefined ? undefined : true,
    deletionCost: deletionCost === undefined ? undefined : Number(deletionCost) || 0,
  };
  if (Object.values(notes).some((note) => note !== undefined)) pod.notes = notes;
}
