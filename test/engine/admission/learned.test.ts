import { describe, expect, test } from '@jest/globals';
import { Lab, warningCodes } from '../../support/engine.js';
import { apart, daemonSet, deployment, node, priorityClass, type Raw, running, spread } from '../../support/objects.js';
import { container, limitRange, namespace } from './support.js';

const GPU = 'example.com/gpu';
const LEARNED = 'ADMISSION_LEARNED';
const CONFLICT = 'ADMISSION_EVIDENCE_CONFLICTS';
const PINNED = { nodeSelector: { pool: 'tenant' } };
const TUNED = { annotations: { vpaUpdates: 'container 0: cpu request' } };
const nodes = [
  node('a', { cpu: '8', zone: 'x' }),
  node('b', { zone: 'y', labels: { pool: 'tenant' }, resources: { [GPU]: '4' } }),
];
const asking = (requests: Record<string, string>) => ({ containers: [container(requests)] });
const withGpu = { spec: { containers: [container({}, { [GPU]: '1' })] } };
const createdOn = (day: number) => ({ creationTimestamp: `2025-01-0${day}T00:00:00Z` });

const pinned = (name: string, options = {}, metadata = {}) =>
  running(deployment(name, options), ['b'], { spec: PINNED, metadata });
const plain = (name: string, options = {}, metadata = {}) => running(deployment(name, options), ['b'], { metadata });

describe('a node selector that admission adds', () => {
  const gold = { labels: { class: 'gold' } };
  const [shop, fresh] = [{ namespace: 'shop' }, { namespace: 'fresh' }];
  const labelled = (labels: Record<string, string>) => [
    namespace('shop', { tier: 'tenant', owner: 'ann' }),
    namespace('fresh', labels),
    pinned('db', shop),
  ];

  test.each<[string, (Raw | Raw[])[], object, boolean, string[]]>([
    ['an update', [pinned('web'), plain('db'), plain('api')], {}, true, [LEARNED]],
    ['an update of a workload that was spared', [plain('web'), pinned('db')], {}, false, []],
    [
      'one that is older than the rule',
      [plain('web', {}, createdOn(1)), pinned('db', {}, createdOn(2))],
      {},
      false,
      [CONFLICT],
    ],
    ['a neighbour', [pinned('db')], {}, true, [LEARNED]],
    ['a neighbour of a majority', [pinned('db'), pinned('api'), plain('cache')], {}, true, [CONFLICT, LEARNED]],
    ['a neighbour of a minority', [pinned('db'), plain('api'), plain('cache')], {}, false, [CONFLICT]],
    ['a neighbour of one exception', [pinned('db'), plain('api'), plain('cache'), plain('queue')], {}, false, []],
    ['a neighbour with the label', [pinned('db', gold), pinned('api', gold), plain('cache')], gold, true, [LEARNED]],
    ['a neighbour without it', [pinned('db', gold), pinned('api', gold), plain('cache')], {}, false, []],
    ['another namespace', [pinned('db', shop)], {}, false, []],
    ['a namespace with the same label', labelled({ tier: 'tenant' }), fresh, true, [LEARNED]],
    ['a namespace that shares another label', labelled({ owner: 'ann' }), fresh, false, []],
    ['any namespace, where all show it', [pinned('db', shop), pinned('api', fresh)], {}, true, [LEARNED]],
    ['a pod with the resource', [pinned('db', { ...shop, ...withGpu }), plain('api', shop)], withGpu, true, [LEARNED]],
    ['a neighbour without the resource', [pinned('db', withGpu), plain('api')], {}, false, []],
    ['an update that drops the resource', [pinned('web', withGpu), plain('api')], {}, false, []],
  ])('reaches %s or not', async (_, objects, options, isPinned, warnings) => {
    const lab = await Lab.of([nodes, namespace('default'), ...objects]);

    const answer = lab.fit(deployment('web', { image: 'app:2', ...options }));

    expect([!answer.nodes[0]?.feasible, warningCodes(answer)]).toEqual([isPinned, warnings]);
  });

  test('is named in the answer, with the pods that show it', async () => {
    const { warnings } = (await Lab.of([nodes, pinned('db')])).fit(deployment('web'));

    expect(warnings.find(({ code }) => code === LEARNED)?.message).toBe(
      'Admission gave pods in its namespace (default/db-0) the node selector pool=tenant. Its new pods get the same.',
    );
  });

  test('is seen by every question', async () => {
    const lab = await Lab.of([nodes, pinned('web', { cpu: '1' })]);
    const workload = { name: 'web' };

    expect(lab.drain('b').recovered).toBe(false);
    expect(lab.ask('headroom', { workload }).workloads[0]?.additionalReplicas).toBe(3);
    expect(lab.ask('explain', { changes: [{ scale: { workload, replicas: 5 } }] }).fits).toBe(false);
    expect(JSON.stringify(lab.ask('resilience', {}))).toContain("didn't match Pod's node affinity/selector");
  });
});

