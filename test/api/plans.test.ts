import { expect, test } from '@jest/globals';
import { RELEASE } from '../../src/runtime/package.js';
import { dumpOf, manifestOf } from './support/dumps.js';
import { useServer } from './support/server.js';

const server = useServer();

test('a question stores nothing unless it is told to', async () => {
  await server.upload('unsaved', dumpOf(1));
  await server.ask('unsaved', 'fit', { manifest: manifestOf(1) });
  await server.api.post('/v1/clusters/unsaved/fit').send({ manifest: 'kind: [', save: true }).expect(400);
  expect(await server.get('/v1/clusters/unsaved/plans')).toEqual({ items: [], nextCursor: null, totalCount: 0 });
});

test('a saved plan is read back after a restart, with the release and the settings that gave it', async () => {
  await server.api.put('/v1/clusters/kept').send({ settings: { kubernetesVersion: 'v1.33.0' } });
  await server.upload('kept', dumpOf(1));
  const answer = await server.ask('kept', 'fit', { manifest: manifestOf(9), save: true });
  await server.api.put('/v1/clusters/kept').send({});
  await server.restart();

  const plan = await server.get(`/v1/plans/${answer.planId}`);
  expect(plan).toMatchObject({
    question: 'fit',
    result: 'DOES_NOT_FIT',
    release: RELEASE,
    snapshot: answer.snapshot,
    settings: { kubernetesVersion: 'v1.33.0' },
  });
  expect(plan.answer).toEqual(answer);
  const { data } = await server.graphql(`{ plan(id: "${plan.id}") { request answer fit { fits } drain { outcome } } }`);
  expect(data.plan).toEqual({ request: plan.request, answer, fit: { fits: false }, drain: null });
  expect((await server.ask('kept', 'fit', plan.request)).workloads).toMatchObject([{ requested: 9, placed: 4 }]);
});

test('plans are listed newest first', async () => {
  await server.upload('listed', dumpOf(1));
  const older = await server.ask('listed', 'explain', { save: true });
  const newer = await server.ask('listed', 'drain', { nodes: ['node-0'], save: true });
  const first = await server.get('/v1/clusters/listed/plans?limit=1');
  const second = await server.get(`/v1/clusters/listed/plans?limit=1&cursor=${first.nextCursor}`);
  expect([...first.items, ...second.items]).toMatchObject([
    { id: newer.planId, result: 'COMPLETED' },
    { id: older.planId },
  ]);
});

test('a list tells each plan in words, without the secrets of its question', async () => {
  await server.upload('told', dumpOf(2));
  const patches = [
    {
      workload: { name: 'api' },
      op: 'add',
      path: '/spec/template/spec/containers/0/env',
      value: [{ name: 'KEY', value: 'hunter2' }],
    },
  ];
  const changes = Array.from({ length: 11 }, () => ({ cordon: { node: 'node-0' } }));
  await server.ask('told', 'fit', { manifest: manifestOf(1), patches, save: true });
  await server.ask('told', 'fit', { manifest: manifestOf(1), changes, save: true });
  const { items } = await server.get('/v1/clusters/told/plans');
  expect(items[0].summary).toMatchObject({
    subject: 'Fit of Deployment default/api',
    safety: 'CAUTION',
    headline: expect.stringMatching(/^Fits, but .*changes are assumed$/),
    assumptions: [...changes.slice(1).map(() => 'Cordon node-0'), 'And 1 more'],
  });
  expect(items[1].summary.assumptions).toEqual([expect.stringContaining('containers/0/env')]);
  expect(JSON.stringify(items)).not.toContain('hunter2');
});

test('a plan holds its snapshot back until it is deleted', async () => {
  const { id } = await server.upload('pinned', dumpOf(1));
  const { planId } = await server.ask('pinned', 'explain', { save: true });
  const deleteSnapshot = () => server.api.delete(`/v1/clusters/pinned/snapshots/${id}`);
  expect((await deleteSnapshot().expect(409)).body.code).toBe('SNAPSHOT_IN_USE');
  await server.api.delete(`/v1/plans/${planId}`).expect(204);
  expect((await server.api.get(`/v1/plans/${planId}`).expect(404)).body.code).toBe('PLAN_NOT_FOUND');
  await deleteSnapshot().expect(204);
});

test('a query opens an answer only for its large fields, and once for a plan that has no outline', async () => {
  await server.upload('wide', dumpOf(100));
  const save = async () => (await server.ask('wide', 'fit', { manifest: manifestOf(1), save: true })).planId;
  const [recent, released] = [await save(), await save()];
  const whileStopped = async (sql: string, ...ids: string[]) => {
    await server.process.stop();
    await server.storage.inspect((client) => client.query(`UPDATE plans SET ${sql} WHERE id = ANY($1)`, [ids]));
    await server.start();
  };
  const read = (fields: string) =>
    server.graphql(`{ cluster(name: "wide") { plans { nodes { fit { ${fields} } } } } }`);
  const both = (fit: object | null) => ({ cluster: { plans: { nodes: [{ fit }, { fit }] } } });

  await whileStopped('outline = NULL', released);
  const large = await read('yes: fits ... on FitAnswer { workloads { placed } }');
  expect(large).toEqual({ data: both({ yes: true, workloads: [{ placed: 1 }] }) });

  // Whatever opens an answer now fails.
  await whileStopped(`answer = ''`, recent, released);
  expect(await read('fits verdict')).toEqual({ data: both({ fits: true, verdict: 'FITS' }) });
  expect((await read('workloads { placed }')).data).toEqual(both(null));
});
