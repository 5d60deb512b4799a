import { describe, expect, test } from '@jest/globals';
import fc from 'fast-check';
import { withFix } from '../../../src/engine/contract/common.js';
import { Lab, manifestOf } from '../../support/engine.js';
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
  ZONE,
} from '../../support/objects.js';
import { allOn, POOL, tkeNode } from '../../support/tke.js';

const GROUP = 'cloud.google.com/gke-nodepool';
const inPool = (name, pool, options = {}) => node(name, { ...options, labels: { [GROUP]: pool, ...options.labels } });
const twoPools = [inPool('s1', 'small', { cpu: '2' }), inPool('l1', 'large', { cpu: '8' })];
const scaleUp = (lab, objects, request = {}) =>
  lab.ask('scaleUp', { manifest: manifestOf(...[objects].flat()), ...request });
const summary = ({ options }) => options.map(({ description }) => description);

describe('for a manifest', () => {
  const web = deployment('web', { cpu: '1', replicas: 26 });

  test('puts the fewest nodes first, and each option makes the fit succeed', async () => {
    const lab = await Lab.of(twoPools);
    const answer = scaleUp(lab, web);
    expect(summary(answer)).toEqual(['Add 2 nodes to the pool large', 'Add 8 nodes to the pool small']);
    for (const { changes } of answer.options) expect(lab.fit(web, { changes }).fits).toBe(true);
  });

  test('puts the cheapest first where prices are known', async () => {
    const nodePools = [
      { name: 'small', hourlyPrice: 0.1, provisionSeconds: 90 },
      { name: 'large', hourlyPrice: 0.5 },
    ];
    expect(scaleUp(await Lab.of(twoPools, { settings: { nodePools } }), web).options).toMatchObject([
      { pool: 'small', nodes: 8, hourlyPrice: 0.8, provisionSeconds: 90 },
      { pool: 'large', nodes: 2, hourlyPrice: 1, provisionSeconds: null },
    ]);
  });

  test('adds nothing where it fits already', async () => {
    const answer = scaleUp(await Lab.of(twoPools), web, { replicas: 10 });
    expect(answer).toMatchObject({ needed: false, options: [{ nodes: 0, changes: [] }] });
  });

  test("counts the new nodes' DaemonSet pods", async () => {
    const lab = await Lab.of([inPool('a', 'main'), running(daemonSet('agent', { cpu: '2' }), ['a'])]);
    expect(scaleUp(lab, web, { replicas: 10 }).options[0].nodes).toBe(4);
  });

  test("counts an instance type's reservations and pod IPs", async () => {
    const lab = await Lab.of([tkeNode('a', { spec: { unschedulable: true }, labels: { [POOL]: 'np-1' } })]);
    const nodesFor = (object, instanceType) =>
      scaleUp(lab, object, { candidates: [{ instanceType }] }).options[0].nodes;
    expect(nodesFor(deployment('web', { cpu: '1', replicas: 12 }), 'S5.LARGE8')).toBe(4);
    expect(nodesFor(deployment('web', { cpu: '10m', replicas: 12 }), 'S5.SMALL2')).toBe(3);
  });

  test('spreads over zones, or keeps to the one that the pods need', async () => {
    for (const member of [(name, zone) => inPool(name, 'main', { zone }), (name, zone) => node(name, { zone })]) {
      const lab = await Lab.of([member('a', 'x'), member('b', 'y'), member('c', 'z')]);
      const everywhere = deployment('web', { cpu: '4', replicas: 9, spec: spread('web') });
      const inOneZone = deployment('web', { cpu: '4', replicas: 3, spec: { nodeSelector: { [ZONE]: 'z' } } });
      expect(scaleUp(lab, everywhere).options[0].nodes).toBe(6);
      expect(summary(scaleUp(lab, inOneZone))).toEqual([expect.stringMatching(/^Add 2 nodes .* in the zone z$/)]);
    }
  });

  test('mixes pools where no one is enough', async () => {
    const lab = await Lab.of(twoPools);
    const on = (pool, replicas) => deployment(pool, { cpu: '2', replicas, spec: { nodeSelector: { [GROUP]: pool } } });
    const objects = [on('small', 3), on('large', 9)];
    const answer = scaleUp(lab, objects);
    expect(summary(answer)).toEqual(['Add 2 nodes to the pool large and 2 nodes to the pool small']);
    expect(lab.fit(objects, { changes: answer.options[0].changes }).fits).toBe(true);
  });

  test('makes room for the surge of a rollout', async () => {
    const options = { spec: apart('web'), replicas: 2 };
    const lab = await Lab.of([node('a'), node('b'), running(deployment('web', options), ['a', 'b'])]);
    expect(summary(scaleUp(lab, deployment('web', { ...options, image: 'app:2' })))).toEqual(['Add 1 node like a']);
  });

  test.each([
    ['a label that no node has', { spec: { nodeSelector: { gpu: 'true' } } }, [], "didn't match Pod's node affinity"],
    ['a pod that is too large', { cpu: '9' }, [], 'Insufficient cpu'],
    ['a quota', { cpu: '1', replicas: 3 }, [quota('team', { pods: '2' })], 'exceeded quota'],
  ])('says that no number of nodes helps with %s', async (_, options, more, cause) => {
    const answer = scaleUp(await Lab.of([twoPools, more]), deployment('web', options));
    expect(answer).toMatchObject({ needed: true, options: [], rejected: [{ pool: 'large' }, { pool: 'small' }] });
    expect(answer.message).toMatch(/^No number of new nodes would help/);
    expect(answer.message).toContain(cause);
  });

  test("keeps to a pool's maxNodes", async () => {
    const lab = await Lab.of(twoPools, { settings: { nodePools: [{ name: 'small', maxNodes: 4 }] } });
    const answer = scaleUp(lab, web, { candidates: [{ pool: 'small' }] });
    expect(answer.options).toEqual([]);
    expect(answer.rejected[0].message).toContain("reaches the pool's maxNodes of 4");
  });

  test('finds the count that trying every number finds', async () => {
    const rules = fc.constantFrom({}, apart('web'), spread('web'));
    const lab = await Lab.of([
      inPool('a', 'main', { zone: 'x', pods: 9 }),
      inPool('b', 'main', { zone: 'y', pods: 9 }),
    ]);
    fc.assert(
      fc.property(
        fc.integer({ min: 1, max: 40 }),
        fc.constantFrom('100m', '900m', '3'),
        rules,
        (replicas, cpu, spec) => {
          const object = deployment('web', { replicas, cpu, spec });
          let count = 0;
          const changes = () => (count === 0 ? [] : [{ addNodes: { pool: 'main', count } }]);
          while (!lab.fit(object, { changes: changes(), verdicts: false }).fits) count++;
          expect(scaleUp(lab, object).options[0].nodes).toBe(count);
        },
      ),
      { seed: 5, numRuns: 30 },
    );
  });
});

