import { describe, expect, it } from '@jest/globals';
import { Lab, warningCodes } from '../../support/engine.js';
import { apart, budget, daemonSet, deployment, node, quota, running, statefulSet } from '../../support/objects.js';

const timing = { podStartupSeconds: 7, podShutdownSeconds: 2 };
const nodes = [...'abcd'].map((name) => node(name));

/** Rolls a new image out over a workload that has one pod on each of `on`. */
async function roll(make, options, { on = 'abcd', others = [], request = {}, next = {} } = {}) {
  const replicas = on.length;
  const lab = await Lab.of([nodes, running(make('app', { replicas, ...options }), [...on]), ...others]);
  return lab.fit(make('app', { replicas, ...options, image: 'app:2', ...next }), { timing, ...request });
}
const events = ({ rollout }, type) => rollout.timeline.filter((it) => it.type === type);
const times = (answer, type) => events(answer, type).map((it) => it.atSeconds);
const stuckOn = (words) => ({ outcome: 'STUCK', durationSeconds: null, cause: expect.stringContaining(words) });

describe('a Deployment', () => {
  const rolling = (maxSurge, maxUnavailable) => ({ strategy: { rollingUpdate: { maxSurge, maxUnavailable } } });

  it.each([
    [{}, 14, 3],
    [rolling(1, 0), 28, 4],
    [rolling(0, 2), 14, 2],
    [rolling('100%', 0), 7, 4],
    [rolling(0, '10%'), 28, 3],
    [{ ...rolling(1, 0), minReadySeconds: 3 }, 40, 4],
    [{ strategy: { type: 'Recreate' } }, 9, 0],
  ])('with %j takes %d s and keeps %d Ready, whatever its budget', async (workload, durationSeconds, minReady) => {
    const answer = await roll(deployment, { workload }, { others: [budget('app', { minAvailable: 4 })] });
    expect(answer).toMatchObject({ placed: 4, rollout: { outcome: 'COMPLETED', durationSeconds, minReady } });
  });

  it.each([
    ['anti-affinity', { spec: apart('app') }, []],
    ['Insufficient cpu', { cpu: '3' }, []],
    ['exceeded quota', {}, [quota('few', { pods: '4' })]],
  ])('is stuck where surge meets %s, and not with one unavailable', async (words, options, others) => {
    expect((await roll(deployment, { ...options, workload: rolling(1, 0) }, { others })).rollout).toMatchObject(
      stuckOn(words),
    );
    expect((await roll(deployment, { ...options, workload: rolling(0, 1) }, { others })).rollout.outcome).toBe(
      'COMPLETED',
    );
  });

  it('only scales if its template is unchanged, unless it is restarted', async () => {
    const next = { image: 'app:1', replicas: 5 };
    const scaled = await roll(deployment, {}, { next });
    expect([times(scaled, 'POD_CREATED'), times(scaled, 'POD_DELETED')]).toEqual([[0], []]);
    expect(
      times(await roll(deployment, {}, { next, request: { restart: true } }), 'POD_DELETED').length,
    ).toBeGreaterThanOrEqual(4);
  });

  it('keeps the live number if the manifest has none, and warns', async () => {
    const answer = await roll(deployment, {}, { next: { replicas: undefined } });
    expect(answer.requested).toBe(4);
    expect(answer.warnings.map((it) => it.message).join()).toContain('kubectl apply');
  });

  it('does not roll while it is paused', async () => {
    expect((await roll(deployment, { workload: { paused: true } })).rollout).toMatchObject(stuckOn('paused'));
  });
});

describe('a StatefulSet', () => {
  const deleted = (answer) => events(answer, 'POD_DELETED').map((it) => [it.pod.at(-1), it.atSeconds].join('@'));

  it.each([
    [{}, ['3@0', '2@9', '1@18', '0@27']],
    [{ podManagementPolicy: 'Parallel' }, ['3@0', '2@9', '1@18', '0@27']],
    [{ updateStrategy: { rollingUpdate: { partition: 2 } }, minReadySeconds: 5 }, ['3@0', '2@14']],
    [{ updateStrategy: { rollingUpdate: { partition: 9 } } }, []],
    [{ updateStrategy: { type: 'OnDelete' } }, []],
  ])('with %j replaces %j', async (workload, expected) => {
    const answer = await roll(statefulSet, { workload });
    expect([answer.rollout.outcome, deleted(answer)]).toEqual(['COMPLETED', expected]);
  });

  it.each([
    ['OrderedReady', ['3@0', '2@2', '1@4', '0@13']],
    ['Parallel', ['3@0', '2@0', '1@0', '0@9']],
  ])('under %s shrinks from the top, and then updates', async (podManagementPolicy, expected) => {
    expect(deleted(await roll(statefulSet, { workload: { podManagementPolicy } }, { next: { replicas: 2 } }))).toEqual(
      expected,
    );
  });

  it('stops at the first pod that fits nowhere', async () => {
    const answer = await roll(statefulSet, {}, { next: { cpu: '9' } });
    expect(answer.rollout).toMatchObject({ ...stuckOn('Insufficient cpu'), minReady: 3 });
  });

  it('warns that maxUnavailable is left out', async () => {
    const answer = await roll(statefulSet, { workload: { updateStrategy: { rollingUpdate: { maxUnavailable: 2 } } } });
    expect(warningCodes(answer)).toContain('MAX_UNAVAILABLE_NOT_MODELLED');
  });
});

describe('a DaemonSet', () => {
  const rolling = (maxSurge, maxUnavailable) => ({ updateStrategy: { rollingUpdate: { maxSurge, maxUnavailable } } });

  it.each([
    [{}, 36, 3],
    [rolling(0, '30%'), 18, 2],
    [rolling(1, 0), 28, 4],
    [{ ...rolling(2, 0), minReadySeconds: 3 }, 20, 4],
  ])('with %j takes %d s and keeps %d Ready', async (workload, durationSeconds, minReady) => {
    const answer = await roll(daemonSet, { workload });
    expect(answer).toMatchObject({ placed: 4, rollout: { outcome: 'COMPLETED', durationSeconds, minReady } });
  });

  it('cannot surge past its own host port', async () => {
    const spec = (image) => ({ containers: [{ name: 'app', image, ports: [{ containerPort: 80, hostPort: 80 }] }] });
    const answer = await roll(
      daemonSet,
      { spec: spec('app:1'), workload: rolling(1, 0) },
      { next: { spec: spec('app:2') } },
    );
    expect(answer.rollout).toMatchObject({ ...stuckOn('free ports'), minReady: 4 });
  });

  it.each([
    [rolling(0, 1), 0],
    [rolling(1, 0), 4],
  ])('with %j and a node that has no room updates %d', async (workload, placed) => {
    const answer = await roll(daemonSet, { workload }, { others: [node('full', { pods: 0 })] });
    expect(answer).toMatchObject({ placed, rollout: stuckOn('Too many pods') });
  });
});
