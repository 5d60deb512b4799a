import { beforeAll, describe, expect, test } from '@jest/globals';
import { gunzipSync } from 'node:zlib';
import { type QuestionName, QUESTIONS } from '../../src/engine/contract/catalog.js';
import { DEMO_DUMP, dumpOf, manifestOf } from './support/dumps.js';
import { codeOf } from './support/graphql.js';
import { ENDLESS_CHANGES, newCaller, SLOW_CONSOLIDATION, untilLoad } from './support/long-work.js';
import { eventually } from './support/process.js';
import { type Client, TestServer, useServer } from './support/server.js';
import { POSTGRES_URL } from './support/storage.js';

const SETTINGS = { STOWAGE_JOB_POLL_SECONDS: '0.5', STOWAGE_MAX_JOBS: '2' };
const server = useServer(SETTINGS);
beforeAll(async () => {
  await server.upload('demo', DEMO_DUMP);
  await server.upload('split', dumpOf(250, 2));
  await server.upload('large', dumpOf(3000));
});

const post = (client: Client, path: string, body: object, prefer = 'respond-async') =>
  client.api.post(`/v1/clusters/${path}`).set('Prefer', prefer).send(body);
const start = async (path: string, body: object = {}, client: Client = server) =>
  (await post(client, path, body).expect(202)).body.id as string;
const startEndless = (client?: Client) => start('large/explain', { changes: ENDLESS_CHANGES }, client);
const cancel = async (id: string) => (await server.api.post(`/v1/jobs/${id}/cancel`).expect(200)).body;

function ended(id: string, client: Client = server) {
  return eventually('the job has ended', async () => {
    const job = await client.get(`/v1/jobs/${id}`);
    return job.endedAt && job;
  });
}
async function resultOf(id: string, client: Client = server) {
  expect(await ended(id, client)).toMatchObject({ state: 'SUCCEEDED', progress: 1, error: null });
  return client.get(`/v1/jobs/${id}/result`);
}

const SECRET = 'hunter2-never-stored';
/** The custom resource gives a warning, which a job must not lose. */
const manifest = [
  manifestOf(2, { env: [{ name: 'PASSWORD', value: SECRET }] }),
  JSON.stringify({ apiVersion: 'example.com/v1', kind: 'Widget', metadata: { name: 'w' }, spec: { key: SECRET } }),
].join('\n---\n');

test.each([
  ['demo/fit', { manifest, patches: [{ workload: { name: 'api' }, op: 'replace', path: '/spec/replicas', value: 3 }] }],
  ['demo/capacity', { changes: [{ apply: { manifest } }] }],
  ['demo/upgrade', { nodes: ['general-1', 'general-2'], ignoreDaemonSets: true }],
  ['demo/consolidate', { deleteEmptyDirData: true }],
  ['split/drainability', { force: true }],
  ['split/resilience', {}],
  ['split/drainability', { kubernetesVersion: 'v1.36' }],
])('a job for %s gives the answer that the route does', async (path, request) => {
  const { body, headers } = await post(server, path, request).expect(202).expect('Preference-Applied', 'respond-async');
  expect(headers.location).toBe(`/v1/jobs/${body.id}`);
  const [cluster, route] = path.split('/');
  expect(await resultOf(body.id)).toEqual(await server.ask(cluster, route, request));
});

test('every question has its mutation, and its typed answer on a job', async () => {
  const { data } = await server.graphql(
    '{ a: __type(name: "Mutation") { fields { name } } b: __type(name: "Job") { fields { name } } }',
  );
  const fields = [...data.a.fields, ...data.b.fields].map(({ name }) => name.toLowerCase());
  const names = (Object.keys(QUESTIONS) as QuestionName[]).map((name) => name.toLowerCase());
  expect(fields).toEqual(expect.arrayContaining(names.flatMap((name) => [name, `start${name}`])));
});

test('GraphQL starts a job, saves its plan and reads its answer', async () => {
  const { id } = (await server.graphql('mutation { startDrainability(cluster: "split", save: true) { id } }')).data
    .startDrainability;
  const answer = await resultOf(id);
  const { data } = await server.graphql(`{ job(id: "${id}") { answer drainability { nodes { name } } fit { fits } } }`);
  expect(data.job).toEqual({ answer, drainability: { nodes: answer.nodes.map(({ name }) => ({ name })) }, fit: null });
  expect((await server.get(`/v1/plans/${answer.planId}`)).answer).toEqual(answer);
});

test("a job fails with its question's error", async () => {
  const id = await start('demo/drain', { nodes: ['absent'] });
  expect(await ended(id)).toMatchObject({ state: 'FAILED', error: { code: 'NODE_NOT_FOUND' } });
  const { body } = await server.api.get(`/v1/jobs/${id}/result`).expect(404);
  expect(body).toMatchObject({ code: 'NODE_NOT_FOUND', errors: [{ path: 'nodes[0]' }] });
});

