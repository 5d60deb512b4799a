import { beforeAll, describe, expect, test } from '@jest/globals';
import { dumpOf } from './support/dumps.js';
import { codeOf } from './support/graphql.js';
import { type Client, useServer } from './support/server.js';

describe('with no token set', () => {
  const server = useServer();

  test.each(['localhost:3000', '127.0.0.1', '[::1]:3000'])('Host %s and its own Origin are welcome', (host) =>
    server.api
      .get('/v1/clusters')
      .set({ Host: host, Origin: `http://${host}` })
      .expect(200),
  );

  test.each([
    [{ Host: 'stowage.example' }, 'FOREIGN_HOST'],
    [{ Host: '127.0.0.1.example' }, 'FOREIGN_HOST'],
    [{ Origin: 'https://other.example' }, 'FOREIGN_ORIGIN'],
    [{ Origin: 'http://127.0.0.1:1' }, 'FOREIGN_ORIGIN'],
    [{ Origin: 'null' }, 'FOREIGN_ORIGIN'],
    [{ 'Sec-Fetch-Site': 'cross-site', 'Sec-Fetch-Dest': 'image' }, 'FOREIGN_ORIGIN'],
  ])('%j is refused by both APIs', async (headers, code) => {
    expect((await server.api.get('/v1/clusters').set(headers).expect(403)).body.code).toBe(code);
    const { body } = await server.api.post('/graphql').set(headers).send({ query: '{ __typename }' }).expect(403);
    expect(codeOf(body)).toBe(code);
  });

  test('a token that is sent all the same is obeyed', async () => {
    const { body } = await server.api.post('/v1/tokens').send({ name: 'dashboard', role: 'READ' });
    await server.as(body.secret).api.delete('/v1/clusters/any').expect(403);
    await server.as('unknown').api.get('/v1/clusters').expect(401);
  });
});

describe('with a token set', () => {
  const server = useServer({ STOWAGE_TOKEN: 'the-administrators-token' });
  const create = async (request: object) =>
    (
      await server.api
        .post('/v1/tokens')
        .send({ name: 'test', ...request })
        .expect(201)
    ).body;
  const caller = async (role: string, clusters?: string[]) => server.as((await create({ role, clusters })).secret);
  let planId: string;

  beforeAll(async () => {
    await server.upload('red', dumpOf(1));
    await server.upload('blue', dumpOf(1));
    ({ planId } = await server.ask('blue', 'explain', { save: true }));
  });

  async function operations(): Promise<[string, string][]> {
    const { paths } = await server.as(undefined).get('/openapi.json');
    return Object.entries(paths).flatMap(([path, methods]) => Object.keys(methods).map((method) => [method, path]));
  }
  const call = (client: Client, method: string, path: string) =>
    client.api[method](path.replace('{cluster}', 'blue').replace(/\{\w+\}/g, 'x'));

  test('every route but the probes needs one', async () => {
    const open = [];
    for (const [method, path] of await operations()) {
      if ((await call(server.as(undefined), method, path)).status !== 401) open.push(path);
    }
    expect(open).toEqual(['/livez', '/readyz']);
    await server.as('wrong').api.get('/v1/clusters').expect(401).expect('WWW-Authenticate', 'Bearer');
    expect(codeOf(await server.as(undefined).graphql('{ __typename }'))).toBe('UNAUTHENTICATED');
  });

  test('every route under a cluster is closed to a token that is held to another', async () => {
    const held = await caller('ADMIN', ['red']);
    for (const [method, path] of (await operations()).filter(([, path]) => path.includes('{cluster}'))) {
      expect([method, path, (await call(held, method, path)).status]).toEqual([method, path, 403]);
    }
  });

  test('a token that is held to a cluster sees no other, by any way', async () => {
    const held = await caller('ADMIN', ['red']);
    const grant = { role: 'ADMIN', clusters: ['red'] };
    expect(await held.get('/v1/viewer')).toEqual({ name: 'test', ...grant, grants: [grant] });
    expect(await held.get('/v1/clusters')).toMatchObject({ items: [{ name: 'red' }], totalCount: 1 });
    await held.api.get(`/v1/plans/${planId}`).expect(404);
    await held.api.delete(`/v1/plans/${planId}`).expect(404);
    await held.api.post('/v1/tokens').send({ name: 'wider', role: 'ADMIN' }).expect(403);
    expect((await held.graphql('{ clusters { nodes { name } } }')).data.clusters.nodes).toEqual([{ name: 'red' }]);
    expect(codeOf(await held.graphql(`{ plan(id: "${planId}") { id } }`))).toBe('PLAN_NOT_FOUND');
    for (const query of [
      '{ cluster(name: "blue") { name } }',
      '{ snapshot(cluster: "blue") { id } }',
      '{ explain(cluster: "blue") { fits } }',
      '{ tokens { totalCount } }',
      'mutation { saveExplain(cluster: "blue") { fits } }',
      'mutation { putCluster(name: "blue") { name } }',
      'mutation { deleteCluster(name: "blue") }',
    ]) {
      expect([query, codeOf(await held.graphql(query))]).toEqual([query, 'FORBIDDEN']);
    }
  });

  test.each([
    ['READ', [200, 403, 403, 403, 403, 403, 403], ['FORBIDDEN', 'FORBIDDEN']],
    ['UPLOAD', [200, 200, 201, 403, 403, 403, 403], [undefined, 'FORBIDDEN']],
    ['ADMIN', [200, 200, 201, 200, 200, 404, 200], [undefined, undefined]],
  ])('%s may do what its role allows', async (role, statuses, codes) => {
    const client = await caller(role);
    const responses = [
      await client.api.post('/v1/clusters/red/explain'),
      await client.api.post('/v1/clusters/red/explain').send({ save: true }),
      await client.send('/v1/clusters/red/snapshots', dumpOf(1)),
      await client.api.put('/v1/clusters/red'),
      await client.api.get('/v1/clusters/red/snapshots/latest/export'),
      await client.api.delete('/v1/clusters/red/snapshots/none'),
      await client.api.get('/v1/tokens'),
    ];
    expect(responses.map(({ status }) => status)).toEqual(statuses);
    const saved = await client.graphql('mutation { saveExplain(cluster: "red") { planId } }');
    const changed = await client.graphql('mutation { putCluster(name: "red") { name } }');
    expect([codeOf(saved), codeOf(changed)]).toEqual(codes);
  });

  test('a token stops working when it is revoked or expires', async () => {
    const { id, secret } = await create({ role: 'READ', expiresAt: '2999-01-01T00:00:00Z' });
    await server.as(secret).api.get('/v1/clusters').expect(200);
    await server.api.delete(`/v1/tokens/${id}`).expect(204);
    await server.as(secret).api.get('/v1/clusters').expect(401);
    expect((await server.get('/v1/tokens')).items).toContainEqual(
      expect.objectContaining({ id, revokedAt: expect.any(String) }),
    );

    const expired = await create({ role: 'READ', expiresAt: '2020-01-01T00:00:00Z' });
    await server.as(expired.secret).api.get('/v1/clusters').expect(401);
  });

  test('any Host is welcome, as behind a proxy', () =>
    server.api.get('/v1/clusters').set('Host', 'stowage.example').expect(200));
});
