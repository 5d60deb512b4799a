import { Client, type ClientConfig } from 'pg';
import { StartupError } from '../errors/startup-error.js';
import { isDatabaseOutage } from '../errors/database-outage.js';
import type { Logger } from '../logger.js';
import type { DatabaseUrl } from './database-url.js';
import { type Protection, protectionsOf, tlsAdviceFor, tlsOptionsOf } from './tls.js';

/** A way into the database that is known to work. */
export interface Endpoint {
  /** For each new connection afresh, since certificates are renewed on disk. */
  readonly clientConfig: () => ClientConfig;
  /** The connection that proved it. The caller ends it. */
  readonly client: Client;
}

async function reach(clientConfig: () => ClientConfig): Promise<Endpoint> {
  const client = new Client(clientConfig());
  // A connection that breaks fails its query. Unheard, its error event would end the process too.
  client.on('error', () => undefined);
  try {
    await client.connect();
  } catch (error) {
    await client.end();
    throw error;
  }
  return { clientConfig, client };
}

export function reachEmbedded(socketFolder: string): Promise<Endpoint> {
  return reach(() => ({ host: socketFolder, port: 5432, user: 'postgres', database: 'postgres', ssl: false }));
}

/** Tries the ways that the URL allows, as psql does. The one that works serves until the process ends. */
export async function reachServer(url: DatabaseUrl, logger: Logger): Promise<Endpoint> {
  const { ignoredParameters: parameters, clientConfig } = url;
  if (parameters.length > 0) logger.warn({ parameters }, 'DATABASE_URL has parameters that have no effect');
  const isSocket = new Client({ ...clientConfig, ssl: true }).host.startsWith('/');
  const protections: Protection[] = isSocket ? ['plain'] : protectionsOf(url);
  const failures: string[] = [];
  for (const protection of protections) {
    try {
      const endpoint = await reach(() => ({ ...clientConfig, ssl: tlsOptionsOf(url, protection) }));
      logger.info({ protection, failures }, 'connected to the database');
      return endpoint;
    } catch (error) {
      // A server that is still starting must not be met in plain text a moment later.
      if (error instanceof StartupError || isDatabaseOutage(error)) throw error;
      failures.push(
        `${protection === 'plain' ? 'Without' : 'With'} TLS: ${String(error)}. ${tlsAdviceFor(error)}`.trim(),
      );
    }
  }
  throw new StartupError(['Cannot prepare the database.', ...failures].join('\n'));
}
