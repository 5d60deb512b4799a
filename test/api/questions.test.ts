import { gzipSync } from 'node:zlib';
import { beforeAll, describe, expect, test } from '@jest/globals';
import { type QuestionContract, QUESTIONS } from '../../src/engine/contract/catalog.js';
import { DEMO_DUMP, dumpOf, EXAMPLE_MANIFEST, manifestOf } from './support/dumps.js';
import { codeOf, everyField, schemaOf } from './support/graphql.js';
import { useServer } from './support/server.js';

const server = useServer();
beforeAll(async () => {
  await server.upload('demo', DEMO_DUMP);
  await server.upload('small', dumpOf(2), { takenAt: '2026-01-01T00:00:00Z' });
});

/** Each question is asked with those of these fields that it takes. */
const FIELDS = {
  manifest: EXAMPLE_MANIFEST,
  nodes: ['general-1', 'memory-2'],
  ignoreDaemonSets: true,
  pool: 'np-general0',
  instanceTypes: ['S5.2XLARGE16'],
  changes: [{ label: { node: 'general-3', set: { 'example.com/rack': 'r7' } } }],
};

describe.each(Object.entries<QuestionContract>(QUESTIONS))('%s', (name, contract) => {
  const request = Object.fromEntries(Object.entries(FIELDS).filter(([field]) => field in contract.request.shape));

  async function overRest() {
    if (contract.method === 'POST') return server.ask('demo', contract.route, request);
    const query = Object.entries(request).map(
      ([field, value]) => `${field}=${encodeURIComponent(typeof value === 'string' ? value : JSON.stringify(value))}`,
    );
    return server.get(`/v1/clusters/demo/${contract.route}?${query.join('&')}`);
  }

  async function overGraphql(operation: 'query' | 'mutation', fieldName: string) {
    const schema = await schemaOf(server);
    const field = (operation === 'query' ? schema.getQueryType() : schema.getMutationType()).getFields()[fieldName];
    const given = field.args.filter((arg) => arg.name in request || arg.name === 'cluster');
    const declared = given.map((arg) => `$${arg.name}: ${arg.type}`);
    const passed = given.map((arg) => `${arg.name}: $${arg.name}`);
    const document = `${operation} (${declared}) { answer: ${fieldName}(${passed}) ${everyField(field.type)} }`;
    const { data, errors } = await server.graphql(document, { cluster: 'demo', ...request });
    expect(errors).toBeUndefined();
    return data.answer;
  }

  test('answers as its schema says, and the same over REST and GraphQL', async () => {
    const answer = await overRest();
    expect(contract.answer.parse(answer)).toEqual(answer);
    expect(answer).toMatchObject({ planId: null, snapshot: { cluster: 'demo' } });
    expect(await overGraphql('query', name)).toEqual(answer);
    expect(await server.ask('demo', contract.route, request)).toEqual(answer);
  });

  test('can be saved by a mutation', async () => {
    const answer = await overGraphql('mutation', `save${name[0].toUpperCase()}${name.slice(1)}`);
    expect(await server.get(`/v1/plans/${answer.planId}`)).toMatchObject({ question: name, answer });
  });
});

describe('the demo cluster', () => {
  test('takes the example Deployment', async () => {
    const { body } = await server.send('/v1/clusters/demo/fit', EXAMPLE_MANIFEST).expect(200);
    expect(body).toMatchObject({ verdict: 'FITS', workloads: [{ name: 'recommendations', placed: 4 }] });
  });

  test('has a node that drains well and one that is blocked', async () => {
    const drain = (node: string) => server.ask('demo', 'drain', { nodes: [node], ignoreDaemonSets: true });
    expect(await drain('general-1')).toMatchObject({ outcome: 'COMPLETED', recovered: true });
    expect(await drain('memory-2')).toMatchObject({ outcome: 'BLOCKED', blockers: [{ budget: 'shop/search' }] });
  });

  test('has a Pending pod, and records of it what the scheduler would say', async () => {
    const { workloads } = await server.ask('demo', 'explain', {});
    expect(workloads).toMatchObject([{ name: 'reports', message: workloads[0].observedMessage }]);
  });
});

