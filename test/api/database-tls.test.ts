import { spawnSync } from 'node:child_process';
import { copyFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from '@jest/globals';
import { pino } from 'pino';
import { DatabaseUrl } from '../../src/server/platform/database/database-url.js';
import { reachServer } from '../../src/server/platform/database/endpoint.js';
import { dumpOf } from './support/dumps.js';
import { ServerProcess } from './support/process.js';
import { Client } from './support/server.js';
import { POSTGRES_URL, temporaryFolder, withClient } from './support/storage.js';

const { TEST_TLS_DATABASE_URL: TLS_URL, TEST_POSTGRES_FOLDER: FOLDER = '', TEST_PSQL: PSQL = '' } = process.env;
const USES_TLS = 'SELECT ssl FROM pg_stat_ssl WHERE pid = pg_backend_pid()';
const [CA, OTHER_CA] = [join(FOLDER, 'ca.crt'), join(FOLDER, 'other-ca.crt')];

/** The certificate names `localhost`, and so not `127.0.0.1`. */
const at = (host: string, query = '', user = 'postgres') =>
  `postgresql://${user}@${host}:${TLS_URL && new URL(TLS_URL).port}/postgres?${query}`;

async function stowage(url: string, env: Record<string, string> = {}) {
  const { client } = await reachServer(new DatabaseUrl(url, env), pino({ level: 'silent' }));
  const { rows } = await client.query(USES_TLS).finally(() => client.end());
  return rows[0].ssl ? 'TLS' : 'plain';
}

function psql(url: string, env: Record<string, string> = {}) {
  const { status, stdout } = spawnSync(PSQL, ['-XAtw', '-c', USES_TLS, url], { env, encoding: 'utf8' });
  if (status !== 0) return 'refused';
  return stdout.trim() === 't' ? 'TLS' : 'plain';
}

// The embedded database is reached through a socket.
(TLS_URL ? describe : describe.skip)('DATABASE_URL, with TLS from a private CA', () => {
  let keys: string;
  beforeAll(async () => {
    const roles = ['only_tls', 'only_plain', 'certified'].map((name) => `CREATE ROLE ${name} LOGIN`);
    await withClient({ connectionString: TLS_URL }, (client) => client.query(roles.join(';')));
    // psql wants a key that belongs to whoever runs it.
    keys = await temporaryFolder();
    copyFileSync(join(FOLDER, 'certified.key'), join(keys, 'key'));
  });
  afterAll(() => rmSync(keys, { recursive: true }));

  test.each([
    ['no sslmode', 'TLS', at('127.0.0.1'), {}],
    ['no sslmode, where the server has no TLS', 'plain', POSTGRES_URL, {}],
    ['no sslmode, for a role that may not use TLS', 'plain', at('localhost', '', 'only_plain'), {}],
    ['no sslmode, with PGSSLROOTCERT', 'TLS', at('127.0.0.1'), { PGSSLROOTCERT: CA }],
    ['no sslmode, with the wrong CA', 'refused', at('localhost', '', 'only_tls'), { PGSSLROOTCERT: OTHER_CA }],
    ['disable', 'plain', at('localhost', 'sslmode=disable'), { PGSSLMODE: 'require' }],
    ['allow', 'plain', at('localhost'), { PGSSLMODE: 'allow' }],
    ['allow, for a role that needs TLS', 'TLS', at('localhost', '', 'only_tls'), { PGSSLMODE: 'allow' }],
    ['require, with sslrootcert', 'TLS', at('localhost', `sslmode=require&sslrootcert=${CA}`), {}],
    ['require, with PGSSLROOTCERT', 'TLS', at('localhost', 'sslmode=require'), { PGSSLROOTCERT: CA }],
    ['require, with the wrong CA', 'refused', at('localhost', 'sslmode=require'), { PGSSLROOTCERT: OTHER_CA }],
    ['require, where the server has no TLS', 'refused', `${POSTGRES_URL}?sslmode=require`, {}],
    ['verify-full', 'TLS', at('localhost', `sslmode=verify-full&sslrootcert=${CA}`), { PGSSLROOTCERT: OTHER_CA }],
    ['verify-full, from variables', 'TLS', at('localhost'), { PGSSLMODE: 'verify-full', PGSSLROOTCERT: CA }],
    ['verify-full, under another name', 'refused', at('127.0.0.1', 'sslmode=verify-full'), { PGSSLROOTCERT: CA }],
    ['verify-ca, without a CA', 'refused', at('localhost', 'sslmode=verify-ca'), {}],
    ['a mode that does not exist', 'refused', at('localhost'), { PGSSLMODE: 'on' }],
    ['a socket, which has no TLS', 'plain', at(encodeURIComponent(FOLDER), 'sslmode=require'), {}],
    ['dbname', 'refused', at('localhost', 'dbname=absent'), {}],
  ])('%s is %s, as in psql', async (_, expected, url, env) => {
    const actual = await stowage(url, env).catch(() => 'refused');
    expect({ stowage: actual, psql: psql(url, env) }).toEqual({ stowage: expected, psql: expected });
  });

  test('a client certificate logs in, as in psql', async () => {
    const url = at('localhost', '', 'certified');
    const env = { PGSSLCERT: join(FOLDER, 'certified.crt'), PGSSLKEY: join(keys, 'key') };
    expect([await stowage(url, env), psql(url, env)]).toEqual(['TLS', 'TLS']);
    await expect(stowage(url)).rejects.toThrow('valid client certificate');
  });

  test.each([
    ['sslmode=require', {}],
    ['sslmode=prefer', {}],
    ['sslmode=allow', {}],
    ['ssl=true', {}],
    ['', { PGSSLMODE: 'require' }],
    [`sslrootcert=${OTHER_CA}`, {}],
  ])('"%s" with %j goes on verifying where psql does not, and says the way out', async (query, env) => {
    expect(psql(at('localhost', query), env)).not.toBe('refused');
    await expect(stowage(at('localhost', query), env)).rejects.toThrow(/PGSSLROOTCERT.*sslmode=no-verify/);
  });

  test('the name goes on being checked, until the URL asks for less', async () => {
    const url = at('127.0.0.1', `sslmode=verify-ca&sslrootcert=${CA}`);
    await expect(stowage(url)).rejects.toThrow('sslmode=verify-ca&uselibpqcompat=true');
    expect(await stowage(`${url}&uselibpqcompat=true`)).toBe('TLS');
    await expect(stowage(`${url.replace(CA, OTHER_CA)}&uselibpqcompat=true`)).rejects.toThrow('PGSSLROOTCERT');
  });

  test.each(['sslmode=no-verify', 'sslmode=require&uselibpqcompat=true'])('%s only encrypts', async (query) => {
    expect(await stowage(at('127.0.0.1', query))).toBe('TLS');
  });

  test('what cannot work is named, and the password is not', async () => {
    await expect(stowage(at('localhost'), { PGSSLROOTCERT: '/absent.crt' })).rejects.toThrow(/sslrootcert.*absent/);
    await expect(stowage('postgresql://me:hunter2@localhost:1,localhost:2/db')).rejects.toThrow(
      /^DATABASE_URL lists several hosts\. [\w ]+\.$/,
    );
  });

  test('a server with a mounted CA uses TLS on every connection', async () => {
    const server = new ServerProcess({ DATABASE_URL: at('localhost', 'sslmode=require'), PGSSLROOTCERT: CA });
    try {
      await new Client(await server.listening()).upload('secure', dumpOf(1));
      const sessions = `SELECT DISTINCT ssl FROM pg_stat_ssl JOIN pg_stat_activity USING (pid) WHERE application_name = 'stowage'`;
      const { rows } = await withClient({ connectionString: TLS_URL }, (client) => client.query(sessions));
      expect(rows).toEqual([{ ssl: true }]);
    } finally {
      await server.stop('SIGKILL');
    }
  });
});
