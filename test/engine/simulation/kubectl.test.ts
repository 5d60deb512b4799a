import { describe, expect, it } from '@jest/globals';
import { Lab, warningCodes } from '../../support/engine.js';
import { budget, daemonSet, deployment, node, pod, running } from '../../support/objects.js';

const nodes = [node('a'), node('b'), node('c')];
const emptyDir = { volumes: [{ name: 'tmp', emptyDir: {} }] };
const drain = async (objects, request = {}, on = 'a') => (await Lab.of([nodes, ...objects])).drain([...on], request);
const times = (answer, type) => answer.timeline.filter((it) => it.type === type).map((it) => it.atSeconds);
const codes = (list) => list.map((it) => it.code);
const held = [running(deployment('web'), ['a']), budget('web', { minAvailable: 1 })];

describe('filters', () => {
  const orphan = running(daemonSet('agent'), ['a']).slice(1);

  it.each([
    ['DAEMONSET_POD', running(daemonSet('agent'), ['a']), 'ignoreDaemonSets', 'SKIP'],
    ['DAEMONSET_MISSING', orphan, 'force', 'EVICT'],
    ['LOCAL_STORAGE', running(deployment('cache', { spec: emptyDir }), ['a']), 'deleteEmptyDirData', 'EVICT'],
    ['NO_CONTROLLER', [pod('bare', { on: 'a' })], 'force', 'EVICT'],
  ])('%s refuses the whole node until the flag is given', async (code, objects, flag, action) => {
    const all = [objects, running(deployment('web'), ['a'])];
    const refused = await drain(all);
    expect(refused).toMatchObject({ outcome: 'REFUSED', durationSeconds: 0, blockers: [{ code }] });
    expect(times(refused, 'POD_EVICTED')).toEqual([]);
    expect(await drain(all, { [flag]: true })).toMatchObject({
      outcome: 'COMPLETED',
      pods: [{ action }, { action: 'EVICT' }],
    });
  });

  it('evicts finished pods with no flag, and leaves mirror pods', async () => {
    const done = pod('done', { on: 'a', spec: emptyDir, status: { phase: 'Succeeded' } });
    const mirror = pod('static', { on: 'a', annotations: { 'kubernetes.io/config.mirror': 'x' } });
    expect(await drain([done, mirror])).toMatchObject({
      outcome: 'COMPLETED',
      durationSeconds: 0,
      pods: [{ action: 'EVICT' }, { action: 'SKIP' }],
      lostPods: [],
      lostEmptyDirs: [],
    });
  });

  it('does not even look at pods outside the pod selector', async () => {
    const answer = await drain([pod('bare', { on: 'a' }), running(deployment('web'), ['a'])], {
      podSelector: 'app in (web)',
    });
    expect(answer).toMatchObject({ outcome: 'COMPLETED', pods: [{ action: 'SKIP' }, { action: 'EVICT' }] });
    expect(answer.command).toBe("kubectl drain a '--pod-selector=app in (web)'");
  });

  it('lists what is lost for good', async () => {
    const objects = [pod('bare', { on: 'a' }), running(deployment('cache', { spec: emptyDir }), ['a'])];
    const answer = await drain(objects, { force: true, deleteEmptyDirData: true });
    expect(answer).toMatchObject({ lostPods: ['default/bare'], lostEmptyDirs: ['default/cache-0'], recovered: true });
    expect(answer.workloads.map((it) => it.downtimeSeconds)).toEqual([null, 7]);
  });
});

