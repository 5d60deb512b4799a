import { createInterface } from 'node:readline';
import type { PodObject } from '../../../src/engine/kubernetes/index.js';
import { runningStatus } from '../../support/kubernetes/kubelets.js';
import type { DrainFlags, DrainScenario } from '../generate/drain-scenario.js';
import type { DrainRecording } from '../recording.js';
import type { Lab } from './lab.js';
import { instanceOf, isReady, isTerminating } from './pod-states.js';
import { checkDelay, TimedRun } from './timed-run.js';

const FLAGS: Record<keyof DrainFlags, (value: unknown) => string> = {
  ignoreDaemonSets: () => '--ignore-daemonsets',
  deleteEmptyDirData: () => '--delete-emptydir-data',
  force: () => '--force',
  disableEviction: () => '--disable-eviction',
  gracePeriodSeconds: (seconds) => `--grace-period=${String(seconds)}`,
  timeoutSeconds: (seconds) => `--timeout=${String(seconds)}s`,
  podSelector: (selector) => `--pod-selector=${String(selector)}`,
};

/** kubectl's result is that of the first node that it failed on. */
function outcomeIn(output: readonly string[], hasExited: boolean): string {
  const failure = output.find((line) => line.includes('unable to drain node'));
  if (!failure) return hasExited ? 'COMPLETED' : 'BLOCKED';
  if (failure.includes('cannot delete')) return 'REFUSED';
  return /timeout reached|deadline/.test(failure) ? 'TIMED_OUT' : 'FAILED';
}

export async function recordDrain(lab: Lab, scenario: DrainScenario): Promise<DrainRecording> {
  const { drained, flags, timing } = scenario;
  const run = new TimedRun(lab, scenario);
  await run.build();
  const unready = run.pods.filter(
    (pod) => pod.spec.nodeName === drained[0] && scenario.unready.includes(instanceOf(pod)),
  );
  await Promise.all(unready.map((pod) => lab.api.patchStatus(pod, runningStatus(new Date(), false))));
  const state = await run.snapshot();

  const podsOf = (name: string): PodObject[] => run.pods.filter((pod) => instanceOf(pod) === name);
  const readyOf = (name: string): number => podsOf(name).filter(isReady).length;
  const histories = new Map(
    scenario.workloads.map(({ metadata: { name } }) => [
      name,
      { removedAt: [] as number[], replacementsReadyAt: [] as number[], minReady: readyOf(name) },
    ]),
  );
  const residents = run.pods.filter((pod) => drained.includes(pod.spec.nodeName ?? '')).map((pod) => pod.metadata.uid);
  const started = new Set(run.pods.map((pod) => pod.metadata.uid));
  const removed = new Set<string | undefined>();
  const isFirst = (seen: Set<string | undefined>, { metadata }: PodObject): boolean =>
    seen.size < seen.add(metadata.uid).size;
  run.start((pod, isGone) => {
    const history = histories.get(instanceOf(pod));
    if (!history) return;
    if ((isGone || isTerminating(pod)) && isFirst(removed, pod)) history.removedAt.push(run.now);
    if (isReady(pod) && isFirst(started, pod)) history.replacementsReadyAt.push(run.now);
    history.minReady = Math.min(history.minReady, readyOf(instanceOf(pod)));
  });

  const given = Object.entries(flags).filter(([, value]) => value !== undefined);
  const kubectl = lab.plane.spawnKubectl([
    'drain',
    ...drained,
    ...given.map(([flag, value]) => FLAGS[flag as keyof DrainFlags](value)),
  ]);
  const output: string[] = [];
  let durationSeconds = null as number | null;
  for (const input of [kubectl.stdout, kubectl.stderr]) {
    createInterface({ input }).on('line', (line) => {
      // The time that kubectl takes to start is no part of the drain.
      if (output.length === 0) run.resetClock();
      output.push(`${run.now.toFixed(1).padStart(5)}s ${line}`);
    });
  }
  kubectl.on('close', () => (durationSeconds = kubectl.killed ? null : run.now));
  await run
    .untilQuiet(() => flags.timeoutSeconds === undefined || durationSeconds !== null)
    .finally(() => kubectl.kill());

  const secondsToBegin = parseFloat(output.find((line) => !line.endsWith(' cordoned')) ?? '0');
  // Without evictions, kubectl may say nothing until a pod is gone.
  if (!flags.disableEviction || removed.size === 0) checkDelay('kubectl was', secondsToBegin);

  const workloads = [...histories].map(([name, history]) => {
    const finalPending = podsOf(name).filter((pod) => !pod.spec.nodeName).length;
    return [name, { ...history, finalReady: readyOf(name), finalPending }] as const;
  });
  const expected = {
    outcome: outcomeIn(output, durationSeconds !== null),
    durationSeconds,
    stayed: residents.filter((uid) => !removed.has(uid)).length,
    workloads: Object.fromEntries(workloads),
  };
  return { ...state, request: { nodes: drained, ...flags, timing }, output, expected, mightEnd: true };
}
