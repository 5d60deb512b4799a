import { beforeAll, describe, expect, test } from '@jest/globals';
import fc from 'fast-check';
import { dumpOf, list } from '../support/dumps.js';
import { useServer } from '../support/server.js';
import { BARE_PODS, FLEET, GIB, minute, NODES, podOn, tkeNode, web, ZONE } from './fleet.js';

const server = useServer();
const request = (cluster: string, route: string, query: object = {}) =>
  server.api.get(`/v1/clusters/${cluster}/${route}`).query(query);
const read = async (cluster: string, route: string, query?: object) =>
  (await request(cluster, route, query).expect(200)).body;
const brief = ({ rows }: { rows: Record<string, unknown>[] }) =>
  rows.map(({ group, resource, allocatable, requested, free }) => [group, resource, allocatable, requested, free]);

beforeAll(() => server.upload('fleet', FLEET, { takenAt: minute(0) }));

describe('capacity', () => {
  test('totals every resource, slots and addresses, without serverless nodes and finished or Pending pods', async () => {
    const answer = await read('fleet', 'capacity');
    expect(brief(answer)).toEqual([
      ['fleet', 'cpu', 12, 2.5, 9.5],
      ['fleet', 'memory', 24 * GIB, 3 * GIB, 21 * GIB],
      ['fleet', 'pods', 30, 5, 25],
      ['fleet', 'pod-ips', 15, 4, 11],
      ['fleet', 'nvidia.com/gpu', 2, 1, 1],
    ]);
    expect(answer.rows[1]).toMatchObject({ takenAt: minute(0), unit: 'BYTE', nodes: 3 });
  });

  test.each([
    [{ groupBy: 'pool' }, { general: 0.3, null: 2.2 }],
    [{ groupBy: 'ZONE' }, { z1: 0.2, z2: 2.3 }],
    [{ groupBy: ZONE }, { z1: 0.2, z2: 2.3 }],
    [{ groupBy: 'label:zone' }, { dmz: 0.1, null: 2.4 }],
    [{ groupBy: 'constructor' }, { null: 2.5 }],
    [{ groupBy: 'node' }, { a: 0.2, b: 0.1, c: 2.2 }],
    [{ groupBy: 'namespace' }, { ml: 2, shop: 0.3, system: 0.2 }],
    [{ groupBy: 'namespace', selector: 'rack=1' }, { shop: 0.2 }],
    [{ selector: 'rack=none' }, {}],
    [
      { groupBy: 'zone', changes: JSON.stringify([{ label: { node: 'a', set: { [ZONE]: 'z3' } } }]) },
      { z2: 2.3, z3: 0.2 },
    ],
  ])('%j', async (query, cores) => {
    const rows = brief(await read('fleet', 'capacity', { ...query, resources: 'cpu' }));
    expect(rows.map((row) => [String(row[0]), row[3]])).toEqual(Object.entries(cores));
  });

  test('a namespace has requests only', async () => {
    const { rows } = await read('fleet', 'capacity', { groupBy: 'namespace' });
    expect(rows[0]).toMatchObject({ group: 'ml', nodes: null, allocatable: null, free: null });
  });

  test('shows more pods than addresses as a negative number', async () => {
    await server.upload(
      'crowded',
      list([tkeNode('a'), ...web(Array(5).fill('a')), podOn('x/late', 'a', {}, { status: { phase: 'Pending' } })]),
    );
    expect(brief(await read('crowded', 'capacity', { resources: 'pod-ips' }))).toEqual([
      ['crowded', 'pod-ips', 5, 6, -1],
    ]);
  });
});

