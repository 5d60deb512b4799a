import { describe, expect, it } from '@jest/globals';
import { Lab, warningCodes } from '../../support/engine.js';
import {
  budget,
  deployment,
  job,
  node,
  pod,
  priorityClass,
  quota,
  running,
  statefulSet,
} from '../../support/objects.js';

const drain = async (objects, request = {}) => (await Lab.of([node('a'), node('b'), ...objects])).drain('a', request);
const readyAt = (answer) => answer.pods.map((it) => it.replacement?.readyAtSeconds);

describe('a StatefulSet', () => {
  it.each([
    [{}, [9, 16, 23]],
    [{ minReadySeconds: 10 }, [9, 26, 43]],
    [{ podManagementPolicy: 'Parallel' }, [9, 9, 9]],
  ])('with %j brings its pods back at %j', async (workload, seconds) => {
    const answer = await drain([running(statefulSet('db', { workload }), [...'aaa'])]);
    expect(readyAt(answer)).toEqual(seconds);
    expect(answer.pods.map((it) => it.replacement.pod)).toEqual(answer.pods.map((it) => it.pod));
  });

  it('makes no pod while a lower one is not Ready', async () => {
    const objects = running(statefulSet('db'), ['b', 'a']);
    objects[1].status = { phase: 'Running' };
    const answer = await drain([objects]);
    expect(answer).toMatchObject({ outcome: 'COMPLETED', recovered: false });
    expect(answer.pods[0].replacement).toMatchObject({ pod: null, message: expect.stringContaining('default/db-0') });
  });
});

describe('a Job', () => {
  const onDisruption = (action) => ({ action, onPodConditions: [{ type: 'DisruptionTarget', status: 'True' }] });
  const onExit = (operator, values) => ({ action: 'FailJob', onExitCodes: { operator, values } });
  const policy = (...rules) => ({ backoffLimit: 0, podFailurePolicy: { rules } });
  const batch = (workload, failed = 0) => running({ ...job('batch', { workload }), status: { failed } }, ['a']);

  it.each([
    [{}, 0, 17],
    [{}, 3, 87],
    [{ backoffLimit: 100 }, 20, 607],
    [{ podReplacementPolicy: 'Failed' }, 0, 19],
    [policy(onDisruption('Ignore')), 0, 19],
    [policy(onExit('In', [42]), onDisruption('Ignore')), 0, 19],
    [{ completionMode: 'Indexed', completions: 1, backoffLimitPerIndex: 9 }, 6, 607],
  ])('with %j and %d failures runs again at %d s', async (workload, failed, seconds) => {
    const answer = await drain([batch(workload, failed)]);
    expect([readyAt(answer), warningCodes(answer)]).toEqual([[seconds], []]);
  });

  it.each([
    [{}, 6, {}],
    [{ backoffLimit: 0 }, 0, {}],
    [{ ...policy(onDisruption('FailJob')), backoffLimit: 6 }, 0, {}],
    [policy(onExit('NotIn', [42]), onDisruption('Ignore')), 0, {}],
    [policy(onDisruption('Ignore')), 0, { disableEviction: true }],
  ])('with %j and %d failures fails for good with %j', async (workload, failed, flags) => {
    const answer = await drain([batch(workload, failed)], flags);
    expect([answer.outcome, answer.recovered, warningCodes(answer)]).toEqual(['COMPLETED', false, ['JOB_FAILS']]);
  });

  it.each([
    ['v1.34.3', ['a', 'a', 'b'], 20, ['JOB_HOLDS_PODS']],
    ['v1.34.3', ['a', 'a'], 2, []],
    ['v1.31.4', ['a', 'a', 'b'], 2, []],
  ])('on %s with pods on %j lets the evicted ones go at %d s', async (version, nodes, seconds, warnings) => {
    const objects = [node('a'), node('b'), running(job('batch', { replicas: nodes.length }), nodes)];
    const answer = await (await Lab.of(objects, { version })).drain('a', {});
    expect(answer.pods.map((it) => it.goneAtSeconds)).toEqual([seconds, seconds]);
    expect([answer.durationSeconds, warningCodes(answer)]).toEqual([seconds + 1, warnings]);
  });

  it('warns of an index that is not tried again', async () => {
    const answer = await drain([batch({ completionMode: 'Indexed', completions: 5, backoffLimitPerIndex: 0 })]);
    expect(warningCodes(answer)).toEqual(['JOB_FAILS']);
  });
});