describe('a request', () => {
  const fit = '/v1/clusters/small/fit';

  test.each([
    ['JSON', manifestOf(1)],
    ['YAML', `---\n${manifestOf(1)}`],
    ['UTF-16', Buffer.from(`\ufeff${manifestOf(1)}`, 'utf16le')],
  ])('may be a manifest in %s, with its options in the query string', async (_, manifest) => {
    const { body } = await server.send(`${fit}?replicas=20&verdicts=false`, manifest).expect(200);
    expect(body.workloads).toMatchObject([{ requested: 20, placed: 8, nodes: [] }]);
  });

  test('may be gzipped', async () => {
    await server
      .send(fit, gzipSync(manifestOf(1)))
      .set('Content-Encoding', 'gzip')
      .expect(200);
    await server.send(fit, manifestOf(1)).set('Content-Encoding', 'gzip').expect(400);
  });

  test('may have null for an absent field, at any depth', async () => {
    const plain = await server.ask('small', 'fit', { manifest: manifestOf(1), timing: {} });
    const nulls = { manifest: manifestOf(1), replicas: null, verdicts: null, timing: { podStartupSeconds: null } };
    expect(await server.ask('small', 'fit', nulls)).toEqual(plain);
    const query =
      'query ($m: String!) { fit(cluster: "small", manifest: $m, replicas: null, preemption: null) { fits } }';
    expect(await server.graphql(query, { m: manifestOf(1) })).toEqual({ data: { fit: { fits: true } } });
  });

  test.each([
    [{}, 'manifest'],
    [{ manifest: manifestOf(1), replica: 3 }, 'replica'],
    [{ manifest: manifestOf(1), replicas: -1 }, 'replicas'],
    [{ manifest: manifestOf(1), changes: [{ cordon: { nodes: 'a' } }] }, 'changes[0].cordon.nodes'],
    [{ manifest: manifestOf(1, { resources: { requests: { cpu: 'lots' } } }) }, 'resources.requests.cpu'],
  ])('that is malformed gets a 400 that names the place (%#)', async (request, path) => {
    const { body } = await server.api.post(fit).send(request).expect(400);
    expect(body.errors[0].path).toContain(path);
  });

  test('that is malformed gets the same code and place over GraphQL', async () => {
    const { body } = await server.api.post('/v1/clusters/small/drain').send({ timeoutSeconds: -1 }).expect(400);
    const { errors } = await server.graphql('{ drain(cluster: "small", timeoutSeconds: -1) { outcome } }');
    expect(errors[0].extensions).toMatchObject({ code: body.code, status: 400, errors: body.errors });
  });

  test.each([
    ['nowhere', {}, 404, 'CLUSTER_NOT_FOUND'],
    ['small', { snapshot: 'no-such-id' }, 404, 'SNAPSHOT_NOT_FOUND'],
    ['small', { maxSnapshotAgeSeconds: 60 }, 409, 'SNAPSHOT_TOO_OLD'],
    ['small', { nodes: ['node-9'] }, 404, 'NODE_NOT_FOUND'],
  ])('to %s with %j gets %d %s', async (cluster, fields, status, code) => {
    const response = await server.api.post(`/v1/clusters/${cluster}/drain`).send({ nodes: ['node-0'], ...fields });
    expect(response.body).toMatchObject({ status, code });
    expect(response.status).toBe(status);
  });

  test('fails alone, beside the other fields of its GraphQL query', async () => {
    const result = await server.graphql('{ cluster(name: "small") { name snapshot(id: "none") { id } } }');
    expect(result.data).toEqual({ cluster: { name: 'small', snapshot: null } });
    expect(codeOf(result)).toBe('SNAPSHOT_NOT_FOUND');
  });
});

test('GraphQL gives verdicts that are selected through an alias or a fragment', async () => {
  const { data } = await server.graphql(
    `query ($m: String!) { fit(cluster: "small", manifest: $m) { ...Verdicts } }
     fragment Verdicts on FitAnswer { all: workloads { ... on WorkloadFit { judged: nodes { name } } } }`,
    { m: manifestOf(1) },
  );
  expect(data.fit.all[0].judged).toEqual([{ name: 'node-0' }, { name: 'node-1' }]);
});