test('a client that would wait gets the answer if it is quick, and else a job, which cancelling stops', async () => {
  await post(server, 'demo/capacity', {}, 'wait=50; x, Respond-Async').expect(200);
  const { id } = (
    await post(server, 'large/explain', { changes: ENDLESS_CHANGES }, 'respond-async, wait=1').expect(202)
  ).body;
  await eventually('it runs', async () => (await server.get(`/v1/jobs/${id}`)).state === 'RUNNING');
  await untilLoad(server, 1, 0);
  expect((await server.api.get(`/v1/jobs/${id}/result`).expect(409)).body.code).toBe('JOB_NOT_FINISHED');
  expect(await cancel(id)).toMatchObject({ state: 'CANCELLED' });
  await untilLoad(server, 0, 0);
  expect((await server.api.get(`/v1/jobs/${id}/result`).expect(409)).body.code).toBe('JOB_CANCELLED');
});

test('a consolidation that is cancelled gives its best plan so far', async () => {
  const id = await start('large/consolidate', SLOW_CONSOLIDATION);
  await untilLoad(server, 1, 0);
  expect(await cancel(id)).toMatchObject({ state: 'CANCELLED', endedAt: null, hasAnswer: false });
  expect(await ended(id)).toMatchObject({ state: 'CANCELLED', hasAnswer: true });
  expect(await server.get(`/v1/jobs/${id}/result`)).toMatchObject({ stopped: true, nodesBefore: 3000 });
  const { data } = await server.graphql(`{ job(id: "${id}") { consolidate { stopped } } }`);
  expect(data.job.consolidate).toEqual({ stopped: true });
});

test('a caller has only so many jobs, and they hold up no quick question', async () => {
  const ids = [await startEndless(), await startEndless()];
  expect((await post(server, 'demo/capacity', {}).expect(429)).body.code).toBe('TOO_MANY_JOBS');
  await untilLoad(server, 2, 0);
  await server.ask('demo', 'capacity', {});
  for (const id of ids) expect(await cancel(id)).toMatchObject({ state: 'CANCELLED' });
});

test("a job is its caller's, and that of its cluster's administrators", async () => {
  const owner = await newCaller(server, { role: 'READ', clusters: ['demo'] });
  await post(owner, 'split/capacity', {}).expect(403);
  await post(owner, 'demo/capacity', { save: true }).expect(403);
  const id = await start('demo/capacity', {}, owner);
  await resultOf(id, owner);
  expect((await owner.get('/v1/jobs')).items).toMatchObject([{ id }]);
  await (await newCaller(server, { role: 'ADMIN', clusters: ['demo'] })).get(`/v1/jobs/${id}/result`);
  for (const grant of [{ role: 'UPLOAD' }, { role: 'ADMIN', clusters: ['nowhere'] }]) {
    const other = await newCaller(server, grant);
    await other.api.get(`/v1/jobs/${id}/result`).expect(404);
    expect(codeOf(await other.graphql(`mutation { cancelJob(id: "${id}") { id } }`))).toBe('JOB_NOT_FOUND');
    expect((await other.get('/v1/jobs')).items).toEqual([]);
  }
});

test('a patch that sets a secret field is refused, since a job could not keep it', async () => {
  const path = '/spec/template/spec/containers/0/args';
  const patches = [{ workload: { name: 'api' }, op: 'add', path, value: [SECRET] }];
  const { body } = await post(server, 'demo/fit', { manifest, patches }).expect(400);
  expect(body).toMatchObject({ code: 'PATCH_NOT_STORABLE', errors: [{ path: 'patches[0].value' }] });
});

test('a job that is killed with its server is stored without secrets, and taken up again', async () => {
  const done = await start('demo/capacity');
  const answer = await resultOf(done);
  const id = await start('large/fit', { manifest, changes: ENDLESS_CHANGES });
  await untilLoad(server, 1, 0);
  await server.process.stop('SIGKILL');
  const { rows } = await server.storage.inspect((client) =>
    client.query('SELECT request FROM question_jobs WHERE id = $1', [id]),
  );
  expect(gunzipSync(rows[0].request).toString()).toMatch(new RegExp(`^(?!.*${SECRET}).*secretsDigest`));
  await server.start();
  await untilLoad(server, 1, 0);
  await cancel(id);
  expect(await resultOf(done)).toEqual(answer);
});

(POSTGRES_URL ? test : test.skip)('another replica takes the parts that this one has no worker for', async () => {
  const ids = [await startEndless(), await startEndless()];
  await untilLoad(server, 2, 0);
  const id = await start('split/drainability', {}, await newCaller(server));
  const other = new TestServer(SETTINGS);
  try {
    await other.start(server.storage);
    expect(await resultOf(id, other)).toEqual(await server.ask('split', 'drainability', {}));
    for (const endless of ids) await other.api.post(`/v1/jobs/${endless}/cancel`).expect(200);
    await untilLoad(server, 0, 0);
  } finally {
    await other.process.stop('SIGKILL');
  }
});

describe('with short deadlines', () => {
  const hasty = useServer({ ...SETTINGS, STOWAGE_JOB_TIMEOUT_SECONDS: '1', STOWAGE_JOB_KEEP_SECONDS: '3' });

  test('a job fails at its own, and then expires', async () => {
    await hasty.upload('large', dumpOf(3000));
    const id = await startEndless(hasty);
    expect((await ended(id, hasty)).error.code).toBe('DEADLINE_EXCEEDED');
    await eventually('it is gone', async () => (await hasty.api.get(`/v1/jobs/${id}`)).status === 404);
  });
});