describe('history', () => {
  test('gives from SQL the rows that capacity gives from the engine', async () => {
    const key = fc.constantFrom('rack', 'zone', ZONE, 'absent');
    const test = fc.constantFrom('', '=1', '!=z2', ' in (12,z1,dmz)', ' notin (x,z1)', '>1', '<12', '>-5');
    const clause = fc.oneof(
      fc.tuple(key, test).map((parts) => parts.join('')),
      key.map((name) => `!${name}`),
    );
    const query = fc.record(
      {
        groupBy: fc.constantFrom('cluster', 'pool', 'zone', 'node', 'rack', 'label:zone'),
        selector: fc.array(clause, { maxLength: 2 }).map((clauses) => clauses.join(',')),
        resources: fc.subarray(['cpu', 'pod-ips', 'nvidia.com/gpu'], { minLength: 1 }),
      },
      { requiredKeys: ['groupBy'] },
    );
    const agree = fc.asyncProperty(query, async (asked) => {
      expect((await read('fleet', 'history', asked)).rows).toEqual((await read('fleet', 'capacity', asked)).rows);
    });
    await fc.assert(agree, { seed: 5, numRuns: 60, examples: [[{ groupBy: 'namespace' as 'node' }]] });
  });

  describe('of snapshots that came out of order', () => {
    const ids: string[] = [];
    const nodesAt = async (query: object) =>
      (await read('growing', 'history', { ...query, resources: 'cpu' })).rows.map(
        (row: { nodes: number }) => row.nodes,
      );
    beforeAll(async () => {
      for (const n of [3, 1, 2, 6, 5, 4])
        ids[n] = (await server.upload('growing', dumpOf(n), { takenAt: minute(n) })).id;
    });

    test('is oldest first, within an inclusive range', async () => {
      expect(await nodesAt({})).toEqual([1, 2, 3, 4, 5, 6]);
      expect(await nodesAt({ from: minute(2), to: '2026-01-01T08:04:00+08:00' })).toEqual([2, 3, 4]);
      expect(await read('growing', 'history', { from: minute(9) })).toEqual({
        snapshot: null,
        stepSeconds: null,
        warnings: [],
        rows: [],
      });
    });

    test('is thinned to maxPoints, keeping the newest', async () => {
      expect(await nodesAt({ maxPoints: 3 })).toEqual([2, 4, 6]);
      expect(await read('growing', 'history', { maxPoints: 1 })).toMatchObject({
        stepSeconds: 301,
        snapshot: { id: ids[6] },
      });
    });

    test("keeps a deleted snapshot's coarse totals, and says that those by node are gone", async () => {
      await server.api.delete(`/v1/clusters/growing/snapshots/${ids[2]}`).expect(204);
      expect(await nodesAt({ groupBy: 'zone' })).toEqual([1, 2, 3, 4, 5, 6]);
      expect(await nodesAt({ groupBy: 'rack' })).toEqual([1, 3, 4, 5, 6]);
      expect((await read('growing', 'history', { groupBy: 'node' })).warnings).toMatchObject([
        { code: 'NODE_HISTORY_DELETED' },
      ]);
    });

    test('takes the later upload of two for one instant, and goes with its cluster', async () => {
      await server.upload('growing', dumpOf(9), { takenAt: minute(6) });
      expect(await nodesAt({ from: minute(6) })).toEqual([9]);
      await server.api.delete('/v1/clusters/growing').expect(204);
      await server.upload('growing', dumpOf(7));
      expect(await nodesAt({})).toEqual([7]);
    });
  });

  test('stores names and amounts that PostgreSQL would refuse', async () => {
    const nodePools = [{ name: 'nul\0 half\ud800 \\u0000', selector: '!absent' }];
    await server.api.put('/v1/clusters/odd').send({ settings: { nodePools } }).expect(200);
    await server.upload('odd', list([tkeNode('a', {}, { memory: '1e59' })]));
    expect(brief(await read('odd', 'history', { groupBy: 'pool', resources: 'memory' }))).toEqual([
      ['nul\uFFFD half\uFFFD \\u0000', 'memory', 2 ** 63, 0, 2 ** 63],
    ]);
  });
});

