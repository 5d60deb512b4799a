import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { readdir, rm } from 'node:fs/promises';
import { connect, createServer } from 'node:net';
import { join } from 'node:path';

const PREFIX = 'lock-';

async function isListening(path: string): Promise<boolean> {
  const socket = connect(path);
  try {
    await once(socket, 'connect');
    return true;
  } catch (error) {
    return !['ECONNREFUSED', 'ENOENT'].includes((error as NodeJS.ErrnoException).code ?? '');
  } finally {
    socket.destroy();
  }
}

/**
 * Takes a folder for this process and returns the way to release it, or null if another process has it.
 *
 * The lock is a listening socket, which the kernel closes however its process ends; a process id could be reused, and
 * means nothing in another container. Each contender listens before it looks, so of two at least one sees the other.
 */
export async function lockFolder(folder: string): Promise<(() => Promise<void>) | null> {
  const own = PREFIX + randomBytes(4).toString('hex');
  const server = createServer((socket) => socket.destroy()).unref();
  await once(server.listen(join(folder, own)), 'listening');
  const release = async (): Promise<void> => {
    await once(server.close(), 'close');
  };
  for (const name of await readdir(folder)) {
    if (!name.startsWith(PREFIX) || name === own) continue;
    if (await isListening(join(folder, name))) {
      await release();
      return null;
    }
    await rm(join(folder, name), { force: true });
  }
  return release;
}
