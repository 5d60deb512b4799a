import { execFile } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { globalAgent, request } from 'node:http';
import { text } from 'node:stream/consumers';
import { promisify } from 'node:util';
import { ServerProcess } from '../test/api/support/process.js';
import { createStorage, type Storage } from '../test/api/support/storage.js';
import type { Dump } from './dump.js';

/** A question that takes longer fails its row. */
const LONGEST_QUESTION_SECONDS = 90;
/** See proc_pid_clear_refs(5). */
const RESET_PEAK = '5';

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
  /** How long its last start took. */
  startMs = 0;
  private server: ServerProcess | undefined;

  private constructor(private readonly storage: Storage) {}

  /** Each has a new database, so that no job from an earlier one runs meanwhile. */
  static async open(): Promise<Service> {
    const service = new Service(await createStorage());
    await service.restart();
    return service;
  }

  async restart(): Promise<void> {
    await this.server?.stop();
    const start = performance.now();
    this.server = new ServerProcess({
      ...this.storage.env,
      STOWAGE_QUESTION_TIMEOUT_SECONDS: String(LONGEST_QUESTION_SECONDS),
      STOWAGE_WARM_UP: 'true',
    });
    this.url = await this.server.listening();
    this.startMs = performance.now() - start;
  }

  /** The process's peak resident memory since `resetPeak`, all threads included. Linux only. */
  get peakBytes(): number {
    const status = readFileSync(`/proc/${this.server?.pid}/status`, 'utf8');
    return Number(/VmHWM:\s*(\d+)/.exec(status)?.[1]) * 1024;
  }

  resetPeak(): void {
    writeFileSync(`/proc/${this.server?.pid}/clear_refs`, RESET_PEAK);
  }

  pause(): void {
    this.server?.signal('SIGSTOP');
  }

  resume(): void {
    // It would close its idle connections as soon as it saw the time.
    globalAgent.destroy();
    this.server?.signal('SIGCONT');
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

  async close(): Promise<void> {
    await this.server?.stop('SIGKILL');
    await this.storage.remove();
  }
}

export async function withService<T>(work: (service: Service) => Promise<T>): Promise<T> {
  const service = await Service.open();
  try {
    return await work(service);
  } finally {
    await service.close();
  }
}
