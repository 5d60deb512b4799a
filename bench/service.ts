import { execFile } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { request } from 'node:http';
import { text } from 'node:stream/consumers';
import { promisify } from 'node:util';
import { ServerProcess } from '../test/api/support/process.js';
import { createStorage, type Storage } from '../test/api/support/storage.js';
import type { Dump } from './dump.js';

export interface Timed<Body> {
  readonly ms: number;
  readonly body: Body;
}

export interface Uploaded {
  readonly id: string;
  readonly storedBytes: number;
}

export class HttpError extends Error {
  constructor(
    readonly status: number,
    body: string,
  ) {
    super(`${status} ${body.slice(0, 300)}`);
  }
}

/** The built server in its own process, asked over HTTP on loopback. */
export class Service {
  url = '';
  private server: ServerProcess | undefined;

  constructor(private readonly storage: Storage) {}

  async start(): Promise<void> {
    this.server = new ServerProcess({
      ...this.storage.env,
      STOWAGE_QUESTION_TIMEOUT_SECONDS: '600',
      STOWAGE_WARM_UP: 'true',
    });
    this.url = await this.server.listening();
  }

  /** The process's peak resident memory so far, all threads included. Linux only. */
  get peakBytes(): number {
    const status = readFileSync(`/proc/${this.server?.pid}/status`, 'utf8');
    return Number(/VmHWM:\s*(\d+)/.exec(status)?.[1]) * 1024;
  }

  /** Sent by curl, so that this process's other work cannot hold it up. */
  async upload(cluster: string, dump: Dump): Promise<Timed<Uploaded>> {
    const url = `${this.url}/v1/clusters/${cluster}/snapshots`;
    const start = performance.now();
    const { stdout } = await promisify(execFile)('curl', [
      '-sS',
      '--fail-with-body',
      '-X',
      'POST',
      '-T',
      dump.path,
      url,
    ]);
    return { ms: performance.now() - start, body: JSON.parse(stdout) as Uploaded };
  }

  post<Body>(cluster: string, question: string, body: object): Promise<Timed<Body>> {
    return this.send('POST', `/v1/clusters/${cluster}/${question}`, JSON.stringify(body));
  }

  /** Timed until the last byte of the answer has arrived. */
  async send<Body>(method: string, path: string, body = '', token?: string): Promise<Timed<Body>> {
    const start = performance.now();
    const [status, answer] = await new Promise<[number, string]>((resolve, reject) => {
      const outgoing = request(
        this.url + path,
        { method, headers: { 'content-type': 'application/json', ...(token && { authorization: `Bearer ${token}` }) } },
        (response) => {
          text(response).then((received) => resolve([response.statusCode ?? 0, received]), reject);
        },
      ).on('error', reject);
      outgoing.end(body);
    });
    const ms = performance.now() - start;
    if (status >= 300) throw new HttpError(status, answer);
    return { ms, body: (answer ? JSON.parse(answer) : null) as Body };
  }

  async stop(): Promise<void> {
    await this.server?.stop();
  }
}

/** Each use has a new database, so that no job from an earlier one runs meanwhile. */
export async function withService<T>(work: (service: Service) => Promise<T>): Promise<T> {
  const storage = await createStorage();
  const service = new Service(storage);
  try {
    await service.start();
    return await work(service);
  } finally {
    await service.stop();
    await storage.remove();
  }
}
