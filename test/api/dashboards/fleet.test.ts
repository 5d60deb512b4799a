import { beforeAll, describe, expect, test } from '@jest/globals';
import { dumpOf, list, manifestOf, node } from '../support/dumps.js';
import { codeOf, everyField, schemaOf } from '../support/graphql.js';
import { eventually } from '../support/process.js';
import { type Client, useServer } from '../support/server.js';
import { CLOSED_BUDGET, FLEET, minute, tkeNode, web } from './fleet.js';

// With no queue, a fit that asked all its clusters at once would be refused.
const server = useServer({
  STOWAGE_TOKEN: 'an-admin-token-for-tests',
  STOWAGE_DEMO: 'false',
  STOWAGE_JOB_POLL_SECONDS: '0.5',
  STOWAGE_MAX_QUEUE: '0',
});

const put = (cluster: string, body: object) => server.api.put(`/v1/clusters/${cluster}`).send(body);
const label = (cluster: string, body: object, client: Client = server) =>
  client.api.patch(`/v1/clusters/${cluster}/labels`).send(body);
const fit = (body: object, client: Client = server) => client.api.post('/v1/fleet/fit').send(body);
const namesOf = ({ rows }: { rows: { cluster: string }[] }) => rows.map(({ cluster }) => cluster);
const rowOf = async (name: string) =>
  (await server.get('/v1/fleet')).rows.find(({ cluster }: { cluster: string }) => cluster === name);

beforeAll(async () => {
  const typed = { ...node('a'), metadata: { name: 'a', labels: { 'node.kubernetes.io/instance-type': 'box' } } };
  const instanceTypes = [{ name: 'box', vcpu: 4, memory: 2 ** 33, hourlyPrice: 0.5 }];
  await put('empty', { labels: { env: 'prod' } }).expect(200);
  await put('priced', { labels: { env: 'test' }, settings: { instanceTypes, kubernetesVersion: 'v1.33.1' } }).expect(
    200,
  );
  await server.upload('priced', list([typed]));
  await server.upload('stuck', list([tkeNode('a'), ...web(['a', 'a']), CLOSED_BUDGET]));
  await server.upload('mixed', FLEET, { takenAt: minute(5) });
  await label('mixed', { set: { env: 'prod', 'example.com/tier': '1' } }).expect(200);
  await eventually('the jobs have run', async () => {
    const { rows } = await server.get('/v1/fleet');
    return rows.filter((row: { undrainableNodes: number | null }) => row.undrainableNodes !== null).length === 3;
  });
});

describe('the rows', () => {
  test("have each cluster's figures, as its own questions give them", async () => {
    const mixed = await rowOf('mixed');
    expect(mixed).toMatchObject({
      labels: { env: 'prod' },
      takenAt: minute(5),
      checkedSnapshotAt: minute(5),
      kubernetesVersion: 'v1.34.3',
      nodes: 3,
      pendingPods: 1,
      tightestResource: 'nvidia.com/gpu',
      tightestShare: 0.5,
      undrainableNodes: 1,
      hourlyCost: null,
      errorCode: null,
    });
    expect(mixed.snapshotAgeSeconds).toBeCloseTo((Date.now() - Date.parse(minute(5))) / 1000, -3);
    expect(mixed.unpricedNodes).toBe((await server.get('/v1/clusters/mixed/cost')).unpricedNodes.length);
    expect(await rowOf('priced')).toMatchObject({ kubernetesVersion: 'v1.33.1', hourlyCost: 0.5, monthlyCost: 365 });

    const errors = (await server.get('/v1/clusters/stuck/findings?severity=ERROR')).findings.length;
    expect(errors).toBeGreaterThan(0);
    expect(await rowOf('stuck')).toMatchObject({ errorFindings: errors, agreement: 1, disagreements: 0 });
    expect((await server.api.get('/metrics')).text.split('\n')).toEqual(
      expect.arrayContaining([
        `stowage_findings{cluster="stuck",severity="ERROR"} ${errors}`,
        'stowage_findings{cluster="priced",severity="ERROR"} 0',
        'stowage_findings_by_code{cluster="stuck",code="BUDGET_ALLOWS_NO_DISRUPTION",severity="ERROR"} 1',
      ]),
    );
  });

  test('give null, never 0, for a cluster that has no snapshot', async () => {
    const known = Object.entries(await rowOf('empty')).filter(([, value]) => value !== null);
    expect(Object.fromEntries(known)).toEqual({
      cluster: 'empty',
      labels: { env: 'prod' },
      errorCode: 'SNAPSHOT_NOT_FOUND',
      errorMessage: 'The cluster empty has no snapshot yet.',
    });
  });

  test.each([
    ['', ['empty', 'mixed', 'priced', 'stuck']],
    ['env=prod', ['empty', 'mixed']],
    ['env!=prod', ['priced', 'stuck']],
    ['env in (prod,test),!example.com/tier', ['empty', 'priced']],
    ['env=none', []],
  ])('are selected by "%s"', async (selector, names) => {
    expect(namesOf(await server.get(`/v1/fleet?${new URLSearchParams({ selector })}`))).toEqual(names);
  });

  test('are the same in GraphQL', async () => {
    const fields = everyField((await schemaOf(server)).getType('FleetAnswer'));
    const { data } = await server.graphql(`{ fleet(selector: "env=test") ${fields} }`);
    expect(data.fleet.rows).toEqual([{ ...(await rowOf('priced')), snapshotAgeSeconds: expect.any(Number) }]);
  });
});

