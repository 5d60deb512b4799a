import { afterAll, beforeAll } from '@jest/globals';
import supertest from 'supertest';
import { ServerProcess } from './process.js';
import { createStorage, type Storage } from './storage.js';

type Env = Record<string, string>;

/** Both APIs, as one caller sees them. */
export class Client {
  constructor(
    public url: string,
    private readonly token?: string,
  ) {}

  /** supertest, with the caller's token. */
  get api() {
    const agent = supertest.agent(this.url);
    return this.token ? agent.auth(this.token, { type: 'bearer' }) : agent;
  }

  as(token: string | undefined) {
    return new Client(this.url, token);
  }

  /** Sends a body as `curl --data-binary` does. */
  send(path: string, body: string | Uint8Array) {
    return this.api.post(path).type('application/octet-stream').send(Buffer.from(body));
  }

  /** Stores a dump and returns the snapshot. */
  async upload(cluster: string, dump: string | Uint8Array, query: object = {}) {
    return bodyOf(await this.send(`/v1/clusters/${cluster}/snapshots`, dump).query(query), 201);
  }

  /** Posts a question and returns its answer. */
  async ask(cluster: string, route: string, request: object) {
    return bodyOf(await this.api.post(`/v1/clusters/${cluster}/${route}`).send(request), 200);
  }

  async get(path: string) {
    return bodyOf(await this.api.get(path), 200);
  }

  /** Returns `{data, errors}`. */
  async graphql(query: string, variables: object = {}) {
    return (await this.api.post('/graphql').send({ query, variables })).body;
  }
}

function bodyOf(response: supertest.Response, status: number) {
  if (response.status !== status) throw new Error(`Expected ${status}, got ${response.status}: ${response.text}`);
  return response.body;
}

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
