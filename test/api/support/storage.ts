import { createHash, randomUUID } from 'node:crypto';
import { existsSync, readFileSync } from 'node:fs';
import { cp, mkdir, mkdtemp, rename, rm } from 'node:fs/promises';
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
  remove(): Promise<void>;
}

export const temporaryFolder = () => mkdtemp(join(tmpdir(), 'stowage-test-'));

async function withClient<Result>(config: pg.ClientConfig, use: (client: pg.Client) => Promise<Result>) {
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
    remove: async () => void (await asAdmin(`DROP DATABASE ${name} WITH (FORCE)`)),
  };
}

/** Creating the embedded database takes seconds, so it is done once and then copied. */
async function embeddedTemplate() {
  const hash = createHash('sha256');
  for (const file of ['prisma/schema.prisma', 'package-lock.json']) hash.update(readFileSync(inRoot(file)));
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
    remove: () => rm(folder, { recursive: true, force: true }),
  };
}

export const createStorage = () => (POSTGRES_URL ? postgresStorage(POSTGRES_URL) : embeddedStorage());
