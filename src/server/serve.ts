import { once } from 'node:events';
import type { Server, ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import type { NestExpressApplication } from '@nestjs/platform-express';
import { createApp } from './app.js';
import { Authenticator } from './auth/authenticator.js';
import { greeting, loadDemo } from './demo.js';
import { Config, type Environment } from './platform/config.js';
import { connect } from './platform/database/connection.js';
import { StartupError } from './platform/errors/startup-error.js';
import { Jobs } from './platform/jobs.js';
import { createLogger } from './platform/logger.js';
import { Preloader } from './snapshots/preloader.js';
import { RELEASE } from '../runtime/package.js';

/** Longer than load balancers keep a connection idle, so that they never reuse one that is being closed. */
const KEEP_ALIVE_MS = 75_000;
const SWEEP_MS = 50;

async function listen(server: Server, { host, port, limits }: Config): Promise<string> {
  server.keepAliveTimeout = KEEP_ALIVE_MS;
  server.requestTimeout = Math.ceil(limits.uploadSeconds * 1000) + server.headersTimeout;
  try {
    await once(server.listen(port, host), 'listening');
  } catch (cause) {
    throw new StartupError(`Cannot listen on ${host}:${port}. Set HOST or PORT. ${String(cause)}`, { cause });
  }
  return `http://${host.includes(':') ? `[${host}]` : host}:${(server.address() as AddressInfo).port}`;
}

/** Takes no more connections, and gives the requests in flight some time to finish. */
async function drain(server: Server, seconds: number): Promise<void> {
  server.prependListener('request', (_, response: ServerResponse) => response.setHeader('Connection', 'close'));
  const sweep = setInterval(() => server.closeIdleConnections(), SWEEP_MS);
  const deadline = setTimeout(() => server.closeAllConnections(), seconds * 1000);
  await once(server.close(), 'close');
  clearInterval(sweep);
  clearTimeout(deadline);
}

/** Later signals are ignored: under npm, one Ctrl-C arrives twice. */
function nextStopSignal(): Promise<NodeJS.Signals> {
  return new Promise((resolve) => process.on('SIGTERM', resolve).on('SIGINT', resolve));
}

/**
 * Runs the service until SIGTERM or SIGINT, then shuts it down in order and resolves.
 * A StartupError is for the operator: show its message alone.
 */
export async function serve(environment: Environment = process.env): Promise<void> {
  const config = new Config(environment);
  const logger = createLogger(config);
  const connection = await connect(config, logger);
  let app: NestExpressApplication | undefined;
  try {
    app = await createApp({ config, logger, pool: connection.pool, schemas: connection.schemas });
    await app.get(Authenticator).assertSafeToListen();
    await app.get(Jobs).start();
    if (config.warmsUp) await app.get(Preloader).run();
    if (connection.isNew && config.loadsDemo) await loadDemo(app);
    const stopSignal = nextStopSignal();
    const url = await listen(app.getHttpServer(), config);
    if (config.database.url === undefined) console.log(await greeting(app, url, config));
    logger.info({ url, release: RELEASE }, 'listening');
    logger.info({ signal: await stopSignal }, 'shutting down');
    await drain(app.getHttpServer(), config.shutdownSeconds);
  } finally {
    await app?.get(Jobs).stop();
    await app?.close();
    await connection.close();
  }
}
