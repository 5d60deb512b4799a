import { createHash, randomUUID } from 'node:crypto';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { appendFile, cp, mkdir, mkdtemp, rename, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import pg from 'pg';
import { inRoot, ServerProcess } from './process.js';

/** Set by `.ci/with-postgres`. Without it, the tests run on the embedded database. */
export const POSTGRES_URL = process.env.TEST_DATABASE_URL;

/** An empty database of one test file's own. */
export interface Storage {
  /** The settings that point a server at it. */
  readonly env: Record<string, string>;
  /** The embedded database can be read only while no server has it. */
  inspect<Result>(read: (client: pg.Client) => Promise<Result>): Promise<Result>;
  /** Gives new sessions this time zone. */
  setZone(zone: string): Promise<unknown>;
  remove(): Promise<void>;
}

export const temporaryFolder = () => mkdtemp(join(tmpdir(), 'stowage-test-'));

export async function withClient<Result>(config: pg.ClientConfig, use: (client: pg.Client) => Promise<Result>) {
  const client = new pg.Client(config);
  await client.connect();
  try {
    return await use(client);
  } finally {
    await client.end();
  }
}

async function postgresStorage(adminUrl: string): Promise<Storage> {
  const name = `stowage_test_${randomUUID().replaceAll('-', '')}`;
  const asAdmin = (sql: string) => withClient({ connectionString: adminUrl }, (client) => client.query(sql));
  await asAdmin(`CREATE DATABASE ${name}`);
  const url = new URL(`/${name}`, adminUrl).href;
  return {
    env: { DATABASE_URL: url },
    inspect: (read) => withClient({ connectionString: url }, read),
    setZone: (zone) => asAdmin(`ALTER DATABASE ${name} SET timezone = '${zone}'`),
    remove: async () => void (await asAdmin(`DROP DATABASE ${name} WITH (FORCE)`)),
  };
}

/** Creating the embedded database takes seconds, so it is done once and then copied. */
async function embeddedTemplate() {
  const hash = createHash('sha256');
  for (const file of ['prisma/schema.prisma', 'package-lock.json']) hash.update(readFileSync(inRoot(file)));
  hash.update(readdirSync(inRoot('prisma/migrations')).join());
  const template = inRoot(`.cache/test-data-${hash.digest('hex').slice(0, 12)}`);
  if (existsSync(template)) return template;
  await mkdir(inRoot('.cache'), { recursive: true });
  const draft = await mkdtemp(`${template}-`);
  const server = new ServerProcess({ STOWAGE_DATA_DIR: draft });
  await server.listening();
  await server.stop();
  // Another test file may have been quicker.
  await rename(draft, template).catch(() => rm(draft, { recursive: true }));
  return template;
}

export async function embeddedStorage(): Promise<Storage> {
  const folder = await temporaryFolder();
  await cp(await embeddedTemplate(), folder, { recursive: true });
  return {
    env: { STOWAGE_DATA_DIR: folder },
    async inspect(read) {
      const { startEmbeddedDatabase } = await import(inRoot('dist/server/platform/database/embedded.js'));
      const database = await startEmbeddedDatabase(folder);
      return withClient({ host: database.socketFolder, user: 'postgres' }, read).finally(() => database.stop());
    },
    setZone: (zone) => appendFile(join(folder, 'database/pgdata/postgresql.conf'), `\ntimezone = '${zone}'\n`),
    remove: () => rm(folder, { recursive: true, force: true }),
  };
}

/** Leaves the database as the first release would have made it, with these rows by table. */
export async function restoreFirstRelease(client: pg.Client, tables: Record<string, object[]> = {}) {
  const sql = readFileSync(inRoot('prisma/migrations/0001_initial/migration.sql'), 'utf8').replaceAll('\r\n', '\n');
  await client.query(sql);
  await client.query(`CREATE TABLE _prisma_migrations (
    id VARCHAR(36) PRIMARY KEY, checksum VARCHAR(64) NOT NULL, finished_at TIMESTAMPTZ,
    migration_name VARCHAR(255) NOT NULL, logs TEXT, rolled_back_at TIMESTAMPTZ,
    started_at TIMESTAMPTZ NOT NULL DEFAULT now(), applied_steps_count INTEGER NOT NULL DEFAULT 0)`);
  await client.query(`INSERT INTO _prisma_migrations VALUES ($1, $2, now(), '0001_initial')`, [
    randomUUID(),
    createHash('sha256').update(sql).digest('hex'),
  ]);
  for (const [table, rows] of Object.entries(tables)) {
    const insert = `INSERT INTO ${table} SELECT * FROM json_populate_recordset(null::${table}, $1)`;
    await client.query(insert, [JSON.stringify(rows)]);
  }
}

export const createStorage = () => (POSTGRES_URL ? postgresStorage(POSTGRES_URL) : embeddedStorage());
