import supertest from 'supertest';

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
