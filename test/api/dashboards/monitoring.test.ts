import { describe, expect, test } from '@jest/globals';
import { dumpOf, list, manifestOf } from '../support/dumps.js';
import { codeOf } from '../support/graphql.js';
import { eventually } from '../support/process.js';
import { type Client, useServer } from '../support/server.js';
import { FLEET, minute, NODES, web } from './fleet.js';

const server = useServer({ STOWAGE_TOKEN: 'an-admin-token-for-tests', STOWAGE_JOB_POLL_SECONDS: '0.5' });

const putWatch = (path: string, body: object | string) => server.api.put(`/v1/clusters/${path}`).send(body);
const answered = (path: string, { id }: { id: string }) =>
  eventually(`${path} is answered`, async () => {
    const { latest } = await server.get(`/v1/clusters/${path}`);
    return latest?.snapshot.id === id && latest;
  });
const scrape = async (client: Client = server) => (await client.api.get('/metrics').expect(200)).text.split('\n');
const scraped = (line: string) => eventually(`/metrics has ${line}`, async () => (await scrape()).includes(line));
const tokenFor = async (token: object) =>
  server.as((await server.api.post('/v1/tokens').send({ name: 'test', ...token })).body.secret);

describe('a watch', () => {
  test('is answered for the latest snapshot and for each new one, and keeps no secret', async () => {
    const first = await server.upload('growing', dumpOf(1));
    const manifest = manifestOf(1, { env: [{ name: 'PASSWORD', value: 'hunter2' }] }).replace(
      ',"namespace":"default"',
      '',
    );
    const { body, text } = await putWatch('growing/watches/api?namespace=shop', manifest).expect(200);
    expect(body).toMatchObject({ name: 'api', revision: 1, request: { namespace: 'shop' } });
    expect(text).not.toMatch(/hunter2|secretsDigest/);
    expect((await answered('growing/watches/api', first)).workloads).toMatchObject([
      { namespace: 'shop', additionalReplicas: 4, limitedBy: [{ message: 'Insufficient cpu' }] },
    ]);

    await server.upload('growing', dumpOf(2));
    const third = await server.upload('growing', dumpOf(3));
    const series =
      'stowage_headroom_replicas{cluster="growing",watch="api",namespace="shop",kind="Deployment",workload="api"}';
    await scraped(`${series} 12`);
    const page = await server.get('/v1/clusters/growing/watches/api/results?limit=2');
    const rest = await server.get(`/v1/clusters/growing/watches/api/results?cursor=${page.nextCursor}`);
    expect([...page.items, ...rest.items].map(({ workloads }) => workloads[0].additionalReplicas)).toEqual([12, 8, 4]);

    await server.api.delete(`/v1/clusters/growing/snapshots/${third.id}`).expect(204);
    expect(await scrape()).toContain(`${series} 8`);
    await server.api.delete('/v1/clusters/growing/watches/api').expect(204);
    expect((await scrape()).join()).not.toContain(series);
  });

  test('gets a new revision and a new answer only for a different request', async () => {
    const snapshot = await server.upload('revised', dumpOf(1));
    await putWatch('revised/watches/api', manifestOf(1));
    await answered('revised/watches/api', snapshot);
    expect((await putWatch('revised/watches/api', manifestOf(1))).body).toMatchObject({
      revision: 1,
      latest: { revision: 1 },
    });

    const mutation = 'mutation ($m: String) { putWatch(cluster: "revised", name: "api", manifest: $m) { revision } }';
    const { data } = await server.graphql(mutation, { m: manifestOf(1, { resources: { requests: { cpu: '2' } } }) });
    expect(data.putWatch.revision).toBe(2);
    await answered('revised/watches/api', snapshot);
    const query = '{ cluster(name: "revised") { watches { latest { revision workloads { additionalReplicas } } } } }';
    expect((await server.graphql(query)).data.cluster.watches).toEqual([
      { latest: { revision: 2, workloads: [{ additionalReplicas: 2 }] } },
    ]);
  });

  test('records an error while its workload is missing, and recovers', async () => {
    await server.api.put('/v1/clusters/later').send({}).expect(200);
    await putWatch('later/watches/web', { workload: { namespace: 'shop', name: 'web' } }).expect(200);
    const without = await server.upload('later', list(NODES));
    expect(await answered('later/watches/web', without)).toMatchObject({
      workloads: [],
      error: { code: 'WORKLOAD_NOT_FOUND' },
    });
    expect(await scrape()).toContain('stowage_watch_failed{cluster="later",watch="web"} 1');

    const result = await answered('later/watches/web', await server.upload('later', list([...NODES, ...web(['a'])])));
    expect(result).toMatchObject({ error: null, workloads: [{ currentReplicas: 1, additionalReplicas: 14 }] });
  });

  test.each([
    ['later/watches/x', {}, 400, 'INVALID_REQUEST'],
    ['later/watches/x', { manifest: manifestOf(1), workload: { name: 'web' } }, 400, 'INVALID_REQUEST'],
    ['later/watches/x', { manifest: manifestOf(-1) }, 400, 'INVALID_OBJECT'],
    ['later/watches/x', { manifest: manifestOf(1), snapshot: 'latest' }, 400, 'INVALID_REQUEST'],
    ['later/watches/-x', { manifest: manifestOf(1) }, 400, 'INVALID_REQUEST'],
    ['nowhere/watches/x', { manifest: manifestOf(1) }, 404, 'CLUSTER_NOT_FOUND'],
  ])('is refused at %s (case %#)', async (path, body, status, code) => {
    const response = await putWatch(path, body);
    expect([response.status, response.body.code]).toEqual([status, code]);
  });
});

