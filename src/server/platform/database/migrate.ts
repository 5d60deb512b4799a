import { createHash, randomUUID } from 'node:crypto';
import { readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { escapeLiteral, type Pool, type PoolClient } from 'pg';
import { StartupError } from '../errors/startup-error.js';
import { packageFile } from '../../../runtime/package.js';
import { ensureSchema, PLACED_ON_PURPOSE, type Schemas } from './schemas.js';

/** The lock and the table are Prisma's own, so `prisma migrate` agrees with what happens here. */
export const MIGRATION_LOCK = 72_707_369;
const FIRST_MIGRATION = '0001_initial';
const CREATE_HISTORY = `
  CREATE TABLE IF NOT EXISTS _prisma_migrations (
    id VARCHAR(36) PRIMARY KEY,
    checksum VARCHAR(64) NOT NULL,
    finished_at TIMESTAMPTZ,
    migration_name VARCHAR(255) NOT NULL,
    logs TEXT,
    rolled_back_at TIMESTAMPTZ,
    started_at TIMESTAMPTZ NOT NULL DEFAULT now(),
    applied_steps_count INTEGER NOT NULL DEFAULT 0
  )`;

async function applyOnce(client: PoolClient, schemas: Schemas, name: string, sql: string): Promise<boolean> {
  // Git may check a file out with either line ending.
  const checksum = createHash('sha256').update(sql.replaceAll('\r\n', '\n')).digest('hex');
  await client.query('SELECT pg_advisory_xact_lock($1)', [MIGRATION_LOCK]);
  for (const schema of [schemas.tables, schemas.jobs]) await ensureSchema(client, schema);
  await client.query(CREATE_HISTORY);
  const { rows } = await client.query<{ checksum: string }>(
    'SELECT checksum FROM _prisma_migrations WHERE migration_name = $1 AND finished_at IS NOT NULL',
    [name],
  );
  if (rows[0]) {
    if (rows[0].checksum === checksum) return false;
    throw new StartupError(`The migration ${name} differs from the one that this database was made with.`);
  }
  await client.query(sql);
  if (name === FIRST_MIGRATION) await client.query(`COMMENT ON TABLE snapshots IS ${escapeLiteral(PLACED_ON_PURPOSE)}`);
  await client.query(
    `INSERT INTO _prisma_migrations (id, checksum, migration_name, finished_at, applied_steps_count)
     VALUES ($1, $2, $3, now(), 1)`,
    [randomUUID(), checksum, name],
  );
  return true;
}

/**
 * Applies the migrations that the database lacks, each in a transaction, and returns their names.
 * Prisma's own command would need a binary that it downloads, which an air-gapped cluster cannot.
 */
export async function migrate(pool: Pool, schemas: Schemas): Promise<string[]> {
  const folder = packageFile('prisma/migrations');
  const entries = await readdir(folder, { withFileTypes: true });
  const names = entries.filter((entry) => entry.isDirectory()).map((entry) => entry.name);
  const applied: string[] = [];
  const client = await pool.connect();
  try {
    for (const name of names.sort()) {
      const sql = await readFile(join(folder, name, 'migration.sql'), 'utf8');
      await client.query('BEGIN');
      if (await applyOnce(client, schemas, name, sql)) applied.push(name);
      await client.query('COMMIT');
    }
  } catch (error) {
    // Closing the connection rolls back, also where the connection is what failed.
    client.release(true);
    throw error;
  }
  client.release();
  return applied;
}
