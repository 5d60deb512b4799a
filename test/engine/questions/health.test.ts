import { describe, expect, test } from '@jest/globals';
import { remarksOn } from '../../../src/engine/headline/headcount.js';
import { Lab } from '../../support/engine.js';
import { deployment, node, pod, running } from '../../support/objects.js';

const withReady = (name: string, status: string, reason?: string) =>
  node(name, { status: { conditions: [{ type: 'Ready', status, reason }] } });
const findingsOf = (lab: Lab, code: string, request = {}) =>
  lab.ask('findings', request).findings.filter((finding) => finding.code === code);

test('a node that is not Ready is a finding, but not one of a namespace', async () => {
  const lab = await Lab.of([
    [withReady('a', 'True'), withReady('b', 'False', 'KubeletNotReady'), withReady('c', 'Unknown'), node('d')],
    pod('p', { on: 'b' }),
  ]);
  expect(findingsOf(lab, 'NODE_NOT_READY')).toMatchObject([
    { node: 'b', severity: 'WARNING', message: expect.stringContaining('not Ready (KubeletNotReady). It holds 1 pod') },
    { node: 'c', severity: 'WARNING', message: expect.stringContaining('has stopped reporting') },
  ]);
  expect(findingsOf(lab, 'NODE_NOT_READY', { namespace: 'default' })).toEqual([]);
});

describe('Pending pods', () => {
  test.each([
    [
      'WARNING',
      { cpu: '3' },
      'It has 3 Pending pods, 2 of them with no node to go to: 0/1 nodes are available: 1 Insufficient cpu',
    ],
    ['WARNING', { spec: { schedulerName: 'volcano' } }, 'not modelled'],
    ['INFO', { spec: { schedulingGates: [{ name: 'example.com/queue' }] } }, 'scheduling gate'],
    ['INFO', { cpu: '1' }, 'there is room'],
  ])('are one finding for their workload: %s for %j', async (severity, options, words) => {
    const lab = await Lab.of([node('a'), running(deployment('web', options), [null, null, null])]);
    expect(findingsOf(lab, 'PODS_PENDING')).toMatchObject([
      { subject: 'Deployment default/web', severity, message: expect.stringContaining(words) },
    ]);
    expect(lab.cluster.pending.size).toBe(3);
  });

  test('of a manifest are reported once', async () => {
    const lab = await Lab.of([node('a'), node('b')]);
    const { findings } = lab.ask('findings', { manifest: JSON.stringify(deployment('web', { cpu: '9' })) });
    expect(findings.map(({ code }) => code)).toEqual(['NEW_PODS_WOULD_NOT_RUN', 'ROLLOUT_WOULD_STALL']);
  });
});

test('the headcount accounts for every node and pod of the dump', async () => {
  const lab = await Lab.of([
    withReady('a', 'False'),
    node('b', { spec: { unschedulable: true } }),
    node('fargate', { labels: { 'eks.amazonaws.com/compute-type': 'fargate' } }),
    pod('placed', { on: 'a' }),
    pod('waiting'),
    pod('done', { on: 'b', status: { phase: 'Succeeded' } }),
    pod('serverless', { on: 'fargate' }),
    pod('lost', { on: 'gone' }),
  ]);
  const { headcount } = lab.ask('capacity', {});
  expect(headcount).toMatchObject({ nodes: 2, notReadyNodes: 1, cordonedNodes: 1, serverlessNodes: 1 });
  expect(headcount).toMatchObject({ placedPods: 1, pendingPods: 1, finishedPods: 1, otherPods: 2 });
  expect(headcount && remarksOn(headcount)).toEqual([
    'The totals count the room of 1 node that is not Ready.',
    'What 1 Pending pod requests is in no total.',
  ]);
});

test('pods that never had a controller make no dump partial', async () => {
  const pods = ['shop', 'blog'].map((namespace) => pod('p', { namespace, on: 'a' }));
  expect((await Lab.of([node('a'), pods])).cluster.warnings).toEqual([]);
});

test('a dump that ends before the controllers of its pods is partial, if it claims to list them', async () => {
  const pods = ['shop', 'blog']
    .flatMap((namespace) => running(deployment('web', { namespace }), ['a']))
    .filter(({ kind }) => kind === 'Pod');
  expect((await Lab.of([node('a'), pods])).cluster.warnings).toMatchObject([
    { code: 'PARTIAL_SNAPSHOT', message: expect.stringContaining('lacks the controllers of 2 of its 2') },
  ]);
  expect((await Lab.of([node('a'), pods], { kinds: 'seen' })).cluster.warnings).toEqual([]);
});