describe('a fit', () => {
  test('has a verdict or an error for each cluster', async () => {
    const { body } = await server.send('/v1/fleet/fit?replicas=5', manifestOf(1)).expect(200);
    expect(body.rows).toMatchObject([
      { cluster: 'empty', verdict: null, passed: false, errorCode: 'SNAPSHOT_NOT_FOUND' },
      { cluster: 'mixed', verdict: 'FITS', passed: true, placed: 5, message: null, takenAt: minute(5) },
      { cluster: 'priced', verdict: 'DOES_NOT_FIT', passed: false, requested: 5, placed: 4 },
      { cluster: 'stuck', placed: 3, message: expect.stringMatching(/^Deployment default\/api: .*Insufficient cpu/) },
    ]);
  });

  test("keeps what is wrong on one cluster to that cluster's row", async () => {
    const query = `query ($manifest: String!) {
      fleetFit(manifest: $manifest, clusters: ["mixed", "priced", "stuck"], maxSnapshotAgeSeconds: 3600,
        changes: [{ scale: { workload: { namespace: "shop", name: "web" }, replicas: 1 } }]) { rows { verdict errorCode } }
    }`;
    expect((await server.graphql(query, { manifest: manifestOf(1) })).data.fleetFit.rows).toEqual([
      { verdict: null, errorCode: 'SNAPSHOT_TOO_OLD' },
      { verdict: null, errorCode: 'WORKLOAD_NOT_FOUND' },
      { verdict: 'FITS', errorCode: null },
    ]);
  });

  test.each([
    [{ manifest: manifestOf(-1) }, 400, 'INVALID_OBJECT'],
    [{ selector: 'env in (' }, 400, 'INVALID_SELECTOR'],
    [{ selector: 'env', clusters: ['mixed'] }, 400, 'INVALID_REQUEST'],
    [{ clusters: ['mixed', 'mistyped'] }, 404, 'CLUSTER_NOT_FOUND'],
  ])('is refused whole for a fault of the request (case %#)', async (fields, status, code) => {
    const response = await fit({ manifest: manifestOf(1), ...fields });
    expect([response.status, response.body.code]).toEqual([status, code]);
  });
});

test('a token sees only its own clusters, and only an administrator of one labels it', async () => {
  const tokenFor = async (role: string) =>
    server.as((await server.api.post('/v1/tokens').send({ name: 'test', role, clusters: ['mixed'] })).body.secret);
  const [reader, admin] = [await tokenFor('READ'), await tokenFor('ADMIN')];
  const manifest = manifestOf(1);

  expect(namesOf(await reader.get('/v1/fleet?selector=env'))).toEqual(['mixed']);
  expect(namesOf((await reader.graphql('{ fleet { rows { cluster } } }')).data.fleet)).toEqual(['mixed']);
  expect(namesOf((await fit({ manifest }, reader).expect(200)).body)).toEqual(['mixed']);
  for (const other of ['stuck', 'absent']) await fit({ manifest, clusters: [other] }, reader).expect(403);
  await server.as(undefined).api.get('/v1/fleet').expect(401);
  await label('mixed', {}, reader).expect(403);
  await label('mixed', {}, admin).expect(200);
  expect(codeOf(await admin.graphql('mutation { labelCluster(cluster: "stuck") { name } }'))).toBe('FORBIDDEN');
});

describe('labels', () => {
  test('and settings are replaced without touching each other', async () => {
    const settings = { kubernetesVersion: 'v1.31.0' };
    await put('tagged', { labels: { a: '1', b: '2' } }).expect(200);
    expect((await put('tagged', {})).body.labels).toEqual({ a: '1', b: '2' });
    expect((await put('tagged', { settings })).body.labels).toEqual({ a: '1', b: '2' });
    await server.upload('tagged', dumpOf(1));
    const mutation = 'mutation { labelCluster(cluster: "tagged", set: { c: "" }, remove: ["a"]) { labels } }';
    expect((await server.graphql(mutation)).data.labelCluster.labels).toEqual({ b: '2', c: '' });
    const { body } = await put('tagged', { labels: {} });
    expect([body.labels, body.settings.kubernetesVersion]).toEqual([{}, 'v1.31.0']);
  });

  test.each([
    [{ set: { 'a b': '1' } }, 'Expected a key such as'],
    [{ set: { a: '\u0000' } }, 'Expected up to 63 letters'],
    [{ set: Object.fromEntries(Array.from({ length: 64 }, (_, i) => [`k${i}`, ''])) }, 'can have 64 labels'],
  ])('that are not valid change nothing (case %#)', async (change, message) => {
    expect((await label('empty', change).expect(400)).body.errors[0].message).toContain(message);
    expect((await server.get('/v1/clusters/empty')).labels).toEqual({ env: 'prod' });
  });

  test('create no cluster by a mistyped name', async () => {
    await label('mistyped', { set: { a: '1' } }).expect(404);
  });
});

test('the rows need no snapshot to be readable, and a missing audit is made at the next start', async () => {
  const before = await rowOf('mixed');
  await server.process.stop();
  await server.storage.inspect((client) =>
    client.query(`
      DELETE FROM snapshot_chunks USING snapshots WHERE snapshot_id = id AND cluster_name = 'mixed';
      DELETE FROM audits USING samples WHERE sample_id = id AND cluster_name = 'priced'`),
  );
  await server.start();
  expect(await rowOf('mixed')).toEqual({ ...before, snapshotAgeSeconds: expect.any(Number) });
  await eventually('the audit is made', async () => (await rowOf('priced')).hourlyCost === 0.5);
});
