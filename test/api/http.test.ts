import { describe, expect, test } from '@jest/globals';
import { isInputObjectType, isIntrospectionType, isObjectType } from 'graphql';
import { type QuestionContract, QUESTIONS } from '../../src/engine/contract/catalog.js';
import { codeOf, schemaOf } from './support/graphql.js';
import { eventually } from './support/process.js';
import { useServer } from './support/server.js';

const server = useServer();

describe('an error', () => {
  test.each([
    ['/v1/nothing', 404, 'NOT_FOUND'],
    ['/v1/clusters/%E0%A4%A', 400, 'BAD_REQUEST'],
    ['/v1/clusters?limit=many', 400, 'INVALID_REQUEST'],
    ['/v1/plans/not-an-id', 404, 'PLAN_NOT_FOUND'],
  ])('at %s is a problem document', async (path, status, code) => {
    const response = await server.api
      .get(path)
      .expect(status)
      .expect('Content-Type', /^application\/problem\+json/);
    expect(response.body).toMatchObject({ status, code, requestId: response.headers['x-request-id'] });
  });

  test.each(['/v1/clusters/a/drain', '/v1/clusters/a/fit', '/v1/tokens'])(
    'in the JSON for %s does not quote it',
    async (path) => {
      const response = await server.send(path, '{"namespace": hunter2}').expect(400);
      expect(response.body.code).toBe('INVALID_JSON');
      expect(response.text).not.toContain('hunter2');
    },
  );

  test('of GraphQL is in its form, also before the query is read', async () => {
    expect(codeOf((await server.send('/graphql', '{').expect(400)).body)).toBe('INVALID_JSON');
    expect(codeOf(await server.graphql('{ nothing }'))).toBe('GRAPHQL_VALIDATION_FAILED');
    expect(codeOf(await server.graphql('{'))).toBe('GRAPHQL_PARSE_FAILED');
  });
});

test("a request's log line has its id, which a caller may choose", async () => {
  await server.api.get('/v1/clusters?limit=1').set('X-Request-Id', 'trace-1').expect('X-Request-Id', 'trace-1');
  const line = await eventually('it is logged', () =>
    server.process.logs.find(({ requestId }) => requestId === 'trace-1'),
  );
  expect(line).toMatchObject({ level: 'info', method: 'GET', path: '/v1/clusters', status: 200 });
});

describe('the documents', () => {
  test('have an OpenAPI operation for every question, and no dangling reference', async () => {
    const document = await server.get('/openapi.json');
    for (const [name, { route, method }] of Object.entries<QuestionContract>(QUESTIONS)) {
      expect(document.paths[`/v1/clusters/{cluster}/${route}`][method.toLowerCase()].operationId).toBe(name);
    }
    const names = [...JSON.stringify(document).matchAll(/"\$ref":"([^"]*)"/g)].map(([, ref]) => ref);
    const defined = Object.keys(document.components.schemas).map((name) => `#/components/schemas/${name}`);
    expect(defined).toEqual(expect.arrayContaining(names));
  });

  test('describe every GraphQL type, field and argument', async () => {
    const types = Object.values((await schemaOf(server)).getTypeMap()).filter((type) => !isIntrospectionType(type));
    const parts = types.flatMap((type) => {
      const fields = isObjectType(type) || isInputObjectType(type) ? Object.values(type.getFields()) : [];
      const own = ['Query', 'Mutation'].includes(type.name) ? [] : [type];
      return [...own, ...fields, ...fields.flatMap((field) => field.args ?? [])].map((part) => ({ type, part }));
    });
    expect(parts.filter(({ part }) => !part.description).map(({ type, part }) => `${type}.${part.name}`)).toEqual([]);
  });

  /** The addresses in a page's tags. The text of its scripts and styles is left out, since it can quote tags. */
  async function assetsOf(path: string) {
    const page = await server.api.get(path).accept('text/html').expect(200).expect('Content-Type', /html/);
    const markup = page.text.replace(/(<(script|style)\b[^>]*>).*?<\/\2>/gs, '$1');
    const tags = markup.match(/<(?:script|link|img|iframe)\b[^>]*>/g) ?? [];
    const addresses = tags.flatMap((tag) => /\b(?:src|href)=["']([^"']+)/.exec(tag)?.[1] ?? []);
    return { text: page.text, tags, urls: addresses.map((address) => new URL(address, server.url + path)) };
  }

  test('at /docs load their assets from this server', async () => {
    const { urls } = await assetsOf('/docs');
    const loaded = urls.filter(({ protocol }) => protocol !== 'data:');
    expect(new Set(loaded.map(({ origin }) => origin))).toEqual(new Set([server.url]));
    for (const { pathname } of loaded) await server.api.get(pathname).expect(200);
  });

  test('at /graphql hold the whole explorer, and load nothing', async () => {
    const { text, tags, urls } = await assetsOf('/graphql');
    expect(tags.filter((tag) => tag.startsWith('<script'))).not.toHaveLength(0);
    expect(text.length).toBeGreaterThan(1_000_000);
    expect(urls.filter(({ protocol }) => protocol !== 'data:').map(String)).toEqual([]);
    expect(text.match(/(?:@import |url\()["']?https?:[^)\s]*/g)).toBeNull();
  });
});

test('GraphQL takes a query by GET or in any content type, but no mutation by GET', async () => {
  const data = { viewer: { role: 'ADMIN' } };
  await server.api.get('/graphql').query({ query: '{ viewer { role } }' }).expect(200, { data });
  await server.api.post('/graphql').type('form').send('{"query": "{ viewer { role } }"}').expect(200, { data });
  await server.api.get('/graphql').query({ query: 'mutation { putCluster(name: "a") { name } }' }).expect(405);
});
