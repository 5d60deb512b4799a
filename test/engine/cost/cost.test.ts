import { describe, expect, test } from '@jest/globals';
import fc from 'fast-check';
import type { CostAnswer } from '../../../src/engine/contract/cost.js';
import { catalogueOf } from '../../../src/engine/index.js';
import { arbitraryCluster, seeded } from '../../support/arbitrary.js';
import { allocatedClaim, gpuClass, gpus, slice, usesClaim } from '../../support/devices.js';
import { Lab, warningCodes } from '../../support/engine.js';
import { karpenterLab, nodePool, TYPE } from '../../support/karpenter.js';
import { deployment, HOST, node, type NodeOptions, pod, type Raw, running } from '../../support/objects.js';

const GPU = 'nvidia.com/gpu';
const typed = (name: string, options: NodeOptions = {}) =>
  node(name, { ...options, labels: { [TYPE]: 'std', ...options.labels } });
const priced = (hourlyPrice: number, ...objects: (Raw | Raw[])[]) =>
  Lab.of(objects, {
    settings: { pricing: { currency: 'EUR' }, instanceTypes: [{ name: 'std', vcpu: 4, memory: 2 ** 34, hourlyPrice }] },
  });
const summary = ({ rows }: CostAnswer) => rows.map(({ group, part, hourlyCost }) => [group, part, hourlyCost]);
const half = { cpu: '2', memory: '8Gi' };
const withGpus = (count: number, resource = GPU) => ({
  containers: [{ name: 'app', image: 'app:1', resources: { requests: { [resource]: String(count) } } }],
});

describe("a node's price", () => {
  test('is split in the ratio of the base prices', async () => {
    // 4 × 0.031611 + 16 × 0.004237 + 2 × 0.95 = 2.094236, and the node costs twice that.
    const lab = await priced(4.188472, typed('a', { resources: { [GPU]: '2' } }), [
      pod('cores', { on: 'a', cpu: '1', memory: '1Gi' }),
      pod('trains', { on: 'a', spec: withGpus(1) }),
    ]);
    expect(lab.ask('cost', { groupBy: 'workload' }).rows).toMatchObject([
      { group: 'default/Pod/cores', cpuHourlyCost: 0.063222, memoryHourlyCost: 0.008474, gpuHourlyCost: 0 },
      { group: 'default/Pod/trains', hourlyCost: 1.9, gpuHourlyCost: 1.9, monthlyCost: 1387, currency: 'EUR' },
      { group: null, part: 'IDLE', cpuHourlyCost: 0.189666, gpuHourlyCost: 1.9 },
    ]);
  });

  test.each([
    ['time slices', { [GPU]: '8' }, withGpus(2), 0.25],
    [
      'MIG profiles',
      { 'nvidia.com/mig-3g.20gb': '1', 'nvidia.com/mig-1g.5gb': '4' },
      withGpus(1, 'nvidia.com/mig-3g.20gb'),
      3 / 7,
    ],
  ])('counts one GPU behind %s', async (_, resources, spec, share) => {
    const host = typed('a', { resources, labels: { 'nvidia.com/gpu.count': '1' } });
    const [row] = (await priced(1.144236, host, pod('trains', { on: 'a', spec }))).ask('cost', {}).rows;
    expect(row.gpuHourlyCost).toBeCloseTo(0.95 * share, 8);
  });

  test('counts the GPUs of resource claims, and shares one among its pods', async () => {
    const pods = ['x', 'y'].map((name) => pod(name, { on: 'a', spec: usesClaim('both') }));
    const devices = [gpuClass(), slice('a', gpus(2)), allocatedClaim('both', 'a', 'a100-0', ['x', 'y'])];
    const { rows } = (await priced(2.094236, typed('a'), pods, devices)).ask('cost', { groupBy: 'workload' });
    expect(rows.map(({ gpuHourlyCost }) => gpuHourlyCost)).toEqual([0.475, 0.475, 0.95]);
  });

  test('is shared, and not exceeded, on an overfull node', async () => {
    const lab = await priced(1, typed('a'), running(deployment('web', half), ['a', 'a', 'a', null]));
    expect(summary(lab.ask('cost', { groupBy: 'node' }))).toEqual([
      ['a', 'REQUESTED', 1],
      ['a', 'IDLE', 0],
    ]);
  });

  test('is by capacity, so that what the kubelet reserves is idle', async () => {
    const host = typed('a', { ...half, status: { capacity: { cpu: '4', memory: '16Gi' } } });
    const answer = (await priced(1, host, pod('p', { on: 'a', ...half }))).ask('cost', {});
    expect(answer).toMatchObject({ hourlyCost: 1, monthlyCost: 730, idleHourlyCost: 0.5 });
  });
});

