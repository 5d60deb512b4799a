import { setTimeout as sleep } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';
import type { DaemonSet, PodObject, ResourceQuota } from '../../../src/engine/kubernetes/index.js';
import { ApiError } from '../../support/kubernetes/api-client.js';
import { AT_ONCE } from '../../support/kubernetes/kubelets.js';
import { until } from '../../support/kubernetes/wait.js';
import type { Batch, FitScenario } from '../generate/fit-scenario.js';
import { type Draft, draft, NAMESPACES, present } from '../generate/objects.js';
import type { FitCase, FitOutcome, FitRecording } from '../recording.js';
import type { Lab } from './lab.js';
import { Observer } from './observer.js';
import { OrderedScheduler } from './ordered-scheduler.js';
import { instanceOf, isReady, isUnschedulable, keyOf } from './pod-states.js';

const FROZEN = { podStartupSeconds: Infinity, podShutdownSeconds: Infinity };

export async function prepareLabForFit(lab: Lab): Promise<void> {
  for (const [name, labels] of Object.entries(NAMESPACES)) {
    if (name !== 'default') await lab.api.create(draft('v1', 'Namespace', { name, labels }));
  }
  lab.kubelets.timingOf = (pod) => (instanceOf(pod).startsWith('batch-') ? AT_ONCE : FROZEN);
  lab.isStalled = (claim) => claim.metadata.name.startsWith('unbound-');
}

/** Builds the scenario's cluster and asks Kubernetes. The probes share one recording, and each batch has its own. */
export async function recordFit(lab: Lab, scenario: FitScenario): Promise<FitRecording[]> {
  const { profile } = scenario;
  const facts = {
    kubernetes: lab.plane.version,
    scheduler: profile && {
      apiVersion: 'kubescheduler.config.k8s.io/v1',
      kind: 'KubeSchedulerConfiguration',
      profiles: [profile],
    },
  };
  await lab.clear();
  await build(lab, scenario);
  const recordings: FitRecording[] = [
    { ...facts, ...(await lab.snapshot()), cases: await observeProbes(lab, scenario) },
  ];

  const plugins = { ...profile?.plugins, postFilter: { disabled: [{ name: '*' }] } };
  const scheduler = await OrderedScheduler.start(lab.plane, { ...profile, plugins });
  try {
    for (const batch of scenario.batches) recordings.push({ ...facts, ...(await placeBatch(lab, scheduler, batch)) });
  } finally {
    await scheduler.stop();
  }
  return recordings;
}

async function build(
  lab: Lab,
  { nodes, foundations, residents, latecomers, policies, profile }: FitScenario,
): Promise<void> {
  const { api, plane } = lab;
  await Promise.all(nodes.map((node) => plane.addNode(node)));
  for (const object of foundations) await api.create(object);
  await Promise.all(
    foundations.filter(({ metadata }) => metadata.name === 'leaving').map((claim) => api.remove(claim)),
  );
  await lab.snapshot();
  await Promise.all(
    residents.map(async ({ pod, status, isTerminating }) => {
      await api.create(pod);
      await api.patchStatus(pod, status);
      if (isTerminating) await api.remove(pod);
    }),
  );
  if (latecomers.length > 0) {
    const scheduler = await OrderedScheduler.start(plane, profile);
    for (const pod of latecomers) {
      await api.create(pod);
      await until(`a verdict on ${keyOf(pod)}`, () => lab.podsOf(pod).some(isDecided));
    }
    await lab.snapshot();
    await scheduler.stop();
    const bound = latecomers.flatMap((pod) => lab.podsOf(pod)).filter((pod) => pod.spec.nodeName);
    for (const [day, pod] of bound.entries())
      await api.patchStatus(pod, { startTime: `2025-02-0${day + 1}T00:00:00Z` });
  }
  await Promise.all(policies.map((policy) => api.create(policy)));
}

const isDecided = (pod: PodObject): boolean => pod.spec.nodeName !== undefined || isUnschedulable(pod);

const isStuck = (lab: Lab, pod: PodObject): boolean => isUnschedulable(pod) || lab.withoutClaims.has(keyOf(pod));

