import { describe, expect, test } from '@jest/globals';
import { drainOutcome, upgradeOutcome } from '../../src/engine/headline/index.js';
import { Lab } from '../support/engine.js';
import { daemonSet, deployment, node, pod, running } from '../support/objects.js';

const nodes = ['a', 'b'];

test('a drain that is refused on one node tells of the others', async () => {
  const lab = await Lab.of([
    [node('a'), node('b'), node('c')],
    pod('bare', { on: 'a' }),
    running(deployment('web'), nodes),
  ]);
  expect(drainOutcome(lab.drain(nodes))).toEqual({
    severity: 'DANGER',
    text: 'The drain of 2 nodes is partly refused by kubectl',
    detail: '1 pod leaves. a is refused; b is drained.',
  });
});

test('a replacement that lands on the drained node is named as the cause', async () => {
  const spec = { tolerations: [{ operator: 'Exists' }] };
  const lab = await Lab.of([node('a'), running(deployment('web', { spec }), ['a'])]);
  expect(drainOutcome(lab.drain('a'))).toEqual({
    severity: 'DANGER',
    text: 'The drain of a completes in 3s, but pods come back to a drained node',
    detail: '1 pod leaves. Deployment default/web tolerates the cordon, so 1 replacement lands on a again.',
  });
});

describe('a pod selector', () => {
  const cluster = () =>
    Lab.of([
      nodes.map((name) => node(name)),
      ...['web', 'dns'].map((name) => running(deployment(name), nodes)),
      running(daemonSet('proxy'), nodes),
    ]);

  test('that matches nothing is no green drain', async () => {
    const lab = await cluster();
    expect(drainOutcome(lab.drain('a', { podSelector: 'app=web' })).severity).toBe('SAFE');
    expect(drainOutcome(lab.drain('a', { podSelector: 'app=wbe' }))).toMatchObject({
      severity: 'CAUTION',
      text: expect.stringMatching(/with nothing evicted$/),
      detail: 'No pod leaves. The pod selector matches no pod to evict.',
    });
  });

  test.each(['IN_PLACE', 'REPLACE'] as const)('leaves replicas to stop with their nodes under %s', async (strategy) => {
    const lab = await cluster();
    const outcomeWith = (podSelector: string) => upgradeOutcome(lab.ask('upgrade', { nodes, strategy, podSelector }));
    expect(outcomeWith('app=web')).toMatchObject({
      severity: 'CAUTION',
      text: expect.stringMatching(/with 2 pods undrained$/),
      detail: expect.stringMatching(/stop with their nodes.*: those of default\/dns\.$/),
    });
    expect(outcomeWith('app=wbe').detail).toMatch(/matches no pod to evict.*default\/dns and default\/web/);
    expect(outcomeWith('app in (web, dns)').severity).toBe('SAFE');
  });
});

describe('a pod that was Pending before', () => {
  const full = { cpu: '3' };

  test('does not fail an upgrade by passing over a spare node', async () => {
    const lab = await Lab.of([node('a'), node('b'), running(deployment('web', full), ['a', 'b', null])]);
    const answer = lab.ask('upgrade', { nodes, maxSurge: 1, maxUnavailable: 0 });
    expect(answer.timeline).toContainEqual(expect.objectContaining({ type: 'POD_SCHEDULED', pod: 'default/web-2' }));
    expect(answer).toMatchObject({
      recovered: true,
      strandedPods: [],
      workloads: [{ initialReady: 2, finalReady: 2 }],
    });
  });

  test("is named where it takes another workload's room", async () => {
    const lab = await Lab.of([
      node('a'),
      running(deployment('web', full), ['a']),
      running(deployment('batch', full), [null]),
    ]);
    expect(upgradeOutcome(lab.ask('upgrade', { nodes: ['a'] }))).toMatchObject({
      severity: 'DANGER',
      detail: expect.stringContaining('default/batch has 1 pod that was Pending before, and now takes room on a'),
    });
  });
});
