import { setTimeout as sleep } from 'node:timers/promises';
import { type Check, drainChecks, rolloutChecks } from '../checks.js';
import { generateAdmissionScenario } from '../generate/admission-scenario.js';
import { ADMIN_NAMESPACE, generateDeviceScenario, QUOTA_NAMESPACE } from '../generate/device-scenario.js';
import { generateDrainScenario } from '../generate/drain-scenario.js';
import { generateFitScenario } from '../generate/fit-scenario.js';
import { GATED_ROLLOUTS, LATER_GATES } from '../generate/gated-scenarios.js';
import { draft } from '../generate/objects.js';
import { generateRolloutScenario } from '../generate/rollout-scenario.js';
import type { Recording } from '../recording.js';
import { MUTATING_POLICIES, recordAdmission } from './admission.js';
import { recordDrain } from './drain.js';
import { prepareLabForFit, recordFit } from './fit.js';
import { Lab } from './lab.js';
import { recordRollout } from './rollout.js';
import { Disturbed, prepareLabForTimedRuns } from './timed-run.js';

const PROBES_PER_CLUSTER = 60;
const BATCHES_PER_CLUSTER = 6;
const DEVICE_GATES = ['DRADeviceTaints', 'DRAPartitionableDevices', 'DRAConsumableCapacity', 'DRAExtendedResource'];
const GATED_DEVICE_BATCHES = 14;
const ADMISSION_PROBES = 40;
const ADMISSION_UPDATES = 10;
const PAUSE_BETWEEN_RUNS_MILLISECONDS = 2500;

/** Gets the recording, or the reason why the scenario was set aside. */
export type Keep = (name: string, recording: Recording | string) => void;

/** Even if one fails, waits for the others, which would otherwise record a control plane that is being stopped. */
async function all<T>(work: readonly Promise<T>[]): Promise<T[]> {
  await Promise.allSettled(work);
  return Promise.all(work);
}

async function withLab(
  work: (lab: Lab) => Promise<void>,
  flags: readonly string[] = [],
  gates = {},
  hasDevices = false,
): Promise<void> {
  const lab = await Lab.start(flags, gates, hasDevices);
  try {
    await work(lab);
  } finally {
    await lab.plane.stop();
  }
}

export function recordFitRound(seeds: readonly number[], keep: Keep, gates = {}): Promise<void> {
  return withLab(
    async (lab) => {
      await prepareLabForFit(lab);
      for (const seed of seeds) {
        const recordings = await recordFit(lab, generateFitScenario(seed, PROBES_PER_CLUSTER, BATCHES_PER_CLUSTER));
        recordings.forEach((recording, index) => keep(`fit-${seed}-${index}`, recording));
      }
    },
    [],
    gates,
  );
}

/** With `isGated`, the control plane has the gates on that v1.36 turns on. */
export function recordDeviceRound(seeds: readonly number[], isGated: boolean, keep: Keep): Promise<void> {
  const gates = Object.fromEntries(isGated ? DEVICE_GATES.map((gate) => [gate, true]) : []);
  const record = async (lab: Lab): Promise<void> => {
    await prepareLabForFit(lab);
    const labels = { 'resource.kubernetes.io/admin-access': 'true' };
    await lab.api.create(draft('v1', 'Namespace', { name: ADMIN_NAMESPACE, labels }));
    await lab.api.create(draft('v1', 'Namespace', { name: QUOTA_NAMESPACE }));
    for (const seed of seeds) {
      // With these gates on, the observing schedulers leave some probes without a verdict, so pods are really placed.
      const [probes, batches] = isGated ? [0, GATED_DEVICE_BATCHES] : [PROBES_PER_CLUSTER, BATCHES_PER_CLUSTER];
      const scenario = generateDeviceScenario(seed, probes, batches, isGated);
      const name = `${isGated ? 'gated-' : ''}devices-${seed}`;
      (await recordFit(lab, scenario)).forEach((recording, index) =>
        keep(`${name}-${index}`, isGated ? { ...recording, featureGates: gates } : recording),
      );
    }
  };
  // With taints on, the scheduler waits for DeviceTaintRules to be served.
  return withLab(record, isGated ? ['--runtime-config=resource.k8s.io/v1alpha3=true'] : [], gates, true);
}

export function recordAdmissionRound(seeds: readonly number[], keep: Keep): Promise<void> {
  return withLab(async (lab) => {
    for (const seed of seeds) {
      const name = `admission-${seed}`;
      keep(
        name,
        await recordAdmission(lab, generateAdmissionScenario(seed, ADMISSION_PROBES, ADMISSION_UPDATES), name),
      );
    }
  }, MUTATING_POLICIES);
}

/** Races between controllers, or a busy machine, can tip a timed run. Each is made twice, and counts if both agree. */
async function twice<T extends { expected: E }, E>(
  record: (twin: string) => Promise<T>,
  checks: (first: E, second: E) => Check[],
): Promise<T | string> {
  const later = sleep(PAUSE_BETWEEN_RUNS_MILLISECONDS).then(() => record('b'));
  try {
    const [first, second] = (await all([record('a'), later])) as [T, T];
    return checks(first.expected, second.expected).every((check) => check.agrees)
      ? first
      : 'two runs on Kubernetes differed';
  } catch (error) {
    if (error instanceof Disturbed) return error.message;
    throw error;
  }
}

/** Records a fit round, and the rollouts that depend on a gate, with the gates that later releases turn on. */
export async function recordGatedRound(seeds: readonly number[], keep: Keep): Promise<void> {
  const keepGated: Keep = (name, recording) =>
    keep(`gated-${name}`, typeof recording === 'string' ? recording : { ...recording, featureGates: LATER_GATES });
  await recordFitRound(seeds, keepGated, LATER_GATES);
  const recordRollouts = async (lab: Lab): Promise<void> => {
    const scheduler = await prepareLabForTimedRuns(lab);
    const runs = Object.entries(GATED_ROLLOUTS).map(async ([name, scenario]) =>
      keepGated(name, await twice((twin) => recordRollout(lab, scenario(`${name}-${twin}`)), rolloutChecks)),
    );
    await all(runs).finally(() => scheduler.stop());
  };
  await withLab(recordRollouts, [], LATER_GATES);
}

/** Records a drain and a rollout for each seed. They mostly wait, so they run side by side. */
export function recordTimedRound(seeds: readonly number[], keep: Keep): Promise<void> {
  return withLab(async (lab) => {
    const scheduler = await prepareLabForTimedRuns(lab);
    const runs = seeds.flatMap((seed) => [
      async () => {
        const record = (twin: string) => recordDrain(lab, generateDrainScenario(seed, `drain-${seed}${twin}`));
        keep(`drain-${seed}`, await twice(record, drainChecks));
      },
      async () => {
        const record = (twin: string) => recordRollout(lab, generateRolloutScenario(seed, `rollout-${seed}${twin}`));
        keep(`rollout-${seed}`, await twice(record, rolloutChecks));
      },
    ]);
    try {
      await all(runs.map((run, index) => sleep(index * 2 * PAUSE_BETWEEN_RUNS_MILLISECONDS).then(run)));
    } finally {
      await scheduler.stop();
    }
  });
}