describe('labels', () => {
  const lab = priced(1, typed('a', { labels: { tier: 'gold' } }), typed('b'), [
    { apiVersion: 'v1', kind: 'Namespace', metadata: { name: 'shop', labels: { team: 'sales' } } },
    pod('own', { on: 'a', ...half, namespace: 'shop', labels: { team: 'search', tier: 'web' } }),
    pod('inherits', { on: 'a', ...half, namespace: 'shop' }),
    pod('none', { on: 'b', ...half }),
  ] as Raw[]);

  test.each([
    ['team', ['sales', 'search', null]],
    ['tier', ['gold', null]],
    ['node-label:tier', ['gold', null]],
    ['pod-label:tier', ['web', null]],
    ['constructor', [null]],
  ])('%s gives the groups %j', async (groupBy, groups) => {
    const { rows } = (await lab).ask('cost', { groupBy });
    expect(rows.filter(({ part }) => part === 'REQUESTED').map(({ group }) => group)).toEqual(groups);
  });

  test('a slip gets a warning that names what was meant', async () => {
    const { warnings } = (await lab).ask('cost', { groupBy: 'namespaces' });
    expect(warnings.find(({ code }) => code === 'LABEL_UNKNOWN')?.message).toContain('Did you mean namespace?');
  });
});

test('an unpriced node is listed, and makes unknown only the sums that it is part of', async () => {
  const lab = await priced(1, typed('a'), typed('b', { labels: { [TYPE]: 'rare' } }), [
    node('virtual', { labels: { type: 'virtual-kubelet' } }),
    pod('p', { on: 'a', ...half, namespace: 'known' }),
    pod('q', { on: 'b', ...half, namespace: 'unknown' }),
  ]);
  const answer = lab.ask('cost', { groupBy: 'namespace' });
  expect(answer).toMatchObject({
    ...{ hourlyCost: null, monthlyCost: null, idleHourlyCost: null, knownHourlyCost: 1 },
    unpricedNodes: [{ name: 'b', reason: expect.stringContaining('on-demand price of rare') }],
    priceSources: [{ kind: 'SETTINGS', currency: 'EUR' }],
  });
  expect(summary(answer)).toEqual([
    ['known', 'REQUESTED', 0.5],
    ['unknown', 'REQUESTED', null],
    [null, 'IDLE', null],
  ]);
  expect(warningCodes(answer)).toContain('PRICE_UNKNOWN');
  expect(lab.ask('cost', { selector: `${HOST}=a` }).hourlyCost).toBe(1);
});

test('list prices in another currency fill no gap, and a negative price is refused', async () => {
  const onAws = { spec: { providerID: 'aws:///us-east-1a/i-1' } };
  const nodes = [
    typed('a', onAws),
    node('b', { ...onAws, labels: { [TYPE]: 'm5.large', 'eks.amazonaws.com/nodegroup': 'b' } }),
  ];
  expect((await Lab.of(nodes)).ask('cost', {})).toMatchObject({ knownHourlyCost: 0.096, currency: 'USD' });
  expect((await priced(1, nodes)).ask('cost', {})).toMatchObject({ knownHourlyCost: 1, currency: 'EUR' });
  await expect(priced(-1, nodes)).rejects.toThrow(/hourlyPrice/);
});

