import { readFileSync } from 'node:fs';
import { expect, test } from '@jest/globals';
import { Lab, warningCodes } from '../../support/engine.js';
import { apart, budget, daemonSet, deployment, node, pod, quota, running, spread } from '../../support/objects.js';

const TAINT = { key: 'dedicated', value: 'db', effect: 'NoSchedule' };

const waiting = (message: string, cpu = '100') =>
  pod('waits', { cpu, status: { conditions: [{ type: 'PodScheduled', status: 'False', message }] } });
const withStatus = (object: object, status: object) => ({ ...object, status }) as never;
const web = (options = {}) => running(deployment('web', { cpu: '1', ...options }), ['a', 'a']);
const webBudget = (currentHealthy: number) =>
  withStatus(budget('web', { minAvailable: 1 }), { expectedPods: 2, desiredHealthy: 1, currentHealthy });
const cpuQuota = (used: string) => withStatus(quota('q', { cpu: '9' }), { used: { cpu: used, secrets: '4' } });
const agent = (desiredNumberScheduled: number) => withStatus(daemonSet('agent'), { desiredNumberScheduled });
const m5 = (cpu: string) =>
  node('a', {
    ...{ cpu, memory: '6903Mi', pods: 29, spec: { providerID: 'aws:///us-east-1a/i-1' } },
    labels: { 'node.kubernetes.io/instance-type': 'm5.large', 'eks.amazonaws.com/nodegroup': 'general' },
  });

const agreementOf = async (...objects: Parameters<typeof Lab.of>[0]) => (await Lab.of(objects)).ask('agreement', {});

test.each([
  ['RUNNING_POD', 2, 'a node that is exactly full', [node('a', { cpu: '2' }), web()]],
  ['RUNNING_POD', 2, 'a cordoned node', [node('a', { spec: { unschedulable: true } }), web()]],
  [
    'RUNNING_POD',
    2,
    'a node under pressure',
    [node('a', { spec: { taints: [{ ...TAINT, key: 'node.kubernetes.io/disk-pressure' }] } }), web()],
  ],
  [
    'RUNNING_POD',
    2,
    'spread that has drifted',
    [node('a', { zone: '1' }), node('b', { zone: '2' }), web({ spec: spread('web') })],
  ],
  [
    'PENDING_POD',
    1,
    'a count that is stale',
    [node('a'), waiting('0/7 nodes are available: 7 Insufficient cpu. preemption: 0/7 nodes are available: 7 No.')],
  ],
  [
    'PENDING_POD',
    1,
    "a later version's words",
    [node('a', { spec: { taints: [TAINT] } }), waiting('0/1 nodes are available: 1 node(s) had untolerated taint(s).')],
  ],
  ['BUDGET_STATUS', 1, 'a budget', [node('a'), web(), webBudget(2)]],
  ['QUOTA_STATUS', 1, 'a quota that also counts Secrets', [node('a'), web(), cpuQuota('2')]],
  [
    'DAEMON_SET_COUNT',
    1,
    'a node that the DaemonSet does not tolerate',
    [node('a'), node('b', { spec: { taints: [TAINT] } }), agent(1)],
  ],
  ['NODE_ALLOCATABLE', 1, 'a node as EKS makes it', [m5('1930m')]],
])('%s agrees %i time(s) on %s', async (code, count, _, objects) => {
  const { checks, disagreements } = await agreementOf(...objects);

  expect(checks).toContainEqual({ code, checked: count, agreed: count });
  expect(disagreements).toEqual([]);
});

