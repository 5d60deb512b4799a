import { afterAll, beforeAll } from '@jest/globals';
import { Client } from './client.js';
import { ServerProcess } from './process.js';
import { createStorage, type Storage } from './storage.js';

export { Client };

type Env = Record<string, string>;

/** The real server on a real database. Its own calls carry STOWAGE_TOKEN, where that is set. */
export class TestServer extends Client {
  process!: ServerProcess;
  storage!: Storage;

  constructor(private readonly env: Env = {}) {
    super('', env.STOWAGE_TOKEN);
  }

  /** Starts it, the first time on a new database unless it is given one. */
  async start(storage?: Storage) {
    this.storage = storage ?? this.storage ?? (await createStorage());
    this.process = new ServerProcess({ ...this.storage.env, ...this.env });
    this.url = await this.process.listening();
    return this;
  }

  async restart(signal?: NodeJS.Signals) {
    await this.process.stop(signal);
    await this.start();
  }

  /** Ends it and removes its database. */
  async dispose() {
    await this.process?.stop('SIGKILL');
    await this.storage?.remove();
  }
}

/** A server for the tests of the enclosing file or `describe`. */
export function useServer(env: Env = {}) {
  const server = new TestServer(env);
  beforeAll(() => server.start());
  afterAll(() => server.dispose());
  return server;
}
