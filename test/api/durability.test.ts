import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from '@jest/globals';
import { beginPost, dumpOf, manifestOf } from './support/dumps.js';
import { useServer } from './support/server.js';

const server = useServer();

async function nodesJudged(cluster: string, snapshot?: string) {
  const { workloads } = await server.ask(cluster, 'fit', { manifest: manifestOf(1), snapshot });
  return workloads[0].nodes.length;
}

test('kill -9 among uploads keeps every acknowledged snapshot, and leaves no part of another', async () => {
  const dump = dumpOf(200, 3);
  const acknowledged: string[] = [];
  for (const delay of [20, 150]) {
    const upload = async () => acknowledged.push((await server.upload('killed', dump)).id);
    await upload();
    const uploadUntilKilled = async () => {
      for (;;) await upload();
    };
    const senders = Promise.allSettled([uploadUntilKilled(), uploadUntilKilled(), uploadUntilKilled()]);
    await sleep(delay);
    await server.process.stop('SIGKILL');
    await senders;
    await server.start();
  }

  const { items } = await server.get('/v1/clusters/killed/snapshots');
  expect(items.map(({ id }) => id)).toEqual(expect.arrayContaining(acknowledged));
  for (const { id } of items) expect(await nodesJudged('killed', id)).toBe(200);
});

test('a failure late in the transaction leaves nothing, and shows the client no SQL', async () => {
  const alterTable = async (change: string) => {
    await server.process.stop();
    await server.storage.inspect((client) => client.query(`ALTER TABLE snapshot_chunks ${change}`));
    await server.start();
  };
  await alterTable('ADD CONSTRAINT broken CHECK (position < 0) NOT VALID');
  const response = await server.send('/v1/clusters/half/snapshots', dumpOf(1)).expect(500);
  expect(response.body.code).toBe('INTERNAL_ERROR');
  expect(response.text).not.toMatch(/snapshot_chunks|broken|prisma|\.js/i);
  expect(await server.process.logged('unexpected error')).toMatchObject({ requestId: response.body.requestId });
  await server.api.get('/v1/clusters/half').expect(404);
  await alterTable('DROP CONSTRAINT broken');
});

test('SIGTERM finishes the requests in flight, and takes no more', async () => {
  await server.upload('leaving', dumpOf(1));
  const upload = await beginPost(`${server.url}/v1/clusters/leaving/snapshots`, dumpOf(3));
  const question = await beginPost(`${server.url}/v1/clusters/leaving/fit`, manifestOf(1));
  const exited = server.process.stop('SIGTERM');
  await server.process.logged('shutting down');

  await expect(fetch(`${server.url}/livez`)).rejects.toThrow();
  expect(await question.finish()).toMatchObject({ status: 200, body: { fits: true } });
  expect(await upload.finish()).toMatchObject({ status: 201 });
  expect(await exited).toBe(0);
  await server.start();
  expect(await nodesJudged('leaving')).toBe(3);
});

test('uploads, saves and deletions at the same time do not collide', async () => {
  const cluster = '/v1/clusters/crowded';
  const statuses = new Set<number>();
  const round = async (deletesCluster: boolean) => {
    const uploaded = await server.send(`${cluster}/snapshots`, dumpOf(4, 2));
    expect(uploaded.status).toBe(201);
    const others = await Promise.all([
      server.api.post(`${cluster}/explain`).send({ save: true }),
      server.api.delete(deletesCluster ? cluster : `${cluster}/snapshots/${uploaded.body.id}`),
      server.api.put(cluster),
    ]);
    for (const { status } of others) statuses.add(status);
  };
  await Promise.all(Array.from({ length: 24 }, (_, index) => round(index % 6 === 2)));

  expect([200, 204, 404, 409]).toEqual(expect.arrayContaining([...statuses]));
  await server.upload('crowded', dumpOf(4));
  for (const { id } of (await server.get(`${cluster}/snapshots`)).items)
    expect(await nodesJudged('crowded', id)).toBe(4);
});
