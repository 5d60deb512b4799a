import { gunzipSync, gzipSync } from 'node:zlib';
import { describe, expect, test } from '@jest/globals';
import { beginPost, DEMO_DUMP, dumpOf, EXAMPLE_MANIFEST, list, manifestOf, node, pod } from './support/dumps.js';
import { codeOf } from './support/graphql.js';
import { useServer } from './support/server.js';

const server = useServer();
const route = (cluster: string) => `/v1/clusters/${cluster}/snapshots`;

describe('an upload', () => {
  test('creates its cluster, and can be read by id or as latest', async () => {
    const response = await server.send(route('first'), dumpOf(2, 3)).expect(201);
    expect(response.body).toMatchObject({
      cluster: 'first',
      kubernetesVersion: 'v1.34.3',
      kinds: ['Node', 'Pod'],
      counts: { nodes: 2, pods: 6, csiNodes: 0 },
      format: 1,
    });
    expect(await server.get(response.headers.location)).toEqual(response.body);
    expect(await server.get(`${route('first')}/latest`)).toEqual(response.body);
    expect(await server.get('/v1/clusters/first')).toMatchObject({ name: 'first' });
  });

  test.each([
    ['gzipped', gzipSync(dumpOf(2)), { 'content-encoding': 'gzip' }],
    ['gzipped without saying so', gzipSync(dumpOf(2)), {}],
    ['two lists in a row', Buffer.from(list([node('a')]) + list([node('b')])), {}],
    ['YAML', Buffer.from([node('a'), node('b')].map((item) => `---\n${JSON.stringify(item)}\n`).join('')), {}],
  ])('may be %s', async (_, body, headers) => {
    const response = await server.send(route('forms'), body).set(headers).expect(201);
    expect(response.body.counts.nodes).toBe(2);
  });

  test.each(['application/json', 'application/x-www-form-urlencoded', 'text/plain'])('may be labelled %s', (type) =>
    server.api.post(route('forms')).type(type).send(dumpOf(1)).expect(201),
  );

  test('takes what a dump cannot say from the query string', async () => {
    const query = { takenAt: '2026-03-01T08:00:00+08:00', kubernetesVersion: 'v1.31.2', kinds: 'nodes,pods,pdb' };
    expect(await server.upload('stated', dumpOf(1), query)).toMatchObject({
      takenAt: '2026-03-01T00:00:00.000Z',
      kubernetesVersion: 'v1.31.2',
      kinds: ['Node', 'Pod', 'PodDisruptionBudget'],
    });
  });

  test('may be several files in a form', async () => {
    const form = server.api.post(route('several')).attach('file', gzipSync(dumpOf(2)), 'nodes.json.gz');
    const { body } = await form.attach('file', Buffer.from(list([pod('web', 'node-0')])), 'pods.json').expect(201);
    expect(body.counts).toMatchObject({ nodes: 2, pods: 1 });
  });

  test('that shares no node with its cluster warns, and can be deleted without a trace', async () => {
    const doubted = ({ warnings }: { warnings: { code: string }[] }) =>
      warnings.some(({ code }) => code === 'NO_NODE_IN_COMMON');
    const first = await server.upload('mixed', dumpOf(1));
    const wrong = await server.upload('mixed', list([node('a'), node('b'), node('c')]));
    const next = await server.upload('mixed', dumpOf(2));
    expect([first, wrong, next].map(doubted)).toEqual([false, true, false]);

    await server.api.delete(`${route('mixed')}/${wrong.id}?withHistory=true`).expect(204);
    const { rows } = await server.get('/v1/clusters/mixed/history?resources=cpu');
    expect(rows).toMatchObject([{ nodes: 1 }, { nodes: 2 }]);
    const costs: { takenAt: string }[] = (await server.get('/v1/clusters/mixed/cost-history')).rows;
    expect([...new Set(costs.map(({ takenAt }) => takenAt))]).toEqual([first.takenAt, next.takenAt]);

    await server.api.delete(`${route('mixed')}/${first.id}`).expect(204);
    await server.api.delete(`${route('first')}/${first.id}?withHistory=true`).expect(404);
    await server.api.delete(`${route('mixed')}/${first.id}?withHistory=true`).expect(204);
    expect((await server.get('/v1/clusters/mixed/history?resources=cpu')).rows).toMatchObject([{ nodes: 2 }]);
  });

  test('of one namespace warns that it is partial', async () => {
    const { warnings } = await server.upload('partial', list([node('a'), pod('web-1', 'a', 'shop')]));
    expect(warnings).toContainEqual(expect.objectContaining({ code: 'PARTIAL_SNAPSHOT' }));
  });

  test.each([
    ['an empty body', '', {}],
    ['a truncated file', dumpOf(3).slice(0, -40), {}],
    ['broken gzip', gzipSync(dumpOf(30)).fill(7, 40, 60), {}],
    ['a table', 'NAME     STATUS   ROLES\nnode-1   Ready    <none>\n', {}],
    ['no nodes', list([pod('web', 'a')]), {}],
    ['a bad date', dumpOf(1), { takenAt: 'yesterday' }],
    ['the year 0', dumpOf(1), { takenAt: '0000-01-01T00:00:00Z' }],
    ['an unknown kind', dumpOf(1), { kinds: 'nodes,widgets' }],
    ['an unknown parameter', dumpOf(1), { takenat: '2026-03-01T00:00:00Z' }],
  ])('with %s is refused, and stores nothing', async (_, body, query) => {
    const response = await server.send(route('refused'), body).query(query).expect(400);
    expect(response.type).toBe('application/problem+json');
    expect(response.body.errors).not.toHaveLength(0);
    await server.api.get('/v1/clusters/refused').expect(404);
  });

  test('holds up neither questions nor the database while its client is sending', async () => {
    await server.upload('busy', dumpOf(1));
    const slow = await beginPost(server.url + route('busy'), dumpOf(5));
    expect(await server.ask('busy', 'fit', { manifest: manifestOf(5) })).toMatchObject({ fits: false });
    await server.api.get('/readyz').expect(200);
    expect(await slow.finish()).toMatchObject({ status: 201 });
    expect(await server.ask('busy', 'fit', { manifest: manifestOf(5) })).toMatchObject({ fits: true });
  });
});