test.each([
  ['RUNNING_POD', 'Pod default/web-0', /Insufficient cpu.*shrunk.*1 more/, [node('a', { cpu: '1500m' }), web()]],
  [
    'RUNNING_POD',
    'Pod default/web-0',
    /dedicated.*taint came later/,
    [node('a', { spec: { taints: [TAINT] } }), web()],
  ],
  ['RUNNING_POD', 'Pod default/web-0', /anti-affinity/, [node('a'), web({ spec: apart('web') })]],
  [
    'RUNNING_POD',
    'Pod default/web-0',
    /"volcano"/,
    [node('a', { cpu: '1' }), web({ spec: { schedulerName: 'volcano' } })],
  ],
  [
    'PENDING_POD',
    'Pod default/waits',
    /would put it on a\./,
    [node('a'), waiting('0/1 nodes are available: 1 no licence.', '1')],
  ],
  [
    'PENDING_POD',
    'Pod default/waits',
    /reasons are: Insufficient cpu/,
    [node('a'), waiting('0/1 nodes are available: 1 no licence.')],
  ],
  [
    'BUDGET_STATUS',
    'PodDisruptionBudget default/web',
    /currentHealthy 5, where the model has 2/,
    [node('a'), web(), webBudget(5)],
  ],
  [
    'QUOTA_STATUS',
    'ResourceQuota default/q',
    /3500m of cpu, where the model counts 2\./,
    [node('a'), web(), cpuQuota('3500m')],
  ],
  ['DAEMON_SET_COUNT', 'DaemonSet default/agent', /wants 3 pod.*finds 1 node/, [node('a'), agent(3)]],
  ['NODE_ALLOCATABLE', 'Node a', /1\.5 of cpu, where the model has 1\.93/, [m5('1500m')]],
])('%s disagrees on %s: %s', async (code, subject, message, objects) => {
  const { checks, disagreements } = await agreementOf(...objects);

  expect(disagreements).toMatchObject([{ code, subject, message: expect.stringMatching(message) }]);
  expect(checks.find((check) => check.code === code)).toMatchObject({ agreed: 0 });
});

test('only an answer that touches the subject warns of it', async () => {
  const lab = await Lab.of([node('a'), node('b'), node('c'), web(), webBudget(5), cpuQuota('3')]);
  const doubts = ({ warnings }: { warnings: { code: string; subject: string | null }[] }) =>
    warnings.filter(({ code }) => code === 'MODEL_DISAGREES').map(({ subject }) => subject);

  expect(doubts(lab.drain('a'))).toEqual(['PodDisruptionBudget default/web', 'ResourceQuota default/q']);
  expect(doubts(lab.fit(deployment('new', { cpu: '1' })))).toEqual(['ResourceQuota default/q']);
  expect(doubts(lab.drain('b'))).toEqual([]);
  expect(doubts(lab.fit(deployment('new', { namespace: 'other' })))).toEqual([]);
});

test("a node's size is doubted only for a type that the cluster lacks", async () => {
  const lab = await Lab.of([m5('1500m')]);
  const adding = (instanceType: string) =>
    warningCodes(lab.ask('capacity', { changes: [{ addNodes: { instanceType } }] }));

  expect(adding('m5.xlarge')).toContain('MODEL_DISAGREES');
  expect(adding('m5.large')).not.toContain('MODEL_DISAGREES');
});

test('an answer names ten disagreements, and counts the rest', async () => {
  const quotas = Array.from({ length: 13 }, (_, i) => ({
    ...cpuQuota('3'),
    metadata: { name: `q-${i}`, namespace: 'default' },
  }));
  const { warnings } = (await Lab.of([node('a'), node('b'), web(), quotas])).fit(deployment('new', { cpu: '1' }));
  const doubts = warnings.filter(({ code }) => code === 'MODEL_DISAGREES');

  expect(doubts).toHaveLength(11);
  expect(doubts).toContainEqual(expect.objectContaining({ message: expect.stringContaining('in 3 more places') }));
});

test('a what-if makes no disagreement', async () => {
  const lab = await Lab.of([node('a'), node('b'), web(), webBudget(2)]);

  const changed = lab.drain('a', { changes: [{ scale: { workload: { name: 'web' }, replicas: 4 } }] });

  expect(warningCodes(changed)).not.toContain('MODEL_DISAGREES');
  expect(lab.ask('agreement', {}).disagreements).toEqual([]);
});

test('the demo cluster agrees', async () => {
  const { items } = JSON.parse(readFileSync(new URL('../../../examples/demo-cluster.json', import.meta.url), 'utf8'));

  const { checks, disagreements } = await agreementOf(items);

  expect(disagreements).toEqual([]);
  expect(checks[0]?.checked).toBeGreaterThan(20);
});