test('makes room for the Pending pods, but for those that no node could help', async () => {
  const gated = pod('gated', { spec: { schedulingGates: [{ name: 'review' }] } });
  const agent = running(daemonSet('agent', { cpu: '1' }), ['a']);
  const lab = await Lab.of([node('a'), agent, running(deployment('web', { cpu: '2' }), ['a', null, null]), gated]);
  const answer = lab.ask('scaleUp', {});
  expect(summary(answer)).toEqual(['Add 2 nodes like a']);
  expect(answer.warnings).toContainEqual(expect.objectContaining({ code: 'PENDING_POD_LEFT_OUT' }));
});

describe('for a drain', () => {
  const full = [
    inPool('a', 'main'),
    inPool('b', 'main'),
    running(deployment('web', { cpu: '2' }), ['a', 'a', 'b', 'b']),
  ];

  test('gives the evicted pods a place', async () => {
    const lab = await Lab.of([...full, budget('web', { maxUnavailable: 1 })]);
    const { options } = lab.ask('scaleUp', { drain: { selector: `${GROUP}=main` } });
    expect(options).toMatchObject([{ nodes: 2 }]);
    expect(lab.drain(['a', 'b'], { changes: options[0].changes })).toMatchObject({
      outcome: 'COMPLETED',
      recovered: true,
    });
  });

  test('names a budget that no node can open', async () => {
    const lab = await Lab.of([...full, budget('web', { maxUnavailable: 0 })]);
    expect(lab.ask('scaleUp', { drain: { nodes: ['a'] } }).message).toContain('allows no disruption');
  });
});