describe('an Idempotency-Key', () => {
  const upload = (cluster: string, dump: string) => server.send(route(cluster), dump).set('Idempotency-Key', 'run-7');

  test('stores the same upload once, also when its copies race', async () => {
    const responses = await Promise.all([1, 2, 3].map(() => upload('keyed', dumpOf(2)).expect(201)));
    responses.push(await upload('keyed', dumpOf(2)).expect(201));
    const { items } = await server.get(route('keyed'));
    expect(items).toHaveLength(1);
    for (const { body } of responses) expect(body).toEqual(items[0]);
  });

  test('is refused for another upload, but free in another cluster', async () => {
    await upload('keyed-twice', dumpOf(2)).expect(201);
    expect((await upload('keyed-twice', dumpOf(3)).expect(422)).body.code).toBe('IDEMPOTENCY_KEY_REUSED');
    await upload('keyed-elsewhere', dumpOf(3)).expect(201);
  });
});

describe('the list', () => {
  test('is newest first, with later uploads first at one instant, and pages alike in both APIs', async () => {
    const ids = [];
    for (const day of [2, 1, 3, 2]) {
      ids.push((await server.upload('paged', dumpOf(1), { takenAt: `2026-01-0${day}T00:00:00Z` })).id);
    }
    const expected = [ids[2], ids[3], ids[0], ids[1]];
    const first = await server.get(`${route('paged')}?limit=2`);
    const second = await server.get(`${route('paged')}?limit=2&cursor=${first.nextCursor}`);
    expect([...first.items, ...second.items].map(({ id }) => id)).toEqual(expected);
    expect(second).toMatchObject({ nextCursor: null, totalCount: 4 });

    const { data } = await server.graphql(
      `query ($after: String) { cluster(name: "paged") {
        snapshot { id }
        snapshots(first: 1, after: $after) { nodes { id } pageInfo { hasNextPage } totalCount }
      } }`,
      { after: first.nextCursor },
    );
    expect(data.cluster).toEqual({
      snapshot: { id: expected[0] },
      snapshots: { nodes: [{ id: expected[2] }], pageInfo: { hasNextPage: true }, totalCount: 4 },
    });
  });

  test('refuses a cursor that it did not give', async () => {
    const { body } = await server.api.get(`${route('paged')}?cursor=WzFd`).expect(400);
    expect(body.code).toBe('INVALID_CURSOR');
  });
});

