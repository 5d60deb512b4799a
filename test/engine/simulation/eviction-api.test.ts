import { describe, expect, it } from '@jest/globals';
import { Lab } from '../../support/engine.js';
import { budget, deployment, job, node, pod, running, statefulSet } from '../../support/objects.js';

const drain = async (objects, request = {}) => (await Lab.of([node('a'), node('b'), ...objects])).drain('a', request);
const atOnce = (answer) => answer.pods.filter((it) => it.removedAtSeconds === 0).length;

describe('of seven Ready replicas, at once', () => {
  it.each([
    [{ minAvailable: 5 }, 2],
    [{ minAvailable: 0 }, 7],
    [{ minAvailable: 9 }, 0],
    [{ minAvailable: '50%' }, 3],
    [{ minAvailable: '90%' }, 0],
    [{ maxUnavailable: 2 }, 2],
    [{ maxUnavailable: '1%' }, 1],
    [{ maxUnavailable: '50%' }, 4],
    [{ maxUnavailable: '0%' }, 0],
    [{}, 0],
    [{ maxUnavailable: 1, selector: {} }, 1],
    [{ maxUnavailable: 1, selector: undefined }, 7],
  ])('%j lets %d go', async (spec, count) => {
    const answer = await drain([running(deployment('web'), Array(7).fill('a')), budget('web', spec)]);
    expect(atOnce(answer)).toBe(count);
    expect(answer.outcome).toBe(count === 0 ? 'BLOCKED' : 'COMPLETED');
    if (count > 0) expect(answer.workloads[0].minReady).toBe(7 - count);
  });
});

it('adds up the scale of every controller under the budget, and ignores other namespaces', async () => {
  const labels = { tier: 'x' };
  const shared = budget('tier', { maxUnavailable: '50%', selector: { matchLabels: labels } });
  const web = running(deployment('web', { labels }), [...'aaaa']);
  const other = running(deployment('web', { labels, namespace: 'other' }), [...'bbbb']);
  expect(atOnce(await drain([web, other, running(statefulSet('db', { labels }), [...'bb']), shared]))).toBe(3);
});

describe('a pod that is not Ready', () => {
  const unready = (others) => {
    const objects = running(deployment('web'), ['a', ...others]);
    objects[2].status = { phase: 'Running' };
    return objects;
  };

  it.each([
    ['goes while the budget is met', 'b', { minAvailable: 1 }, 'COMPLETED'],
    ['stays while it is not', 'b', { minAvailable: 2 }, 'BLOCKED'],
    ['stays as the only replica', '', { maxUnavailable: 1 }, 'BLOCKED'],
    ['goes under AlwaysAllow', '', { minAvailable: 1, unhealthyPodEvictionPolicy: 'AlwaysAllow' }, 'COMPLETED'],
  ])('%s', async (_, others, spec, outcome) => {
    expect((await drain([unready(others), budget('web', spec)])).outcome).toBe(outcome);
  });

  it('goes whatever the budgets if it has not started', async () => {
    const web = running(deployment('web'), ['a'], { ready: false, status: { phase: 'Pending' } });
    expect((await drain([web, budget('web', { minAvailable: 1 }), budget('all', { selector: {} })])).outcome).toBe(
      'COMPLETED',
    );
  });
});

it('fails a pod under two budgets with a 500, and still evicts the others', async () => {
  const second = budget('also', { maxUnavailable: 5, selector: { matchLabels: { app: 'web' } } });
  const objects = [
    running(deployment('api'), ['a']),
    running(deployment('web'), ['a']),
    budget('web', { maxUnavailable: 5 }),
    second,
  ];
  const answer = await drain(objects);
  expect(answer).toMatchObject({ outcome: 'FAILED', durationSeconds: 3, blockers: [{ code: 'OVERLAPPING_BUDGETS' }] });
  expect(answer.pods).toMatchObject([{ goneAtSeconds: 2 }, { rejections: 1, removedAtSeconds: null }]);
});

describe('an owner with no scale', () => {
  const batch = running(job('batch', { replicas: 2 }), ['a', 'b']);

  it('blocks a budget that needs one, and each attempt takes kubectl 105 s', async () => {
    const objects = [batch, budget('batch', { maxUnavailable: 1 })];
    expect((await drain(objects)).blockers).toMatchObject([{ code: 'BUDGET_SYNC_FAILED' }]);
    expect((await drain(objects, { timeoutSeconds: 30 })).durationSeconds).toBe(105);
  });

  it('does not matter to a whole minAvailable', async () => {
    expect((await drain([batch, budget('batch', { minAvailable: 1 })])).outcome).toBe('COMPLETED');
  });

  it('leaves a budget over bare pods expecting none', async () => {
    const answer = await drain([pod('bare', { on: 'a' }), budget('bare', { maxUnavailable: 1 })], { force: true });
    expect(answer.blockers).toMatchObject([{ code: 'BUDGET_ALLOWS_NONE' }]);
  });
});
