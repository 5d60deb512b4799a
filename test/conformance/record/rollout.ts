import { setTimeout as sleep } from 'node:timers/promises';
import type { PodObject } from '../../../src/engine/kubernetes/index.js';
import type { RolloutScenario } from '../generate/rollout-scenario.js';
import type { RolloutRecording } from '../recording.js';
import type { Lab } from './lab.js';
import { isReady, isTerminating } from './pod-states.js';
import { TimedRun } from './timed-run.js';

export async function recordRollout(lab: Lab, scenario: RolloutScenario): Promise<RolloutRecording> {
  const { manifest, image, replicas, heldBack, minReadySeconds, timing } = scenario;
  const run = new TimedRun(lab, scenario);
  await run.build();
  await sleep((minReadySeconds + 2) * 1000);
  const state = await run.snapshot();

  const live = (): PodObject[] => run.pods.filter((pod) => !isTerminating(pod));
  const updated = (): PodObject[] => live().filter((pod) => pod.spec.containers[0]?.image === image);
  const readyAt = new Map(run.pods.map((pod) => [pod.metadata.uid, -Infinity]));
  let minReady = live().filter(isReady).length;
  let durationSeconds: number | undefined;
  const checkProgress = (): void => {
    minReady = Math.min(minReady, live().filter(isReady).length);
    if (live().length !== replicas || updated().length !== replicas - heldBack || !live().every(isReady)) return;
    const availableAt = live().map((pod) => (readyAt.get(pod.metadata.uid) ?? 0) + minReadySeconds);
    durationSeconds ??= Math.max(run.now, ...availableAt);
  };
  run.start((pod) => {
    if (isReady(pod) && !readyAt.has(pod.metadata.uid)) readyAt.set(pod.metadata.uid, run.now);
    checkProgress();
  });
  await lab.api.patch(manifest, { spec: manifest.spec });
  checkProgress();
  // A ReplicaSet that a quota has refused may back off for minutes. Waking it gives the outcome, but spoils the duration.
  let wasWoken = false;
  const wake = async (): Promise<void> => {
    if (manifest.kind !== 'Deployment' || !lab.refusalOf(manifest)) return;
    wasWoken = true;
    for (const set of await lab.api.list('ReplicaSet', { namespace: scenario.namespace })) {
      await lab.api.patch(set, { metadata: { annotations: { 'example.com/woken': `${run.now}` } } });
    }
  };
  const alarm = setInterval(() => lab.api.inBackground(wake()), 5000);
  await run.untilQuiet().finally(() => clearInterval(alarm));

  const placed = updated().filter((pod) => pod.spec.nodeName).length;
  const expected = {
    outcome: durationSeconds === undefined ? 'STUCK' : 'COMPLETED',
    durationSeconds: wasWoken ? undefined : durationSeconds,
    placed,
    minReady,
  };
  return { ...state, manifest, timing, expected };
}