test('however they are grouped, the parts add up to the whole', async () => {
  const price = fc.option(
    fc.integer({ min: 0, max: 9000 }).map((it) => it / 1000),
    { freq: 12 },
  );
  const prices = fc.array(price, { minLength: 8, maxLength: 8 });
  const property = fc.asyncProperty(arbitraryCluster(8), prices, async ({ nodes, objects }, drawn) => {
    const nodePools = nodes.map((name, i) => ({
      name,
      selector: `${HOST}=${name}`,
      hourlyPrice: drawn[i] ?? undefined,
    }));
    const lab = await Lab.of(objects, { settings: { nodePools } });
    const whole = nodePools.reduce((sum, { hourlyPrice = 0 }) => sum + hourlyPrice, 0);
    const isKnown = nodePools.every(({ hourlyPrice }) => hourlyPrice !== undefined);
    for (const groupBy of ['cluster', 'pool', 'zone', 'node', 'namespace', 'workload', 'app', HOST]) {
      const { rows, hourlyCost, idleHourlyCost } = lab.ask('cost', { groupBy });
      const sum = (field: 'knownHourlyCost' | 'monthlyCost', some = rows) =>
        some.reduce((total, row) => total + (row[field] ?? 0), 0);
      expect(sum('knownHourlyCost')).toBeCloseTo(whole, 7);
      expect(rows.every((row) => row.knownHourlyCost >= 0)).toBe(true);
      expect([hourlyCost !== null, rows.every((row) => row.hourlyCost !== null)]).toEqual([isKnown, isKnown]);
      if (!isKnown) continue;
      expect(sum('monthlyCost')).toBeCloseTo(730 * whole, 4);
      expect(
        sum(
          'knownHourlyCost',
          rows.filter(({ part }) => part === 'IDLE'),
        ),
      ).toBeCloseTo(idleHourlyCost ?? NaN, 7);
    }
  });
  await fc.assert(property, seeded(30));
});

describe('the bill', () => {
  test('of a fit on the present nodes is nothing, and reads no catalogue', async () => {
    const lab = await Lab.of([node('a', { labels: { 'cloud.google.com/gke-nodepool': 'main' } })]);
    expect(lab.fit(deployment('web', { cpu: '1' })).bill).toMatchObject({
      hourlyCost: 0,
      monthlyCost: 0,
      nodesAdded: 0,
    });
    expect(lab.cluster.derived.has(catalogueOf)).toBe(false);
    expect(lab.ask('capacity', {}).bill).toBeNull();
  });

  test("counts each of the autoscaler's nodes once, whether it came for a change or for the fit", async () => {
    const lab = await karpenterLab([nodePool('main'), running(deployment('old', { cpu: '1' }), [])]);
    const changes = [{ scale: { workload: { name: 'old' }, replicas: 1 } }];
    const { bill, nodesAdded } = lab.fit(deployment('web', { cpu: '3', replicas: 1 }), { changes });
    expect(nodesAdded.map(({ hourlyPrice }) => hourlyPrice)).toEqual([0.12, 0.21]);
    expect(bill).toMatchObject({
      hourlyCost: 0.33,
      monthlyCost: 240.9,
      nodesAdded: 2,
      priceSources: [{ kind: 'SETTINGS' }],
    });
  });

  test('of changes is the difference that `cost` shows', async () => {
    const lab = await priced(0.5, typed('a'), typed('b'), typed('c'));
    const changes = [{ addNodes: { like: 'a' } }, { removeNode: { selector: `${HOST} in (b,c)` } }];
    expect(lab.ask('cost', { changes })).toMatchObject({
      hourlyCost: 1,
      bill: { hourlyCost: -0.5, currency: 'EUR', nodesAdded: 1, nodesRemoved: 2 },
    });
  });

  test('is unknown where an unpriced node goes, or a pod lands on a serverless one', async () => {
    const lab = await priced(1, node('a', { cpu: '1' }), node('virtual', { labels: { type: 'virtual-kubelet' } }));
    const removal = lab.ask('findings', { changes: [{ removeNode: { node: 'a' } }] });
    expect(removal.bill).toMatchObject({ hourlyCost: null, unpricedNodes: ['a'] });
    const fit = lab.fit(deployment('web', { cpu: '2', replicas: 1 }));
    expect(fit.bill).toMatchObject({ hourlyCost: null, unpricedNodes: ['virtual'] });
  });
});
