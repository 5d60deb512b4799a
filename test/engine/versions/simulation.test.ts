import { describe, expect, it } from '@jest/globals';
import { Lab } from '../../support/engine.js';
import { budget, deployment, job, node, pod, running, statefulSet } from '../../support/objects.js';
import { codesOf } from './support.js';

const nodes = [node('a'), node('b')];

describe("a StatefulSet's maxUnavailable", () => {
  async function roll(options, podManagementPolicy: string, rollingUpdate: object, broken?: number) {
    const set = { replicas: 6, workload: { podManagementPolicy, updateStrategy: { rollingUpdate } } };
    const objects = running(statefulSet('db', set), [...'aaabbb']);
    const crashing = {
      phase: 'Running',
      containerStatuses: [{ name: 'app', state: { waiting: { reason: 'CrashLoopBackOff' } } }],
    };
    if (broken !== undefined) objects[1 + broken].status = crashing;
    const timing = { podStartupSeconds: 7, podShutdownSeconds: 2 };
    return (await Lab.of([nodes, objects], options)).fit(statefulSet('db', { ...set, image: 'app:2' }), { timing });
  }
  const gate = (MaxUnavailableStatefulSet: boolean) => ({ featureGates: { MaxUnavailableStatefulSet } });

  it.each([
    [{ version: 'v1.35.3' }, 'Parallel', 18, 3, []],
    [{ version: 'v1.35.4' }, 'Parallel', 54, 5, ['MAX_UNAVAILABLE_NOT_MODELLED']],
    [{ version: 'v1.36.2', settings: gate(true) }, 'Parallel', 18, 3, []],
    [{ version: 'v1.37.0' }, 'Parallel', 18, 3, []],
    [{ version: 'v1.37.0' }, 'OrderedReady', 46, 3, []],
    [{ version: 'v1.37.0', settings: gate(false) }, 'Parallel', 54, 5, []],
  ])('of 59%% under %j takes a %s set %d s', async (options, policy, durationSeconds, minReady, codes) => {
    const answer = await roll(options, policy, { maxUnavailable: '59%' });
    expect(answer.rollout).toMatchObject({ outcome: 'COMPLETED', durationSeconds, minReady });
    expect(codesOf(answer)).toEqual(codes);
  });

  it.each([
    ['v1.35.0', 5, 'STUCK'],
    ['v1.35.4', 5, 'COMPLETED'],
    ['v1.37.0', 5, 'COMPLETED'],
    ['v1.37.0', 0, 'COMPLETED'],
  ])('on %s leaves a Parallel set whose pod %d is broken %s', async (version, broken, outcome) => {
    expect((await roll({ version }, 'Parallel', {}, broken)).rollout).toMatchObject({ outcome, minReady: 5 });
  });
});

it('warns of a live StatefulSet that is being recreated', async () => {
  const db = {
    ...statefulSet('db', { workload: { updateStrategy: { type: 'Recreate' } } }),
    status: { updateRevision: 'new' },
  };
  const metadata = { labels: { app: 'db', 'controller-revision-hash': 'old' } };
  const lab = await Lab.of([nodes, running(db, [...'ab'], { metadata })], { version: 'v1.37.0' });
  expect(codesOf(lab.drain('a'))).toContain('STRATEGY_NOT_MODELLED');
});

describe('a drain', () => {
  const causeOn = async (version: string, objects) =>
    JSON.stringify((await Lab.of([nodes, ...objects], { version })).drain('a', { force: true }).timeline);

  it.each([
    ['v1.34.3', { maxUnavailable: 1 }, 'needs 0 healthy pods and has 1 currently'],
    ['v1.35.0', { maxUnavailable: 1 }, 'does not allow evicting pods currently"'],
    ['v1.35.0', { minAvailable: 1 }, 'needs 1 healthy pods and has 1 currently'],
  ])('on %s hears from a budget of %j over a bare pod that it %s', async (version, spec, words) => {
    expect(await causeOn(version, [pod('web', { on: 'a' }), budget('web', spec)])).toContain(`budget web ${words}`);
  });

  it('hears on v1.35 of a budget that failed to sync', async () => {
    const failing = { ...budget('batch', { maxUnavailable: 1 }), status: { observedGeneration: 1 } };
    expect(await causeOn('v1.35.0', [running(job('batch'), ['a']), failing])).toContain(
      'does not allow evicting pods currently because it failed sync: ',
    );
  });

  it.each([
    ['v1.35.6', 'cannot delete cannot delete Pods'],
    ['v1.36.0', 'cannot delete Pods'],
  ])('on %s refuses a bare pod with "%s"', async (version, words) => {
    const { blockers } = (await Lab.of([nodes, pod('web', { on: 'a' })], { version })).drain('a');
    expect(blockers[0]?.cause).toBe(`${words} that declare no controller (use --force to override)`);
  });

  it.each([
    ['v1.34.9', true],
    ['v1.34.10', false],
    ['v1.35.6', true],
    ['v1.35.7', false],
    ['v1.36.2', true],
    ['v1.36.3', false],
    ['v1.37.0', false],
  ])("on %s waits out a Job's backoff: %j", async (version, waits) => {
    const lab = await Lab.of([nodes, running(job('batch', { replicas: 2 }), [...'ab'])], { version });
    expect((lab.drain('a').durationSeconds ?? 0) >= 10).toBe(waits);
  });

  it('reads each blocked pod again from v1.35, which takes its turn with the polls', async () => {
    const objects = [nodes, running(deployment('web'), Array(90).fill('a')), budget('web', { maxUnavailable: 30 })];
    const [before, after] = await Promise.all(
      ['v1.34.3', 'v1.35.0'].map(async (version) =>
        (await Lab.of(objects, { version })).drain('a', { timing: { podStartupSeconds: 20 } }),
      ),
    );
    expect(after.outcome).toBe('COMPLETED');
    expect(after.durationSeconds).toBeGreaterThan(before.durationSeconds);
  });
});
