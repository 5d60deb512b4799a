import { gunzipSync } from 'node:zlib';
import { expect, test } from '@jest/globals';
import { dumpOf, manifestOf } from './support/dumps.js';
import { eventually } from './support/process.js';
import { useServer } from './support/server.js';

const server = useServer({ STOWAGE_JOB_POLL_SECONDS: '0.5' });
const inSeconds = (seconds: number) => new Date(Date.now() + seconds * 1000).toISOString();
const countOf = async (path: string) => (await server.get(`/v1/clusters/${path}`)).totalCount;

test('a snapshot stays until its watches have run, and goes then', async () => {
  const settings = { retention: { maxSnapshots: 1 } };
  await server.api.put('/v1/clusters/busy').send({ settings }).expect(200);
  await server.api
    .put('/v1/clusters/busy/watches/api')
    .send({ manifest: manifestOf(1) })
    .expect(200);
  await Promise.all([1, 2, 3, 4, 5, 6, 7].map((nodes) => server.upload('busy', dumpOf(nodes))));
  await eventually('one snapshot is left', async () => (await countOf('busy/snapshots')) === 1);
  await eventually('it is answered too', async () => (await countOf('busy/watches/api/results')) === 7, 30);
  expect(server.process.logs.filter(({ level }) => level !== 'info')).toEqual([]);
});

test("a time in the future is refused, in a parameter and in an export, but not a clock's skew", async () => {
  const path = '/v1/clusters/early/snapshots';
  const refusal = { status: 400, body: { errors: [{ path: 'takenAt', message: expect.stringContaining('future') }] } };
  expect(await server.send(path, dumpOf(1)).query({ takenAt: inSeconds(3600) })).toMatchObject(refusal);

  const { takenAt } = await server.upload('early', dumpOf(1), { takenAt: inSeconds(120) });
  const exported = gunzipSync(await (await fetch(`${server.url}${path}/latest/export`)).arrayBuffer()).toString();
  const mistyped = exported.replace(takenAt, '2962-01-01T00:00:00Z');
  expect(await server.send(path, mistyped)).toMatchObject(refusal);
  expect(await countOf('early/snapshots')).toBe(1);
  await server.upload('early', mistyped, { takenAt: inSeconds(-60) });
});

test("times are stored as they are meant, whatever the database's zone", async () => {
  const settings = { retention: { maxAgeSeconds: 3600 } };
  await server.api.put('/v1/clusters/fresh').send({ settings }).expect(200);
  const times = [inSeconds(-600), inSeconds(-60)];
  for (const takenAt of [...times, inSeconds(-7200)]) await server.upload('fresh', dumpOf(1), { takenAt });
  await eventually('the old one is deleted', async () => (await countOf('fresh/snapshots')) < 3);
  expect(await countOf('fresh/snapshots')).toBe(2);
  const { rows } = await server.get(`/v1/clusters/fresh/history?resources=cpu&from=${inSeconds(-3600)}`);
  expect(rows.map(({ takenAt }) => takenAt)).toEqual(times);
  const { createdAt } = await server.get('/v1/clusters/fresh');
  expect(Math.abs(Date.parse(createdAt) - Date.now())).toBeLessThan(600_000);
});
