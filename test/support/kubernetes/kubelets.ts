import { setTimeout as sleep } from 'node:timers/promises';
import type { PodObject } from '../../../src/engine/kubernetes/index.js';
import { type ApiClient, ApiError, pathOf, type WatchEventType } from './api-client.js';

/** Seconds from binding to Ready, and from deletion to gone. `Infinity` leaves the pod as it is. */
export interface PodTiming {
  readonly podStartupSeconds: number;
  readonly podShutdownSeconds: number;
}

export type PodListener = (type: WatchEventType, pod: PodObject) => void;

export const AT_ONCE: PodTiming = { podStartupSeconds: 0, podShutdownSeconds: 0 };

/** The status of a pod whose containers started at `since`. */
export function runningStatus(since: Date, ready = true): object {
  const at = since.toISOString().replace(/\.\d+Z$/, 'Z');
  const status = ready ? 'True' : 'False';
  const conditions = ['ContainersReady', 'Ready'].map((type) => ({ type, status, lastTransitionTime: at }));
  return { phase: 'Running', startTime: at, conditions };
}

/** Stands in for every kubelet: it turns bound pods Ready and removes deleted ones, and runs no container. */
export class Kubelets {
  /** The live pods, by UID. */
  readonly pods = new Map<string, PodObject>();
  readonly listeners = new Set<PodListener>();
  timingOf: (pod: PodObject) => PodTiming = () => AT_ONCE;
  private readonly begun = new Set<string>();

  constructor(private readonly api: ApiClient) {
    api.watch<PodObject>('pods', (type, pod) => this.observe(type, { ...pod, apiVersion: 'v1', kind: 'Pod' }));
  }

  private observe(type: WatchEventType, pod: PodObject): void {
    const { uid = '', deletionTimestamp, deletionGracePeriodSeconds = 0 } = pod.metadata;
    if (type === 'DELETED') this.pods.delete(uid);
    else this.pods.set(uid, pod);
    for (const listener of this.listeners) listener(type, pod);
    if (type === 'DELETED' || !pod.spec.nodeName) return;

    const { podStartupSeconds, podShutdownSeconds } = this.timingOf(pod);
    if (deletionTimestamp && podShutdownSeconds < Infinity) {
      this.once(`stop ${uid}`, Math.min(podShutdownSeconds, deletionGracePeriodSeconds), () =>
        this.api.remove(pod, { gracePeriodSeconds: 0, preconditions: { uid } }),
      );
    } else if (!deletionTimestamp && pod.status?.phase === 'Pending' && podStartupSeconds < Infinity) {
      this.once(`start ${uid}`, podStartupSeconds, () => this.start(uid));
    }
  }

  private async start(uid: string): Promise<void> {
    const pod = this.pods.get(uid);
    if (!pod || pod.metadata.deletionTimestamp) return;
    // The UID keeps the patch from reaching a StatefulSet's next pod of the same name.
    const change = { metadata: { uid }, status: runningStatus(new Date()) };
    await this.api.request('PATCH', `${pathOf(pod)}/status`, change, 'application/strategic-merge-patch+json');
  }

  private once(key: string, afterSeconds: number, act: () => Promise<void>): void {
    if (this.begun.has(key)) return;
    this.begun.add(key);
    const work = sleep(afterSeconds * 1000, undefined, { ref: false }).then(act);
    this.api.inBackground(work.catch(ignoreVanishedPod));
  }
}

function ignoreVanishedPod(error: unknown): void {
  if (!(error instanceof ApiError && [404, 409, 422].includes(error.status))) throw error;
}
