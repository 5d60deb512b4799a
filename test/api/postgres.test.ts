import { afterAll, beforeAll, describe, expect, test } from '@jest/globals';
import { beginPost, dumpOf, manifestOf } from './support/dumps.js';
import { codeOf } from './support/graphql.js';
import { eventually } from './support/process.js';
import { proxyTo } from './support/proxy.js';
import { TestServer } from './support/server.js';
import { createStorage, embeddedStorage, POSTGRES_URL } from './support/storage.js';

// The embedded database has one process, and goes away only with it.
(POSTGRES_URL ? describe : describe.skip)('two replicas on PostgreSQL', () => {
  const one = new TestServer();
  const other = new TestServer();
  let proxy: Awaited<ReturnType<typeof proxyTo>>;

  beforeAll(async () => {
    const storage = await createStorage();
    proxy = await proxyTo(storage.env.DATABASE_URL);
    await Promise.all([one.start(storage), other.start({ ...storage, env: { DATABASE_URL: proxy.url } })]);
  });

  afterAll(async () => {
    await other.process.stop();
    proxy.cut();
    await one.dispose();
  });

  const fit = (cluster: string, replicas: number) => other.ask(cluster, 'fit', { manifest: manifestOf(replicas) });

  test('that start together apply each migration once', () => {
    const applied = [one, other].flatMap(({ process }) => process.logs.flatMap(({ migration }) => migration ?? []));
    expect(applied.filter((name) => name === '0001_initial')).toHaveLength(1);
  });

  test("see each other's uploads and deletions at once", async () => {
    await one.upload('shared', dumpOf(1));
    expect(await fit('shared', 8)).toMatchObject({ fits: false });
    const { id } = await one.upload('shared', dumpOf(2));
    expect(await fit('shared', 8)).toMatchObject({ fits: true, snapshot: { id } });
    await one.api.delete(`/v1/clusters/shared/snapshots/${id}`).expect(204);
    expect(await fit('shared', 8)).toMatchObject({ fits: false });
    await other.api.post('/v1/clusters/shared/explain').send({ snapshot: id }).expect(404);
  });

  test("see each other's settings at once", async () => {
    await one.upload('versioned', dumpOf(1));
    const message = async () => (await fit('versioned', 5)).workloads[0].message;
    expect(await message()).toContain('no new claims to deallocate');
    await one.api
      .put('/v1/clusters/versioned')
      .send({ settings: { kubernetesVersion: 'v1.31.0' } })
      .expect(200);
    expect(await message()).not.toContain('no new claims to deallocate');
  });

  test('refuse a token as soon as either revokes it', async () => {
    const { body: token } = await one.api.post('/v1/tokens').send({ name: 'shared', role: 'READ' });
    await other.as(token.secret).api.get('/v1/clusters').expect(200);
    await one.api.delete(`/v1/tokens/${token.id}`).expect(204);
    await other.as(token.secret).api.get('/v1/clusters').expect(401);
  });

  test('store an upload that is sent to both under one key once', async () => {
    const upload = (replica: TestServer) =>
      replica.send('/v1/clusters/keyed/snapshots', dumpOf(1)).set('Idempotency-Key', 'k');
    await Promise.all([one, other, one, other].map((replica) => upload(replica).expect(201)));
    expect((await one.get('/v1/clusters/keyed/snapshots')).totalCount).toBe(1);
  });

  test('answer 503 while the database is away, and recover with no restart', async () => {
    await other.upload('outage', dumpOf(1));
    const upload = await beginPost(`${other.url}/v1/clusters/outage/snapshots`, dumpOf(2));
    proxy.cut();

    const unavailable = { status: 503, body: { code: 'DATABASE_UNAVAILABLE' } };
    expect(await upload.finish()).toMatchObject(unavailable);
    expect(await other.api.post('/v1/clusters/outage/explain')).toMatchObject(unavailable);
    expect(await other.api.put('/v1/clusters/outage')).toMatchObject(unavailable);
    expect(await other.api.get('/readyz')).toMatchObject(unavailable);
    expect(codeOf(await other.graphql('{ clusters { totalCount } }'))).toBe('DATABASE_UNAVAILABLE');
    await other.api.get('/livez').expect(200);

    await proxy.mend();
    await other.api.get('/readyz').expect(200);
    expect(await fit('outage', 5)).toMatchObject({ fits: false });
  });

  test('answer 503 when PostgreSQL ends a session in mid-transaction, and store nothing', async () => {
    await one.storage.inspect(async (client) => {
      await client.query('BEGIN; LOCK TABLE snapshot_chunks');
      const upload = other.send('/v1/clusters/ended/snapshots', dumpOf(1)).then(({ status }) => status);
      const endWaiter = `SELECT pg_terminate_backend(pid) FROM pg_locks
        WHERE NOT granted AND relation = 'snapshot_chunks'::regclass
          AND database = (SELECT oid FROM pg_database WHERE datname = current_database())`;
      await eventually('the upload waits', async () => (await client.query(endWaiter)).rowCount);
      expect(await upload).toBe(503);
    });
    await other.api.get('/v1/clusters/ended').expect(404);
  });

  test("take the embedded database's snapshots by export", async () => {
    const laptop = await new TestServer().start(await embeddedStorage());
    try {
      const { takenAt, counts } = await laptop.upload('moved', dumpOf(3, 2));
      const exported = await fetch(`${laptop.url}/v1/clusters/moved/snapshots/latest/export`);
      expect(await one.upload('moved', new Uint8Array(await exported.arrayBuffer()))).toMatchObject({
        takenAt,
        counts,
      });
    } finally {
      await laptop.dispose();
    }
  });
});