const inPool = { key: 'pool', operator: 'In', values: ['tenant'] };
const requiring = (...terms: object[][]) => ({
  affinity: {
    nodeAffinity: {
      requiredDuringSchedulingIgnoredDuringExecution: {
        nodeSelectorTerms: terms.map((matchExpressions) => ({ matchExpressions })),
      },
    },
  },
});
const heavy = {
  apiVersion: 'node.k8s.io/v1',
  kind: 'RuntimeClass',
  metadata: { name: 'heavy' },
  handler: 'heavy',
  overhead: { podFixed: { cpu: '2' } },
};

test.each([
  ['node affinity', requiring([inPool]), {}, 4],
  [
    'node affinity, into each term',
    requiring([inPool]),
    requiring([{ key: 'pool', operator: 'DoesNotExist' }], [{ key: 'pool', operator: 'Exists' }]),
    4,
  ],
  ["anti-affinity, with the new workload's own label", apart('db'), {}, 2],
  ['a spread, likewise', spread('db'), {}, 9],
  ['a runtime class', { runtimeClassName: 'heavy', overhead: { cpu: '2' } }, {}, 2],
  ['a priority class', { priorityClassName: 'high', priority: 9 }, {}, 12],
])('a neighbour is given %s', async (name, live, spec, placed) => {
  const low = name === 'a priority class' ? running(deployment('low', { namespace: 'shop', cpu: '4' }), ['a']) : [];
  const lab = await Lab.of([
    nodes,
    heavy,
    priorityClass('high', 9),
    low,
    running(deployment('db'), ['b'], { spec: live }),
  ]);

  expect(lab.fit(deployment('web', { replicas: 12, cpu: '1', spec })).placed).toBe(placed);
});

test('a scheduler that admission names makes the answer unknown', async () => {
  const lab = await Lab.of([nodes, running(deployment('db'), ['b'], { spec: { schedulerName: 'volcano' } })]);

  expect(lab.fit(deployment('web')).verdict).toBe('UNKNOWN');
});

test('the toleration of one extended resource shows that of another, in any namespace', async () => {
  const tolerations = [{ key: GPU, operator: 'Exists', effect: 'NoSchedule' }];
  const fpga = node('c', {
    resources: { 'example.com/fpga': '1' },
    spec: { taints: [{ key: 'example.com/fpga', effect: 'NoSchedule' }] },
  });
  const lab = await Lab.of([
    nodes,
    fpga,
    running(deployment('db', { namespace: 'ml', ...withGpu }), ['b'], { spec: { tolerations } }),
  ]);

  expect(lab.fit(deployment('web', { spec: { containers: [container({}, { 'example.com/fpga': '1' })] } })).fits).toBe(
    true,
  );
});