describe('a replacement', () => {
  it('waits for the quota that its predecessor still holds', async () => {
    const answer = await drain([running(deployment('web'), ['a']), quota('few', { pods: '1' })]);
    expect(answer.timeline.map((it) => it.type)).toContain('POD_REFUSED');
    expect(readyAt(answer)).toEqual([9]);
  });

  it('preempts, and the victim counts as a loss', async () => {
    const web = running(deployment('web', { cpu: '3', spec: { priorityClassName: 'high' } }), ['a'], {
      spec: { priority: 9 },
    });
    const answer = await drain([priorityClass('high', 9), web, running(deployment('low', { cpu: '3' }), ['b'])]);
    expect(answer).toMatchObject({ outcome: 'COMPLETED', recovered: false, strandedPods: ['default/low-new-1'] });
    expect(answer.workloads).toMatchObject([
      { name: 'low', finalPending: 1 },
      { name: 'web', downtimeSeconds: 9 },
    ]);
  });

  it('that tolerates the cordon may come back, which kubectl does not notice', async () => {
    const spec = { tolerations: [{ operator: 'Exists' }], nodeSelector: { 'kubernetes.io/hostname': 'a' } };
    const answer = await drain([running(deployment('web', { spec }), ['a'])]);
    expect(answer).toMatchObject({ outcome: 'COMPLETED', recovered: false, pods: [{ replacement: { node: 'a' } }] });
  });

  it('frees the budget when it is Ready, whatever minReadySeconds', async () => {
    const web = running(deployment('web', { workload: { minReadySeconds: 600 } }), ['a', 'a']);
    expect(readyAt(await drain([web, budget('web', { minAvailable: 1 })]))).toEqual([7, 17]);
  });

  it("of an operator's pod is a copy, with a warning", async () => {
    const ownerReferences = [{ apiVersion: 'example.com/v1', kind: 'Database', name: 'db', controller: true }];
    const answer = await drain([pod('db-1', { on: 'a', metadata: { ownerReferences } })]);
    expect([readyAt(answer), warningCodes(answer)]).toEqual([[7], ['OPERATOR_NOT_MODELLED']]);
  });
});

describe('start-up time', () => {
  const startedIn = (seconds) => ({
    phase: 'Running',
    conditions: [
      { type: 'PodScheduled', status: 'True', lastTransitionTime: '2025-12-01T00:00:00Z' },
      {
        type: 'Ready',
        status: 'True',
        lastTransitionTime: new Date(Date.UTC(2025, 11, 1, 0, 0, seconds)).toISOString(),
      },
    ],
  });
  const web = running(deployment('web'), [...'abbb']);
  [20, 40, 45, 90_000].forEach((seconds, i) => (web[i + 2].status = startedIn(seconds)));
  const own = (name) => [{ workload: { name }, podStartupSeconds: 3 }];

  it.each([
    ['is the median of the starts in the snapshot', {}, 40, 'SNAPSHOT'],
    ['can be given for all', { podStartupSeconds: 5 }, 5, 'REQUEST'],
    ['can be given for one workload', { podStartupSeconds: 5, workloads: own('web') }, 3, 'REQUEST'],
  ])('%s', async (_, timing, podStartupSeconds, startupSource) => {
    const answer = await drain([web], { timing });
    expect(answer).toMatchObject({ recoveredAtSeconds: podStartupSeconds });
    expect(answer.timing).toMatchObject([{ podStartupSeconds, podShutdownSeconds: 30, startupSource }]);
  });

  it('for a workload that does not exist gives a warning', async () => {
    expect(warningCodes(await drain([web], { timing: { workloads: own('wbe') } }))).toEqual(['TIMING_UNUSED']);
  });
});
