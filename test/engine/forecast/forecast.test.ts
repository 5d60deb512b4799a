import { expect, test } from '@jest/globals';
import { forecastRequest } from '../../../src/engine/contract/forecast.js';
import { forecastOf, type History } from '../../../src/engine/forecast/index.js';
import { dateOf, dayOf } from '../../../src/engine/forecast/series.js';
import { Lab, TAKEN_AT } from '../../support/engine.js';
import { karpenterLab, managed, nodePool } from '../../support/karpenter.js';
import { daemonSet, node, pod, running } from '../../support/objects.js';
import { routedNode } from '../../support/tke.js';

const TODAY = dayOf(Date.parse(TAKEN_AT));
const NAMES = ['a', 'b', 'c', 'd'];

/** Eight weeks, from a function of how many days ago it was. */
const past = (figures: (ago: number) => [number, number]) =>
  Array.from({ length: 56 }, (_, i) => [TODAY - 55 + i, ...figures(55 - i)] as const);

const rowsOf = ({ cluster, host }: Lab, history: Partial<History>, request = {}) =>
  forecastOf(cluster, { nodes: [], requests: [], watches: [], ...history }, forecastRequest.parse(request), host).rows;

/** Four nodes of 4 cores. A DaemonSet takes one core of each, and another pod 2 in all. */
const poolLab = (pool: object = {}, settings: object = {}) =>
  Lab.of(
    [
      NAMES.map((name) => node(name, { labels: { pool: 'main' } })),
      running(daemonSet('agent', { cpu: '1' }), NAMES),
      pod('p', { on: 'a', cpu: '2' }),
    ],
    { settings: { nodePools: [{ name: 'main', selector: 'pool=main', ...pool }], ...settings } },
  );
const cpuOf = (lab: Lab, days: ReturnType<typeof past>, request = {}) =>
  rowsOf(lab, { requests: [{ scope: 'POOL', name: 'main', resource: 'cpu', days }] }, request).filter(
    ({ scope, resource }) => scope !== 'CLUSTER' && resource === 'cpu',
  );

test.each([
  ['grown', (ago: number) => 4 - Math.floor(ago / 15), 3],
  ['shrunk', (ago: number) => 4 + Math.floor(ago / 5), -11],
])(
  'a pool that has %s shows no growth in demand, though its DaemonSet pods came or went',
  async (_, size, resizedBy) => {
    const days = past((ago) => [2 + size(ago), size(ago)]);
    expect(cpuOf(await poolLab(), days)).toMatchObject([
      { status: 'LASTS', growthPerDay: 0, resizedBy, nodesToOrder: 0 },
    ]);
  },
);

const growing = past((ago) => [6 - 0.03 * ago, 4]);

test("a pool runs out at its size and then at its maximum, and a new node's DaemonSet pod takes its share", async () => {
  const lab = await poolLab({ maxNodes: 6, provisionSeconds: 14 * 86_400 });
  expect(cpuOf(lab, growing, { horizonDays: 700 })).toMatchObject([
    // 27 cores are wanted by then: 11 more, at 3 a node.
    { scope: 'POOL', limit: 16, expectedDate: dateOf(TODAY + 334), orderByDate: dateOf(TODAY + 320), nodesToOrder: 4 },
    { scope: 'POOL_MAXIMUM', limit: 22, expectedDate: dateOf(TODAY + 534), nodesToOrder: null },
  ]);
  expect(cpuOf(lab, growing, { fullAt: 0.5 })[0]).toMatchObject({ limit: 8, expectedDate: dateOf(TODAY + 67) });
});

test("an autoscaler's own bounds are the pool's maximum", async () => {
  const lab = await karpenterLab([
    nodePool('main', { spec: { limits: { cpu: '20' } } }),
    managed('a', 4, { labels: { 'karpenter.sh/nodepool': 'main' } }),
  ]);
  const [present, maximum] = cpuOf(lab, []);
  expect(maximum).toMatchObject({ scope: 'POOL_MAXIMUM', limit: 5 * present.limit });

  const autoscaler = { kind: 'CLUSTER_AUTOSCALER', flags: ['--nodes=1:5:main'] };
  expect(cpuOf(await poolLab({}, { autoscaler }), [])[1]).toMatchObject({ scope: 'POOL_MAXIMUM', limit: 19 });
});

test('the address ranges run out as nodes come', async () => {
  const lab = await Lab.of([NAMES.map((name) => routedNode(name, 61))], {
    settings: { network: { containerCidrs: ['172.16.0.0/22'] } },
  });
  const left = lab.ask('podLimits', {}).additionalNodes ?? NaN;
  const nodes = past((ago) => [4 - Math.floor(ago / 14), 0]).map(([day, count]) => [day, count] as const);
  const row = rowsOf(lab, { nodes }, { horizonDays: 730 }).find(({ scope }) => scope === 'ADDRESS_RANGE');
  expect(row).toMatchObject({ used: 4, limit: 4 + left, status: 'RUNS_OUT', resizedBy: 3 });
  expect(Math.abs(dayOf(Date.parse(row?.expectedDate ?? '')) - TODAY - 14 * left)).toBeLessThan(14);
});

test.each([
  ['stays', () => 4, 0],
  ['gets a node every three weeks', (ago: number) => 4 - Math.floor(ago / 21), 20],
  ['loses two', (ago: number) => (ago > 25 ? 6 : 4), 20],
  ['has an autoscaler whose nodes the headroom counts already', (ago: number) => 4 - Math.floor(ago / 15), 0],
])('a watch that loses a replica a day runs out on the same day where the cluster %s', async (_, size, perNode) => {
  const days = past((ago) => [30 + ago + perNode * (size(ago) - 4), size(ago)]);
  const watch = {
    name: 'w',
    workload: 'shop/Deployment/web',
    currentReplicas: 5,
    additionalReplicas: 30,
    nodes: 4,
    days,
  };
  const row = rowsOf(await poolLab(), { watches: [watch] }).at(-1);
  expect(row).toMatchObject({ scope: 'WATCH', used: 5, limit: 35, growthPerDay: 1, expectedDate: dateOf(TODAY + 30) });
});
