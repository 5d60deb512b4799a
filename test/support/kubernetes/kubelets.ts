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

/** A kubelet gives a deleted pod its final phase a moment before it removes it. Jobs and quotas wait for that. */
const CLEAN_UP_SECONDS = 0.3;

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
  /** By namespace, the most seconds by which a step was late. It shows when the machine is too busy to keep time. */
  readonly worstDelays = new Map<string, number>();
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
      const seconds = Math.min(podShutdownSeconds, deletionGracePeriodSeconds);
      this.once('finish', pod, Math.max(0, seconds - CLEAN_UP_SECONDS), () => this.report(pod, { phase: 'Failed' }));
      this.once('remove', pod, seconds, () => this.api.remove(pod, { gracePeriodSeconds: 0, preconditions: { uid } }));
    } else if (!deletionTimestamp && pod.status?.phase === 'Pending' && podStartupSeconds < Infinity) {
      this.once('start', pod, podStartupSeconds, async () => {
        if (!this.pods.get(uid)?.metadata.deletionTimestamp) await this.report(pod, runningStatus(new Date()));
      });
    }
  }

  private async report(pod: PodObject, status: object): Promise<void> {
    // The UID keeps the patch from reaching a StatefulSet's next pod of the same name.
    const change = { metadata: { uid: pod.metadata.uid }, status };
    await this.api.request('PATCH', `${pathOf(pod)}/status`, change, 'application/strategic-merge-patch+json');
  }

  private once(step: string, { metadata }: PodObject, afterSeconds: number, act: () => Promise<void>): void {
    const key = `${step} ${metadata.uid}`;
    if (this.begun.has(key)) return;
    this.begun.add(key);
    const dueAt = performance.now() + afterSeconds * 1000;
    const work = async (): Promise<void> => {
      await sleep(afterSeconds * 1000, undefined, { ref: false });
      await act().catch(ignoreVanishedPod);
      const { namespace = '' } = metadata;
      this.worstDelays.set(
        namespace,
        Math.max(this.worstDelays.get(namespace) ?? 0, (performance.now() - dueAt) / 1000),
      );
    };
    this.api.inBackground(work());
  }
}

function ignoreVanishedPod(error: unknown): void {
  if (!(error instanceof ApiError && [404, 409, 422].includes(error.status))) throw error;
}
