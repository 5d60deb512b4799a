import { createHash } from 'node:crypto';
import { type ClientBase, escapeIdentifier } from 'pg';
import { StartupError } from '../errors/startup-error.js';

const DEFAULT_TABLES = 'public';
const DEFAULT_JOBS = 'pgboss';
/** pg-boss does not quote its schema's name. */
const FIT_FOR_JOBS = /^[a-z_][a-z0-9_]{0,49}$/;

/** The comment on the `snapshots` table of any installation but one that release 0.1.0 made. */
export const PLACED_ON_PURPOSE = 'Stowage chose this schema from DATABASE_URL.';

/** Where one installation keeps its tables, and those of its job queue. */
export class Schemas {
  constructor(
    readonly tables = DEFAULT_TABLES,
    readonly jobs = DEFAULT_JOBS,
  ) {}
}

interface Installation {
  readonly schema: string;
  readonly isOnPath: boolean;
  /** Release 0.1.0 ignored `?schema=`: it put its tables first on the search path, and its jobs in `pgboss`. */
  readonly isFromFirstRelease: boolean;
}

/** Those that the role may use, in the order of its search path. */
async function installationsOf(client: ClientBase): Promise<Installation[]> {
  const { rows } = await client.query<Installation>(
    `SELECT nspname AS schema, nspname = ANY(current_schemas(false)) AS "isOnPath",
       obj_description(pg_class.oid, 'pg_class') IS DISTINCT FROM $1 AS "isFromFirstRelease"
     FROM pg_class JOIN pg_namespace ON pg_namespace.oid = relnamespace
     WHERE relname = 'snapshots' AND has_table_privilege(pg_class.oid, 'SELECT')
       AND EXISTS (SELECT FROM pg_class WHERE relname = 'snapshot_chunks' AND relnamespace = pg_namespace.oid)
     ORDER BY array_position(current_schemas(false), nspname)`,
    [PLACED_ON_PURPOSE],
  );
  return rows;
}

/** A role that got its own schema later has an empty set of tables there, ahead of the set that is in use. */
async function firstInUse(client: ClientBase, candidates: readonly Installation[]): Promise<Installation | undefined> {
  for (const candidate of candidates) {
    const schema = escapeIdentifier(candidate.schema);
    const anyRow = `SELECT 1 FROM ${schema}.snapshots UNION ALL SELECT 1 FROM ${schema}.tokens LIMIT 1`;
    if ((await client.query(anyRow)).rows.length > 0) return candidate;
  }
  return candidates[0];
}

async function currentSchema(client: ClientBase): Promise<string> {
  const { rows } = await client.query<{ name: string | null }>('SELECT current_schema() AS name');
  if (rows[0]?.name) return rows[0].name;
  throw new StartupError("No schema of the role's search_path exists. Name one with ?schema= in DATABASE_URL.");
}

/** Installations that share a database must not take each other's jobs. */
function withOwnJobs(tables: string): Schemas {
  if (tables === DEFAULT_TABLES) return new Schemas();
  if (FIT_FOR_JOBS.test(tables)) return new Schemas(tables, tables);
  return new Schemas(tables, `${DEFAULT_JOBS}_${createHash('sha256').update(tables).digest('hex').slice(0, 8)}`);
}

/** Finds the tables, or says where they are to be made. `named` is the URL's `schema`. */
export async function locateSchemas(client: ClientBase, named: string | undefined): Promise<Schemas> {
  const installations = await installationsOf(client);
  const implicit = installations.filter((each) => each.isOnPath && (named === undefined || each.isFromFirstRelease));
  const found = installations.find(({ schema }) => schema === named) ?? (await firstInUse(client, implicit));
  if (found?.isFromFirstRelease) return new Schemas(found.schema);
  return withOwnJobs(found?.schema ?? named ?? (await currentSchema(client)));
}

/** `IF NOT EXISTS` would need the right to create schemas even where this one exists. */
export async function ensureSchema(client: ClientBase, name: string): Promise<void> {
  const { rows } = await client.query('SELECT 1 FROM pg_namespace WHERE nspname = $1', [name]);
  if (rows.length === 0) await client.query(`CREATE SCHEMA ${escapeIdentifier(name)}`);
}
