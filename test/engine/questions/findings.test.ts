import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { withFix } from '../../../src/engine/contract/common.js';
import { Lab } from '../../support/engine.js';
import {
  apart,
  budget,
  daemonSet,
  deployment,
  node,
  pod,
  quota,
  running,
  spread,
  statefulSet,
  ZONE,
} from '../../support/objects.js';
import { allOn, ENI_IP, routedNode, tkeNode } from '../../support/tke.js';

const nodes = [node('a'), node('b')];
const ssd = { spec: { nodeSelector: { disk: 'ssd' } } };
const ssdNode = (name) => node(name, { labels: { disk: 'ssd' } });
const web = (on, options = {}) => running(deployment('web', options), on);
const agent = running(daemonSet('agent', { spec: { hostNetwork: true } }), ['a']);
const withCode = (answer, code) => answer.findings.filter((finding) => finding.code === code);
const secondBudget = { ...budget('web', { minAvailable: 1 }), metadata: { name: 'second', namespace: 'default' } };
const unready = running(deployment('web'), ['a', 'b'], { ready: false });

test('a sound cluster has none', async () => {
  const lab = await Lab.of([
    nodes,
    web(['a', 'b']),
    budget('web', { maxUnavailable: 1 }),
    running(daemonSet('agent'), ['a', 'b']),
  ]);
  expect(lab.ask('findings', {}).findings).toEqual([]);
});

test.each([
  [
    'NODE_AFFINITY_DRIFT',
    'WARNING',
    [node('a'), ssdNode('b'), web(['a'], ssd)],
    'would start elsewhere',
    'Relabel a to match again',
  ],
  ['NODE_AFFINITY_DRIFT_STRANDS', 'ERROR', [nodes, web(['a'], ssd)], 'stranded: 0/2 nodes', 'Relabel a to match again'],
  [
    'NODE_AFFINITY_DRIFT_STRANDS',
    'ERROR',
    [nodes, pod('bare', { on: 'a', ...ssd })],
    'nothing would replace it',
    'Relabel a to match again',
  ],
  ['SINGLE_ELIGIBLE_NODE', 'WARNING', [ssdNode('a'), node('b'), web(['a'], ssd)], 'No node but a', 'Add a node like a'],
  [
    'SINGLE_ELIGIBLE_NODE',
    'WARNING',
    [node('a', { cpu: '16' }), node('b'), web(['a'], { cpu: '5' })],
    'No node but a',
    'Add a node like a',
  ],
  ['ALL_REPLICAS_ON_ONE_NODE', 'WARNING', [nodes, web(['b', 'b', 'b'])], 'All 3 replicas run on b', null],
  [
    'BUDGET_ALLOWS_NO_DISRUPTION',
    'ERROR',
    [nodes, web(['a']), budget('web', { minAvailable: 1 })],
    'never will',
    'Scale Deployment default/web to 2 replicas',
  ],
  [
    'BUDGET_ALLOWS_NO_DISRUPTION',
    'ERROR',
    [nodes, web(['a']), budget('web', { maxUnavailable: 0 })],
    'never will',
    'Set the budget to maxUnavailable: 1',
  ],
  ['BUDGET_ALLOWS_NO_DISRUPTION', 'WARNING', [nodes, unready, budget('web', { minAvailable: 1 })], 'only 0 of 2', null],
  [
    'OVERLAPPING_BUDGETS',
    'ERROR',
    [nodes, web(['a', 'b']), budget('web', { minAvailable: 1 }), secondBudget],
    'default/second and default/web',
    null,
  ],
  [
    'ROLLOUT_WOULD_STALL',
    'ERROR',
    [nodes, web(['a', 'b'], { spec: apart('web') })],
    'with maxUnavailable: 1 it would not',
    'Add a node like a',
  ],
  ['ROLLOUT_WOULD_STALL', 'ERROR', [nodes, web(['a', 'b']), quota('team', { pods: '2' })], 'exceeded quota', null],
  ['MAX_PODS_ABOVE_POD_IPS', 'WARNING', [tkeNode('a'), agent], 'A pod beyond 6', 'Set its max pods to 6'],
  ['NODE_SHORT_OF_POD_SLOTS', 'INFO', [node('a', { pods: 10 }), web(allOn('a', 9))], '9 of its 10', null],
  [
    'NODE_SHORT_OF_POD_SLOTS',
    'WARNING',
    [routedNode('a', 8), web(allOn('a', 8))],
    '8 of its 8',
    'Set its max pods to 13',
  ],
  ['NODE_SHORT_OF_POD_IPS', 'WARNING', [tkeNode('a'), web(allOn('a', 5))], '5 of its 5', null],
  [
    'NODE_SHORT_OF_POD_IPS',
    'ERROR',
    [tkeNode('a'), web(allOn('a', 5)), pod('late', { on: 'a', ready: false, status: { phase: 'Pending' } })],
    '1 of them cannot start',
    null,
  ],
  [
    'CPU_STRANDED',
    'WARNING',
    [routedNode('a', 13), agent, web(allOn('a', 12), { cpu: '100m' })],
    '2.8 of its 4 cores',
    'Set its max pods to 14',
  ],
])('%s, as %s (%#)', async (code, severity, objects, text, fix) => {
  const lab = await Lab.of(objects);
  const found = withCode(lab.ask('findings', {}), code);
  expect(found).toMatchObject([{ severity, message: expect.stringContaining(text), fix: fix && { description: fix } }]);
  if (fix) expect(withCode(lab.ask('findings', withFix({}, found[0].fix)), code)).toEqual([]);
});

