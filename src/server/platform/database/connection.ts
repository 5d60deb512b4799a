import { Client, escapeIdentifier, Pool, type PoolConfig } from 'pg';
import type { Config } from '../config.js';
import { StartupError } from '../errors/startup-error.js';
import type { Logger } from '../logger.js';
import { installChangeNotices } from './change-notices.js';
import { DatabaseUrl } from './database-url.js';
import { startEmbeddedDatabase } from './embedded.js';
import { type Endpoint, reachEmbedded, reachServer } from './endpoint.js';
import { migrate } from './migrate.js';
import { locateSchemas, type Schemas } from './schemas.js';

export interface Connection {
  readonly pool: Pool;
  readonly schemas: Schemas;
  /** Whether this start created the embedded database. */
  readonly isNew: boolean;
  close(): Promise<void>;
}

/** PGlite is one session: with a second connection, callers get each other's rows. */
const EMBEDDED_POOL = { max: 1, idleTimeoutMillis: 0 };

/**
 * Prisma writes times without a zone, and reads them as ISO dates in UTC whatever their offset.
 * These are statements, not options of the connection, which PgBouncer refuses and PGlite ignores.
 */
function sessionSettings({ tables }: Schemas): string {
  return `SET TimeZone = 'UTC'; SET DateStyle = 'ISO'; SET search_path = ${escapeIdentifier(tables)}`;
}

function createPool({ clientConfig }: Endpoint, schemas: Schemas, options: PoolConfig, logger: Logger): Pool {
  const pool = new Pool({
    ...options,
    connectionTimeoutMillis: clientConfig().connectionTimeoutMillis,
    Client: class extends Client {
      constructor() {
        super(clientConfig());
        // A connection that breaks while in use fails its query. Unheard, its error event would end the process too.
        this.on('error', () => undefined);
      }
    },
    // eslint-disable-next-line @typescript-eslint/no-misused-promises -- the pool awaits it, though its type does not say so
    onConnect: (client) => client.query(sessionSettings(schemas)),
  });
  return pool.on('error', (err) => logger.warn({ err }, 'lost an idle database connection'));
}

async function schemasAt({ client }: Endpoint, named?: string): Promise<Schemas> {
  try {
    return await locateSchemas(client, named);
  } finally {
    await client.end();
  }
}

async function openServer(url: DatabaseUrl, max: number, logger: Logger): Promise<Connection> {
  const endpoint = await reachServer(url, logger);
  const named = url.stated.get('schema');
  const schemas = await schemasAt(endpoint, named);
  if (named !== undefined && named !== schemas.tables) {
    logger.warn({ named, used: schemas.tables }, 'the tables stay in the schema where release 0.1.0 put them');
  }
  const pool = createPool(endpoint, schemas, { max }, logger);
  return { pool, schemas, isNew: false, close: () => pool.end() };
}

async function openEmbedded(dataDir: string, logger: Logger): Promise<Connection> {
  const embedded = await startEmbeddedDatabase(dataDir);
  try {
    const endpoint = await reachEmbedded(embedded.socketFolder);
    const schemas = await schemasAt(endpoint);
    const pool = createPool(endpoint, schemas, EMBEDDED_POOL, logger);
    return { pool, schemas, isNew: embedded.isNew, close: () => pool.end().then(() => embedded.stop()) };
  } catch (error) {
    await embedded.stop();
    throw error;
  }
}

/** Connects to PostgreSQL, or starts the embedded database, and brings its tables up to date. */
export async function connect(config: Config, logger: Logger): Promise<Connection> {
  const { url, connections, dataDir } = config.database;
  let connection: Connection | undefined;
  try {
    // pg takes PGHOST, PGPASSWORD and the like from the process too.
    connection = await (url === undefined
      ? openEmbedded(dataDir, logger)
      : openServer(new DatabaseUrl(url, process.env), connections, logger));
    const applied = await migrate(connection.pool, connection.schemas);
    for (const migration of applied) logger.info({ migration }, 'applied a migration');
    if (url === undefined) await installChangeNotices(connection.pool);
    return connection;
  } catch (cause) {
    await connection?.close();
    if (cause instanceof StartupError) throw cause;
    const reason: unknown = cause instanceof AggregateError ? cause.errors[0] : cause;
    throw new StartupError(`Cannot prepare the database. ${String(reason)}`, { cause });
  }
}
