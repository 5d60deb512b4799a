import { randomUUID } from 'node:crypto';
import { afterEach, beforeEach, describe, expect, test } from '@jest/globals';
import { pino } from 'pino';
import { Config } from '../../src/server/platform/config.js';
import { connect } from '../../src/server/platform/database/connection.js';
import { dumpOf, manifestOf } from './support/dumps.js';
import { eventually } from './support/process.js';
import { TestServer } from './support/server.js';
import { createStorage, POSTGRES_URL, restoreFirstRelease, type Storage, withClient } from './support/storage.js';

const IN_USE = {
  tokens: [{ id: randomUUID(), sequence: 1, name: 'ci', hash: 'x', role: 'READ', created_at: '2026-01-01T00:00:00Z' }],
};

// The embedded database has one role, and no URL.
(POSTGRES_URL ? describe : describe.skip)('the schema', () => {
  let storage: Storage;
  let role: string;
  const sql = (text: string) => storage.inspect((client) => client.query(text));
  const asAdmin = (query = '') => `${storage.env.DATABASE_URL}${query}`;
  const asRole = (query = '') => asAdmin(query).replace('postgres@', `${role}@`);
  const released = (url: string, tables = {}) =>
    withClient({ connectionString: url }, (client) => restoreFirstRelease(client, tables));

  async function schemasOf(url: string) {
    const connection = await connect(new Config({ DATABASE_URL: url }), pino({ level: 'silent' }));
    await connection.close();
    return { ...connection.schemas };
  }

  /** Goes through Prisma's queries, raw ones and a job. */
  async function expectToServe(url: string) {
    const server = await new TestServer({ STOWAGE_JOB_POLL_SECONDS: '0.5' }).start({
      ...storage,
      env: { DATABASE_URL: url },
    });
    try {
      await server.upload('shop', dumpOf(1));
      await server.api.post('/v1/tokens').send({ name: 'ci', role: 'READ' }).expect(201);
      const watch = '/v1/clusters/shop/watches/api';
      await server.api
        .put(watch)
        .send({ manifest: manifestOf(1) })
        .expect(200);
      await eventually('the watch is answered', async () => (await server.get(watch)).latest);
      expect((await server.get('/v1/clusters/shop/history?resources=cpu')).rows).toHaveLength(1);
    } finally {
      await server.process.stop('SIGKILL');
    }
  }

  beforeEach(async () => {
    storage = await createStorage();
    role = `role_${randomUUID().slice(0, 8)}`;
    await sql(`CREATE ROLE ${role} LOGIN`);
  });
  afterEach(() => storage.remove());

  test("is the role's own, even if the role may create no other, and holds everything", async () => {
    await sql(`CREATE SCHEMA AUTHORIZATION ${role}`);
    await expectToServe(asRole());
    const { rows } = await sql(`SELECT DISTINCT schemaname FROM pg_stat_user_tables`);
    expect(rows).toEqual([{ schemaname: role }]);
  });

  test('is the one that the URL names, beside another installation and apart from its jobs', async () => {
    expect(await schemasOf(asAdmin())).toEqual({ tables: 'public', jobs: 'pgboss' });
    expect(await schemasOf(asAdmin('?schema=staging'))).toEqual({ tables: 'staging', jobs: 'staging' });
    await expectToServe(asAdmin('?schema=Team-A'));
    const { rows } = await sql(`SELECT name FROM "Team-A".clusters UNION ALL SELECT 'stray' FROM public.clusters`);
    expect(rows).toEqual([{ name: 'shop' }]);
    expect(await schemasOf(asAdmin())).toEqual({ tables: 'public', jobs: 'pgboss' });
  });

  test('stays public at every start, where the first release ignored the one in the URL', async () => {
    await released(asAdmin(), IN_USE);
    expect(await schemasOf(asAdmin('?schema=stowage'))).toEqual({ tables: 'public', jobs: 'pgboss' });
    expect(await schemasOf(asAdmin('?schema=stowage'))).toEqual({ tables: 'public', jobs: 'pgboss' });
    const apart = asAdmin('?schema=other&options=-csearch_path%3Dother');
    expect(await schemasOf(apart)).toEqual({ tables: 'other', jobs: 'other' });
  });

  test("stays the role's own, where the first release put its tables", async () => {
    await sql(`CREATE SCHEMA AUTHORIZATION ${role}; CREATE SCHEMA pgboss AUTHORIZATION ${role}`);
    await released(asRole());
    expect(await schemasOf(asRole('?schema=public'))).toEqual({ tables: role, jobs: 'pgboss' });
    await expectToServe(asRole());
  });

  test('stays the one with the data, when the role has got its own since', async () => {
    await released(asAdmin(), IN_USE);
    await sql('CREATE SCHEMA postgres');
    expect(await schemasOf(asAdmin())).toMatchObject({ tables: 'public' });
    await released(asAdmin());
    expect(await schemasOf(asAdmin())).toMatchObject({ tables: 'public' });
  });

  test("is not another role's, whose tables this one may not read", async () => {
    await released(asAdmin(), IN_USE);
    await sql(`CREATE SCHEMA AUTHORIZATION ${role}`);
    expect(await schemasOf(asRole())).toEqual({ tables: role, jobs: role });
  });
});