describe('/metrics', () => {
  test("exports the latest snapshot's totals, and what a job found of drains", async () => {
    await server.upload('fleet', FLEET, { takenAt: minute(5) });
    await server.upload('fleet', dumpOf(1), { takenAt: minute(1) });
    await scraped('stowage_undrainable_nodes{cluster="fleet",outcome="REFUSED"} 1');
    const lines = await scrape();
    expect(lines).toEqual(
      expect.arrayContaining([
        `stowage_snapshot_timestamp_seconds{cluster="fleet"} ${Date.parse(minute(5)) / 1000}`,
        'stowage_nodes{cluster="fleet"} 3',
        'stowage_pending_pods{cluster="fleet"} 1',
        'stowage_capacity_free{cluster="fleet",resource="pod-ips",unit="integer"} 11',
        'stowage_pool_requested{cluster="fleet",pool="general",resource="cpu",unit="core"} 0.3',
        'stowage_zone_nodes{cluster="fleet",zone="z2"} 2',
        'stowage_namespace_requested{cluster="fleet",namespace="ml",resource="nvidia.com/gpu",unit="integer"} 1',
        'stowage_undrainable_nodes{cluster="fleet",outcome="BLOCKED"} 0',
        'stowage_agreement_checked{cluster="fleet",check="BUDGET_STATUS"} 0',
        'stowage_job_runs_total{name="check-drains",result="failed"} 0',
      ]),
    );
    const age = lines.find((line) => line.startsWith('stowage_snapshot_age_seconds{cluster="fleet"}'))?.split(' ')[1];
    expect(Number(age)).toBeCloseTo((Date.now() - Date.parse(minute(5))) / 1000, -3);
  });

  test('labels requests by route, never by path', async () => {
    await server.api.get('/no/such/page').expect(404);
    await server.graphql('{ __typename }');
    const routes = (await scrape()).flatMap((line) => /route="([^"]*)"/.exec(line)?.[1] ?? []);
    expect(routes).toEqual(expect.arrayContaining(['/v1/clusters/:cluster/snapshots', '/graphql']));
    expect(routes.join()).not.toMatch(/fleet|such/);
  });
});

test('a token that is held to one cluster sees nothing of the others, and a reader changes nothing', async () => {
  await server.upload('mine', dumpOf(1));
  await server.upload('theirs', dumpOf(1));
  await server.as(undefined).api.get('/metrics').expect(401);
  const reader = await tokenFor({ role: 'READ', clusters: ['mine'] });
  const samples = (await scrape(reader)).filter((line) => /^\w/.test(line));
  expect(samples).toContain('stowage_nodes{cluster="mine"} 1');
  expect(samples.filter((line) => !line.includes('cluster="mine"'))).toEqual([]);

  for (const route of ['capacity', 'history', 'diff', 'nodes', 'pods', 'workloads', 'watches']) {
    await reader.api.get(`/v1/clusters/theirs/${route}`).expect(403);
  }
  for (const field of ['history', 'diff', 'nodeRows', 'workloadRows']) {
    expect(codeOf(await reader.graphql(`{ ${field}(cluster: "theirs") { __typename } }`))).toBe('FORBIDDEN');
  }
  await reader.api.put('/v1/clusters/mine/watches/api').send(manifestOf(1)).expect(403);
  expect(codeOf(await reader.graphql('mutation { deleteWatch(cluster: "mine", name: "api") }'))).toBe('FORBIDDEN');
});

describe('retention', () => {
  const hoursAgo = (hours: number) => ({ takenAt: new Date(Date.now() - hours * 3_600_000).toISOString() });
  const retain = (cluster: string, retention: object) =>
    server.api.put(`/v1/clusters/${cluster}`).send({ settings: { retention } }).expect(200);
  const kept = async (cluster: string) =>
    (await server.get(`/v1/clusters/${cluster}/snapshots`)).items.map(
      (item: { counts: { nodes: number } }) => item.counts.nodes,
    );
  const history = async (cluster: string) =>
    (await server.get(`/v1/clusters/${cluster}/history?resources=cpu`)).rows.map((row: { nodes: number }) => row.nodes);
  const thinnedTo = (cluster: string, count: number) =>
    eventually('retention has run', async () => (await kept(cluster)).length <= count);

  test('by count keeps the newest, those of saved plans, and all history; it is off by default', async () => {
    const planned = await server.upload('counted', dumpOf(1));
    await server.ask('counted', 'fit', { manifest: manifestOf(1), snapshot: planned.id, save: true });
    for (const nodes of [2, 3, 4, 5, 6, 7, 8]) await server.upload('counted', dumpOf(nodes));
    expect(await kept('counted')).toHaveLength(8);

    await retain('counted', { maxSnapshots: 2 });
    await server.upload('counted', dumpOf(9));
    await thinnedTo('counted', 3);
    expect(await kept('counted')).toEqual([9, 8, 1]);
    expect(await history('counted')).toEqual([1, 2, 3, 4, 5, 6, 7, 8, 9]);
  });

  test('by age keeps the latest however old it is, and drops history only when told to', async () => {
    await server.upload('aged', dumpOf(1), hoursAgo(30));
    await server.upload('aged', dumpOf(2), hoursAgo(5));
    await retain('aged', { maxAgeSeconds: 3600, maxHistoryAgeSeconds: 86_400 });
    await server.upload('aged', dumpOf(3), hoursAgo(4));
    await thinnedTo('aged', 1);
    expect([await kept('aged'), await history('aged')]).toEqual([[3], [2, 3]]);
  });
});