test.each([
  [{ candidates: [{ pool: 'small' }, { pool: 'huge' }] }, 'candidates[1].pool: There is no pool "huge"'],
  [{ candidates: [{}] }, 'candidates[0]: Give like, pool or instanceType'],
  [{ drain: { nodes: ['absent'] } }, 'drain.nodes[0]: The snapshot has no node'],
  [{ drain: { nodes: ['s1'] }, manifest: '' }, 'not both'],
  [{ replicas: 3 }, 'replicas: Needs a manifest'],
])('%j is refused', async (request, message) => {
  const lab = await Lab.of(twoPools);
  expect(() => lab.ask('scaleUp', request)).toThrow(message);
});

describe('on an autoscaled cluster', () => {
  const web = deployment('web', { cpu: '2', replicas: 5 });
  const main = inPool('a', 'main');
  const autoscaler = running(deployment('cluster-autoscaler', { namespace: 'kube-system' }), ['a']);
  const bounded = (maxNodes) => ({ settings: { nodePools: [{ name: 'main', maxNodes, provisionSeconds: 180 }] } });
  const scaling = ({ hints }) => hints.filter(({ code }) => /SCALE/.test(code));

  test.each([
    [[main, autoscaler], 'cluster-autoscaler'],
    [[node('a', { labels: { 'karpenter.sh/nodepool': 'default' } })], 'Karpenter'],
  ])('a failed fit says that nodes may come', async (objects, name) => {
    expect(scaling((await Lab.of(objects)).fit(web))).toMatchObject([
      { code: 'AUTOSCALER_MAY_ADD_NODES', message: expect.stringContaining(name) },
    ]);
  });

  test('with known bounds, it says how many and how long', async () => {
    const lab = await Lab.of([main, autoscaler], bounded(3));
    const [hint] = scaling(lab.fit(web));
    expect(hint.message).toBe(
      'It fits after cluster-autoscaler adds 2 nodes to the pool main, which takes about 180 s.',
    );
    expect(lab.fit(web, withFix({}, hint.fix)).fits).toBe(true);
    expect(scaling((await Lab.of([main, autoscaler], bounded(2))).fit(web))).toMatchObject([
      { code: 'SCALE_UP_WOULD_NOT_HELP' },
    ]);
  });

  test('so do an explanation and a blocked drain', async () => {
    const waiting = await Lab.of([main, running(web, ['a', 'a', null, null, null])], bounded(9));
    expect(scaling(waiting.ask('explain', {}).workloads[0])[0].message).toContain('adds 2 nodes');

    const lab = await Lab.of(
      [main, running(deployment('web'), allOn('a', 2)), budget('web', { minAvailable: 1 })],
      bounded(9),
    );
    const request = { selector: `${GROUP}=main` };
    const [{ fix }] = scaling(lab.ask('drain', request));
    expect(lab.ask('drain', withFix(request, fix))).toMatchObject({ outcome: 'COMPLETED', recovered: true });
  });

  test('nothing is said without an autoscaler, or without a Pending pod for it to see', async () => {
    expect(scaling((await Lab.of([main])).fit(web))).toEqual([]);
    expect(scaling((await Lab.of([main, autoscaler, quota('team', { pods: '1' })])).fit(web))).toEqual([]);
  });
});