describe('requests that differ from the template', () => {
  const live = (metadata: object, template = { cpu: '1' } as object) =>
    running(deployment('web', template), ['b'], { spec: asking({ cpu: '3' }), metadata });

  test.each<[string, (Raw | Raw[])[], string, string | undefined, number]>([
    ['hold for a new image', [live({})], 'web', '1', 2],
    ['hold for new requests, under a vertical autoscaler', [live(TUNED)], 'web', '8', 2],
    ['yield to larger ones otherwise', [live({})], 'web', '8', 1],
    ["are not another workload's", [live(TUNED)], 'api', '1', 9],
    ['fill the same gap in a neighbour', [live({}, {})], 'api', undefined, 2],
    ['are no lesson after a resize in place', [live({ generation: 2 })], 'web', '1', 9],
    [
      "are no lesson where they were a LimitRange's",
      [live({}, {}), limitRange([{ type: 'Container', defaultRequest: { cpu: '1' } }])],
      'web',
      undefined,
      9,
    ],
  ])('%s', async (_, objects, name, cpu, expected) => {
    const lab = await Lab.of([nodes, ...objects]);

    const { workloads } = lab.ask('headroom', { manifest: JSON.stringify(deployment(name, { image: 'app:2', cpu })) });

    expect(workloads[0]?.additionalReplicas).toBe(expected);
  });

  test("are the newest pod's, with a warning where an older one differs", async () => {
    const objects = running(deployment('web', { cpu: '1' }), ['a', 'a']);
    const sized = (cpu: string, day: number) =>
      running(deployment('web'), ['a', 'a'], { spec: asking({ cpu }), metadata: { ...TUNED, ...createdOn(day) } });
    const lab = await Lab.of([nodes, objects.slice(0, 2), sized('1500m', 1).slice(2, 3), sized('3', 2).slice(3)]);

    const answer = lab.drain('a');

    expect([answer.recovered, warningCodes(answer)]).toEqual([false, expect.arrayContaining([CONFLICT, LEARNED])]);
  });

  test.each([
    [undefined, 3],
    [0, 7],
  ])(
    'weigh on a new node through a DaemonSet, unless its pods are old (updated: %s)',
    async (updatedNumberScheduled, placed) => {
      const agent = { ...daemonSet('agent', { cpu: '1' }), status: { updatedNumberScheduled } };
      const lab = await Lab.of([
        node('a', { cpu: '8' }),
        running(agent, ['a'], { spec: asking({ cpu: '5' }), metadata: TUNED }),
      ]);
      const changes = [{ addNodes: { count: 1, like: 'a' } }, { cordon: { node: 'a' } }];

      expect(lab.fit(deployment('web', { replicas: 9, cpu: '1' }), { changes }).placed).toBe(placed);
    },
  );
});

describe("a mesh's sidecar", () => {
  const MESHED = { 'istio-injection': 'enabled' };
  const proxied = { spec: { containers: [container(), container({ cpu: '1' }, {}, 'proxy')] } };
  const cluster = [
    nodes,
    namespace('shop', { ...MESHED, team: 'a' }),
    running(deployment('db', { namespace: 'shop' }), ['a'], proxied),
  ];

  test.each<[string, Raw[], Raw, object, number]>([
    ['a new namespace with its label', [], namespace('default', MESHED), {}, 1],
    ['a new namespace with another label', [], namespace('default', { team: 'a' }), {}, 0],
    [
      'a template that opts out',
      [],
      namespace('default', MESHED),
      { labels: { 'sidecar.istio.io/inject': 'false' } },
      0,
    ],
    ['a namespace that gains the label', [namespace('default'), ...plain('web')], namespace('default', MESHED), {}, 1],
    [
      'a namespace that turns it off',
      [],
      namespace('shop', { 'istio-injection': 'disabled' }),
      { namespace: 'shop' },
      0,
    ],
    ['a namespace that is applied again without it', [], namespace('shop'), { namespace: 'shop' }, 1],
  ])('and %s', async (_, live, applied, options, sidecars) => {
    const lab = await Lab.of([...cluster, live]);

    expect(lab.fit([applied, deployment('web', { image: 'app:2', ...options })]).injectedContainers).toHaveLength(
      sidecars,
    );
  });
});
