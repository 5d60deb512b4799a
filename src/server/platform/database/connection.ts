import { Pool, type PoolConfig } from 'pg';
import type { Config } from '../config.js';
import { StartupError } from '../errors/startup-error.js';
import type { Logger } from '../logger.js';
import { startEmbeddedDatabase } from './embedded.js';
import { migrate } from './migrate.js';

export interface Connection {
  readonly pool: Pool;
  /** Whether this start created the embedded database. */
  readonly isNew: boolean;
  close(): Promise<void>;
}

function serverOptions(url: string, connections: number): PoolConfig {
  return {
    connectionString: url,
    max: connections,
    application_name: 'stowage',
    keepAlive: true,
    connectionTimeoutMillis: 5000,
    query_timeout: 120_000,
  };
}

/** PGlite is one session: with a second connection, callers get each other's rows. */
function embeddedOptions(socketFolder: string): PoolConfig {
  const login = { user: 'postgres', database: 'postgres', ssl: false };
  return { host: socketFolder, port: 5432, ...login, max: 1, idleTimeoutMillis: 0 };
}

function createPool(options: PoolConfig, logger: Logger): Pool {
  const pool = new Pool(options);
  pool.on('error', (err) => logger.warn({ err }, 'lost an idle database connection'));
  // A connection that breaks while in use fails its query. Unheard, its error event would end the process too.
  pool.on('connect', (client) => client.on('error', () => undefined));
  return pool;
}

async function open({ url, connections, dataDir }: Config['database'], logger: Logger): Promise<Connection> {
  if (url !== undefined) {
    const pool = createPool(serverOptions(url, connections), logger);
    return { pool, isNew: false, close: () => pool.end() };
  }
  const embedded = await startEmbeddedDatabase(dataDir);
  const pool = createPool(embeddedOptions(embedded.socketFolder), logger);
  return { pool, isNew: embedded.isNew, close: () => pool.end().then(() => embedded.stop()) };
}

/** Connects to PostgreSQL, or starts the embedded database, and brings its tables up to date. */
export async function connect(config: Config, logger: Logger): Promise<Connection> {
  const connection = await open(config.database, logger);
  try {
    for (const migration of await migrate(connection.pool)) logger.info({ migration }, 'applied a migration');
    return connection;
  } catch (cause) {
    await connection.close();
    if (cause instanceof StartupError) throw cause;
    const reason: unknown = cause instanceof AggregateError ? cause.errors[0] : cause;
    throw new StartupError(`Cannot prepare the database. ${String(reason)}`, { cause });
  }
}