describe('time', () => {
  it.each([
    [-1, 30],
    [5, 5],
    [90, 90],
    [0, 0],
  ])('with a grace period of %d the pod is gone at %d s', async (gracePeriodSeconds, goneAtSeconds) => {
    const answer = await drain([running(deployment('web'), ['a'])], { gracePeriodSeconds, timing: {} });
    expect(answer.pods).toMatchObject([{ goneAtSeconds }]);
  });

  it('evicts ten pods at once, and then five a second', async () => {
    const answer = await drain([running(deployment('web'), Array(100).fill('a'))]);
    const evicted = times(answer, 'POD_EVICTED');
    expect([evicted[9], evicted[10], evicted[99]]).toEqual([0, 0.2, 18]);
    expect(answer.durationSeconds).toBeGreaterThan(20);
  });

  it('overshoots a timeout to the next retry, and starts it anew for each node', async () => {
    const objects = [running(deployment('web'), ['a', 'b']), budget('web', { maxUnavailable: 0 })];
    const answer = await drain(objects, { timeoutSeconds: 12 }, 'ab');
    expect(answer.nodes.map((it) => [it.outcome, it.endedAtSeconds])).toEqual([
      ['TIMED_OUT', 15],
      ['TIMED_OUT', 30],
    ]);
  });

  it('times out on a slow pod, which goes all the same', async () => {
    const answer = await drain([running(deployment('web'), ['a'])], { timeoutSeconds: 10, timing: {} });
    expect(answer).toMatchObject({
      outcome: 'TIMED_OUT',
      durationSeconds: 10,
      recovered: true,
      pods: [{ goneAtSeconds: 30 }],
    });
    expect(codes(answer.blockers)).toEqual(['TIMEOUT_TOO_SHORT']);
  });

  it('counts every retry of a year-long timeout, and lists few', async () => {
    const answer = await drain(held, { timeoutSeconds: 31_536_000 });
    expect(answer).toMatchObject({ durationSeconds: 31_536_000, pods: [{ rejections: 6_307_200 }] });
    expect(answer.timeline.length).toBeLessThan(200);
  });

  it('does the same while it waits for a slow start or a slow stop', async () => {
    const objects = [running(deployment('web'), ['a', 'a']), budget('web', { maxUnavailable: 1 })];
    const answer = await drain(objects, { gracePeriodSeconds: 20_000_000, timing: { podStartupSeconds: 10_000_001 } });
    expect(answer).toMatchObject({ outcome: 'COMPLETED', durationSeconds: 30_000_006 });
    expect(answer.pods[1]).toMatchObject({ rejections: 2_000_001, removedAtSeconds: 10_000_005 });
    expect(answer.timeline.length).toBeLessThan(200);
  });
});

describe('several nodes', () => {
  it('goes on after a node that fails, and reports the first failure', async () => {
    const answer = await drain([pod('bare', { on: 'a' }), running(deployment('web'), ['b'])], {}, 'ab');
    expect(answer).toMatchObject({ outcome: 'REFUSED', nodes: [{ outcome: 'REFUSED' }, { outcome: 'COMPLETED' }] });
    expect(answer.pods[1].replacement).toMatchObject({ node: 'c' });
  });

  it('never reaches the node after a blocked one, but has cordoned it', async () => {
    const answer = await drain([...held, running(deployment('api'), ['b'])], {}, 'ab');
    expect(answer).toMatchObject({
      outcome: 'BLOCKED',
      durationSeconds: null,
      nodes: [{}, { startedAtSeconds: null }],
    });
    expect(times(answer, 'NODE_CORDONED')).toEqual([0, 0]);
  });

  it('deletes past a budget with --disable-eviction', async () => {
    expect(await drain(held, { disableEviction: true })).toMatchObject({
      outcome: 'COMPLETED',
      pods: [{ action: 'DELETE' }],
    });
  });
});

describe('pods that never finish terminating', () => {
  it('on an unreachable node need a grace period of 0, or patience with a limit', async () => {
    const dead = node('a', { status: { conditions: [{ type: 'Ready', status: 'Unknown' }] } });
    const lab = await Lab.of([dead, node('b'), running(deployment('web'), ['a'], { ready: false })]);
    expect(lab.drain('a')).toMatchObject({
      outcome: 'BLOCKED',
      recovered: true,
      blockers: [{ code: 'STUCK_TERMINATING' }],
    });
    expect(lab.drain('a', { gracePeriodSeconds: 0 })).toMatchObject({ outcome: 'COMPLETED', durationSeconds: 0 });
    expect(lab.drain('a', { skipWaitForDeleteTimeoutSeconds: 60 })).toMatchObject({
      outcome: 'COMPLETED',
      durationSeconds: 91,
    });
  });

  const overdue = { deletionTimestamp: '2025-12-31T00:00:00Z' };
  const finalizers = ['example.com/hold'];

  it.each([
    ['Running', {}],
    ['Failed', {}],
    ['Running', { gracePeriodSeconds: 0 }],
    ['Running', { gracePeriodSeconds: 0, disableEviction: true }],
  ])('a %s one is held by its finalizer with %j', async (phase, flags) => {
    const stuck = pod('stuck', { on: 'a', metadata: { ...overdue, finalizers }, status: { phase } });
    const answer = await drain([stuck], { force: true, ...flags });
    expect(answer.blockers).toMatchObject([
      { code: 'STUCK_TERMINATING', cause: expect.stringContaining('example.com/hold') },
    ]);
    expect((await drain([stuck], { skipWaitForDeleteTimeoutSeconds: 60 })).outcome).toBe('COMPLETED');
  });

  it.each([
    ['FINALIZERS_NOT_MODELLED', { finalizers }, 0],
    ['FINALIZERS_NOT_MODELLED', { finalizers }, -1],
    ['POD_OVERDUE', overdue, -1],
  ])('one that may be gives %s', async (code, metadata, gracePeriodSeconds) => {
    const answer = await drain([pod('slow', { on: 'a', metadata })], { force: true, gracePeriodSeconds });
    expect([answer.outcome, ...warningCodes(answer)]).toEqual(['COMPLETED', code]);
  });
});