describe('deleting', () => {
  test('makes the one before the latest, and the deleted one unknown to questions', async () => {
    const older = await server.upload('pruned', dumpOf(1));
    const { id } = await server.upload('pruned', dumpOf(2));
    await server.api.delete(`${route('pruned')}/latest`).expect(400);
    await server.api.delete(`${route('pruned')}/${id}`).expect(204);
    await server.api.delete(`${route('pruned')}/${id}`).expect(404);
    expect((await server.ask('pruned', 'explain', {})).snapshot.id).toBe(older.id);
    await server.api.post('/v1/clusters/pruned/explain').send({ snapshot: id }).expect(404);
  });

  test("cannot reach into another cluster's snapshots", async () => {
    const { id } = await server.upload('mine', dumpOf(1));
    await server.upload('yours', dumpOf(1));
    await server.api.get(`${route('yours')}/${id}`).expect(404);
    await server.api.post('/v1/clusters/yours/explain').send({ snapshot: id }).expect(404);
    const result = await server.graphql(`mutation { deleteSnapshot(cluster: "yours", id: "${id}") }`);
    expect(codeOf(result)).toBe('SNAPSHOT_NOT_FOUND');
    await server.api.get(`${route('mine')}/${id}`).expect(200);
  });
});

test('an export can be uploaded again, and gives the same answers', async () => {
  const original = await server.upload('here', DEMO_DUMP, { takenAt: '2026-02-01T00:00:00Z', kinds: 'jobs' });
  const exported = Buffer.from(await (await fetch(`${server.url}${route('here')}/latest/export`)).arrayBuffer());
  const copy = await server.upload('there', exported);

  const { takenAt, kinds, counts, kubernetesVersion } = original;
  expect(copy).toMatchObject({ takenAt, kinds, counts, kubernetesVersion });
  const ask = async (cluster: string) => ({
    ...(await server.ask(cluster, 'fit', { manifest: EXAMPLE_MANIFEST })),
    snapshot: null,
  });
  expect(await ask('there')).toEqual(await ask('here'));
  await server.send(route('there'), gunzipSync(exported).subarray(0, -100)).expect(400);
});

test('each question sees every change before it, however often the same snapshot was asked', async () => {
  const latest = () => server.api.post('/v1/clusters/changing/capacity');
  const asked = async () => (await latest().expect(200)).body.snapshot.id;
  const first = await server.upload('changing', dumpOf(1));
  expect([await asked(), await asked()]).toEqual([first.id, first.id]);
  const second = await server.upload('changing', dumpOf(2));
  expect(await asked()).toBe(second.id);
  await server.api.delete(`${route('changing')}/${second.id}`).expect(204);
  expect(await asked()).toBe(first.id);
  const settings = { kubernetesVersion: 'v1.33.0' };
  await server.api.put('/v1/clusters/changing').send({ settings }).expect(200);
  const { planId } = await server.ask('changing', 'capacity', { save: true });
  expect(await server.get(`/v1/plans/${planId}`)).toMatchObject({ settings });
  await server.api.delete('/v1/clusters/changing').expect(204);
  await latest().expect(404);
});