describe('diff', () => {
  test('finds nothing between two uploads of one dump, although their salts differ', async () => {
    const [from, to] = [await server.upload('same', FLEET), await server.upload('same', FLEET)];
    expect(await read('same', 'diff')).toMatchObject({
      from: { id: from.id },
      to: { id: to.id },
      nodes: [],
      workloads: [],
    });
  });

  test('names what was added, removed and changed', async () => {
    const from = await server.upload('changing', FLEET);
    const [a, , c, eklet] = NODES;
    const tainted = { ...a, spec: { ...a?.spec, unschedulable: true, taints: [{ key: 'gpu', effect: 'NoSchedule' }] } };
    const nodes = [tainted, c, eklet, tkeNode('d')] as object[];
    await server.upload(
      'changing',
      list([
        ...nodes,
        ...web(['a', 'd'], { image: 'web:2', hash: 'h2' }),
        ...BARE_PODS.slice(1),
        podOn('ml/new', 'd', {}),
      ]),
    );
    const diff = await read('changing', 'diff', { from: from.id, to: 'latest' });
    expect(diff.nodes).toEqual([
      {
        name: 'a',
        change: 'CHANGED',
        fields: [
          { field: 'cordoned', from: 'false', to: 'true' },
          { field: 'taints.gpu:NoSchedule', from: null, to: '' },
        ],
      },
      { name: 'b', change: 'REMOVED', fields: [] },
      { name: 'd', change: 'ADDED', fields: [] },
    ]);
    expect(diff.workloads).toMatchObject([
      { kind: 'Pod', name: 'new', change: 'ADDED' },
      { kind: 'Pod', name: 'train', change: 'REMOVED' },
      {
        name: 'web',
        fields: [
          { field: 'replicas', from: '3', to: '2' },
          { field: 'revision', from: 'web-h1', to: 'web-h2' },
          { field: 'template.spec.containers[app].image', from: 'web:1', to: 'web:2' },
        ],
      },
    ]);
    const { data } = await server.graphql(
      '{ diff(cluster: "changing") { nodes { name change fields { field from to } } } }',
    );
    expect(data.diff.nodes).toEqual(diff.nodes);
  });

  test('shows a changed env value as a new revision only', async () => {
    await server.upload('env', list([...NODES, ...web(['a'])]));
    await server.upload('env', list([...NODES, ...web(['a'], { env: 'two', hash: 'h2' })]));
    expect((await read('env', 'diff')).workloads[0].fields).toEqual([
      { field: 'revision', from: 'web-h1', to: 'web-h2' },
    ]);
  });

  test('warns when only one snapshot lists a kind', async () => {
    await server.upload('partial', FLEET);
    await server.upload('partial', list([...NODES, ...web(['a']).slice(1), ...BARE_PODS]));
    expect(await read('partial', 'diff')).toMatchObject({
      workloads: [],
      warnings: [{ code: 'PARTIAL_SNAPSHOT', subject: 'Deployment' }],
    });
  });
});

test.each([
  ['fleet', 'capacity', { groupBy: 'a b' }, 400, 'INVALID_REQUEST'],
  ['fleet', 'history', { selector: 'a in' }, 400, 'INVALID_SELECTOR'],
  ['fleet', 'history', { resources: 'cpu\0' }, 400, 'INVALID_REQUEST'],
  ['fleet', 'history', { groupBy: 'namespace', selector: 'rack' }, 400, 'INVALID_REQUEST'],
  ['fleet', 'history', { from: minute(2), to: minute(1) }, 400, 'INVALID_REQUEST'],
  ['fleet', 'diff', {}, 404, 'SNAPSHOT_NOT_FOUND'],
  ['fleet', 'diff', { from: 'yesterday' }, 404, 'SNAPSHOT_NOT_FOUND'],
  ['nowhere', 'history', {}, 404, 'CLUSTER_NOT_FOUND'],
])('%s/%s refuses %j', async (cluster, route, query, status, code) => {
  expect(await request(cluster, route, query)).toMatchObject({ status, body: { code } });
});
