import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { chmod, mkdir, mkdtemp, rm, symlink } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Worker } from 'node:worker_threads';
import { StartupError } from '../errors/startup-error.js';
import type { EmbeddedPaths } from './embedded.worker.js';
import { lockFolder } from './folder-lock.js';

/** A socket's whole path may have about 100 bytes. */
const MAX_SOCKET_FOLDER_BYTES = 80;
const SOCKET_NAME = '.s.PGSQL.5432';

export interface EmbeddedDatabase {
  /** What pg takes as its `host`. */
  readonly socketFolder: string;
  readonly isNew: boolean;
  stop(): Promise<void>;
}

/** PGlite asks for no password, so only the folder's mode keeps other users away from it. */
async function makePrivateFolder(folder: string): Promise<void> {
  try {
    await mkdir(folder, { recursive: true, mode: 0o700 });
    await chmod(folder, 0o700);
  } catch (cause) {
    throw new StartupError(`Cannot write to ${folder}. Set STOWAGE_DATA_DIR or DATABASE_URL.`, { cause });
  }
}

/** A path to the folder that is short enough for sockets. */
async function shortPathTo(folder: string): Promise<{ path: string; remove(): Promise<void> }> {
  if (Buffer.byteLength(folder) <= MAX_SOCKET_FOLDER_BYTES) return { path: folder, remove: () => Promise.resolve() };
  const parent = await mkdtemp(join(tmpdir(), 'stowage-'));
  await symlink(folder, join(parent, 'db'));
  return { path: join(parent, 'db'), remove: () => rm(parent, { recursive: true, force: true }) };
}

export async function startEmbeddedDatabase(dataDir: string): Promise<EmbeddedDatabase> {
  const folder = join(dataDir, 'database');
  await makePrivateFolder(folder);
  const sockets = await shortPathTo(folder);
  const unlock = await lockFolder(sockets.path);
  if (!unlock) {
    await sockets.remove();
    throw new StartupError(`Another Stowage is using ${dataDir}. Stop it, or set STOWAGE_DATA_DIR to another folder.`);
  }
  const paths: EmbeddedPaths = { data: join(folder, 'pgdata'), socket: join(sockets.path, SOCKET_NAME) };
  const isNew = !existsSync(paths.data);
  // After the start nothing handles the thread's errors, on purpose: a process without its database should end.
  const thread = new Worker(new URL('./embedded.worker.js', import.meta.url), { workerData: paths });
  const release = async (): Promise<void> => {
    await thread.terminate();
    await unlock();
    await sockets.remove();
  };
  try {
    await once(thread, 'message');
  } catch (cause) {
    await release();
    throw new StartupError(`Cannot open the embedded database in ${dataDir}: ${String(cause)}`, { cause });
  }
  return {
    socketFolder: sockets.path,
    isNew,
    async stop() {
      thread.postMessage('stop');
      await once(thread, 'message');
      await release();
    },
  };
}
