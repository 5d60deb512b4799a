// PGlite's own thread: it computes synchronously, for seconds at its first start.
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { rename, rm } from 'node:fs/promises';
import { parentPort, workerData } from 'node:worker_threads';
import { PGlite } from '@electric-sql/pglite';
import { PGLiteSocketServer } from '@electric-sql/pglite-socket';

export interface EmbeddedPaths {
  readonly data: string;
  readonly socket: string;
}

/** A kill in the middle of initialising leaves a folder that never opens, so it gets its name only when whole. */
async function initialise(folder: string): Promise<void> {
  const draft = `${folder}.new`;
  await rm(draft, { recursive: true, force: true });
  const database = await PGlite.create(draft);
  await database.close();
  await rename(draft, folder);
}

if (parentPort) {
  const paths = workerData as EmbeddedPaths;
  if (!existsSync(paths.data)) await initialise(paths.data);
  const db = await PGlite.create(paths.data);
  await rm(paths.socket, { force: true });
  // The pool has one connection, but opens its next before the server has seen the last one close.
  const server = new PGLiteSocketServer({ db, path: paths.socket, maxConnections: 8 });
  await server.start();
  parentPort.postMessage('ready');
  await once(parentPort, 'message');
  await server.stop();
  await db.close();
  parentPort.postMessage('closed');
}