async function observeProbes(lab: Lab, { probes, profile }: FitScenario): Promise<FitCase[]> {
  const quotas = await lab.api.list('ResourceQuota');
  const observer = await Observer.start(lab.plane, profile);
  const cases: FitCase[] = [];
  try {
    for (const pod of [...lab.kubelets.pods.values()].filter(isUnschedulable).map(keyOf)) {
      cases.push({ name: pod, expected: await observer.outcomeFor(pod) });
    }
    for (const manifest of probes) {
      cases.push({ name: manifest.metadata.name, manifest, expected: await observeProbe(lab, observer, manifest) });
      await withdraw(lab, manifest);
      const quota = quotas.find(({ metadata }) => metadata.namespace === manifest.metadata.namespace);
      if (quota) await restore(lab, quota);
    }
  } finally {
    await observer.stop();
  }
  return cases;
}

async function observeProbe(lab: Lab, observer: Observer, manifest: Draft): Promise<FitOutcome> {
  try {
    await lab.api.create(manifest);
  } catch (error) {
    if (manifest.kind === 'Pod' && error instanceof ApiError) return { refused: error.message };
    throw error;
  }
  const pod = await until(`a pod of ${keyOf(manifest)}`, () => lab.podsOf(manifest)[0] ?? lab.refusalOf(manifest));
  return typeof pod === 'string' ? { refused: pod } : observer.outcomeFor(keyOf(pod));
}

/** The controller would give a pod's share back too, but might spell the sum in another way than the snapshot does. */
export async function restore(lab: Lab, quota: ResourceQuota): Promise<void> {
  await until(`${keyOf(quota)} to be as it was`, async () => {
    await sleep(50);
    if (isDeepStrictEqual((await lab.api.get<ResourceQuota>(quota)).status, quota.status)) return true;
    await lab.api.patchStatus(quota, { ...quota.status });
    return false;
  });
}

export async function withdraw(lab: Lab, manifest: Draft): Promise<void> {
  await lab.api.remove(manifest);
  await until(`the pods of ${keyOf(manifest)} to go`, () => lab.podsOf(manifest).length === 0);
}

async function placeBatch(
  lab: Lab,
  scheduler: OrderedScheduler,
  { queued, manifest }: Batch,
): Promise<Omit<FitRecording, 'kubernetes'>> {
  const state = await scheduler.whileHeld(async () => {
    if (queued) await createAndWait(lab, queued, () => true);
    return lab.snapshot();
  });
  if (queued) await until('the queued pods', () => lab.podsOf(queued).every(isDecided));
  const pods = await createAndWait(lab, manifest, (pod) => isReady(pod) || isStuck(lab, pod));

  const placements: Record<string, number> = {};
  const nodes = present(pods.map((pod) => pod.spec.nodeName)).sort();
  for (const node of nodes) placements[node] = (placements[node] ?? 0) + 1;
  // Which of a DaemonSet's pods get what is left of a quota is a race.
  const raced = manifest.kind === 'DaemonSet' && lab.refusalOf(manifest) !== undefined;
  const expected = raced && pods.length > 0 ? {} : { placed: nodes.length, placements };

  for (const workload of present([manifest, queued])) await withdraw(lab, workload);
  // A withdrawn pod that was waiting for its volume keeps its place in the scheduler's cache until the next poll.
  if (/volumeClaimTemplate/.test(JSON.stringify(manifest))) await sleep(1500);
  return { ...state, cases: [{ name: manifest.metadata.name, manifest, expected }] };
}

/** Creates a workload, and returns its pods once the controller makes no more and all are `isSettled`. */
async function createAndWait(lab: Lab, manifest: Draft, isSettled: (pod: PodObject) => boolean): Promise<PodObject[]> {
  const spec = manifest.spec as { replicas?: number; parallelism?: number; podManagementPolicy?: string };
  const wanted = async (): Promise<number> => {
    if (manifest.kind !== 'DaemonSet') return spec.replicas ?? spec.parallelism ?? 1;
    const { status = {} } = await lab.api.get<DaemonSet>(manifest);
    return 'observedGeneration' in status ? (status.desiredNumberScheduled ?? 0) : Infinity;
  };
  await lab.api.create(manifest);
  return until(`the pods of ${keyOf(manifest)}`, async () => {
    const pods = lab.podsOf(manifest);
    const isHeldUp = spec.podManagementPolicy === 'OrderedReady' && pods.some((pod) => isStuck(lab, pod));
    const isRefused = lab.refusalOf(manifest) !== undefined;
    if (!pods.every(isSettled) || !(isHeldUp || isRefused || pods.length >= (await wanted()))) return false;
    // A refused creation and a pod that waits for its volume are both tried again within a second or so.
    await sleep(isRefused || pods.some(isUnschedulable) ? 1500 : 0);
    return isDeepStrictEqual(lab.podsOf(manifest), pods) && pods;
  });
}