test('a node that the pod has drifted from is not one that could take it', async () => {
  const only = async (other) =>
    withCode((await Lab.of([node('a'), other, web(['a'], ssd)])).ask('findings', {}), 'SINGLE_ELIGIBLE_NODE');
  expect(await only(node('b'))).toEqual([]);
  expect(await only(ssdNode('b'))).toMatchObject([{ node: 'b' }]);
});

test('slots above addresses are no risk where the scheduler counts addresses', async () => {
  const lab = await Lab.of([tkeNode('a', { resources: { [ENI_IP]: '5' } })]);
  expect(lab.ask('findings', {}).findings).toEqual([]);
});

test('the most severe come first, and filters narrow them', async () => {
  const shop = running(deployment('cart', { namespace: 'shop' }), ['b', 'b']);
  const lab = await Lab.of([
    node('a', { pods: 10 }),
    node('b'),
    web(['b', ...allOn('a', 9)]),
    budget('web', { maxUnavailable: 0 }),
    shop,
  ]);
  const severities = (request) => lab.ask('findings', request).findings.map(({ severity }) => severity);
  expect(severities({})).toEqual(['ERROR', 'WARNING', 'INFO']);
  expect(severities({ severity: 'WARNING' })).toEqual(['ERROR', 'WARNING']);
  expect(severities({ namespace: 'shop' })).toEqual(['WARNING']);
});

test('it says where it stops trying fixes', async () => {
  const lab = await Lab.of(Array.from({ length: 26 }, (_, i) => tkeNode(`n${i}`)));
  const { findings, warnings } = lab.ask('findings', {});
  expect(findings.filter(({ fix }) => fix === null)).toHaveLength(1);
  expect(warnings).toMatchObject([{ code: 'FIXES_NOT_TRIED', subject: 'MAX_PODS_ABOVE_POD_IPS' }]);
});

test('screening rollouts finds the stalls that simulating all of them finds', async () => {
  const machine = fc.record({
    cpu: fc.constantFrom('1', '2', '4'),
    zone: fc.constantFrom('x', 'y'),
    isCordoned: fc.constantFrom(false, false, false, true),
  });
  const strategy = fc.constantFrom(
    {},
    { strategy: { type: 'Recreate' } },
    { strategy: { rollingUpdate: { maxSurge: 0, maxUnavailable: 1 } } },
  );
  const workload = fc.record({
    isStateful: fc.constantFrom(false, false, true),
    on: fc.array(fc.nat(), { minLength: 1, maxLength: 5 }),
    cpu: fc.constantFrom('100m', '1'),
    rule: fc.constantFrom(
      () => ({}),
      apart,
      spread,
      (app) => apart(app, ZONE),
    ),
    strategy,
  });
  await fc.assert(
    fc.asyncProperty(
      fc.array(machine, { minLength: 1, maxLength: 5 }),
      fc.array(workload, { minLength: 1, maxLength: 3 }),
      async (machines, workloads) => {
        const lab = await Lab.of([
          machines.map(({ cpu, zone, isCordoned }, i) =>
            node(`n${i}`, { cpu, zone, spec: { unschedulable: isCordoned } }),
          ),
          ...workloads.map(({ isStateful, on, cpu, rule, strategy: own }, i) => {
            const options = { cpu, spec: rule(`w${i}`) };
            const object = isStateful
              ? statefulSet(`w${i}`, options)
              : deployment(`w${i}`, { ...options, workload: own });
            return running(
              object,
              on.map((n) => `n${n % machines.length}`),
            );
          }),
        ]);
        expect(lab.ask('findings', {}).findings).toEqual(lab.ask('findings', {}, { plain: true }).findings);
      },
    ),
    { seed: 5, numRuns: 150 },
  );
});
