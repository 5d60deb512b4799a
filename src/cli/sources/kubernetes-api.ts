import http, { type IncomingMessage } from 'node:http';
import https from 'node:https';
import { buffer } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { gunzipSync } from 'node:zlib';
import { textAt } from '../../ingest/values.js';
import { RELEASE } from '../../runtime/package.js';
import { CliError } from '../session.js';
import type { Channel, Connection } from './connection.js';
import { parseOrUndefined } from './json.js';

const ATTEMPTS = 5;
const LONGEST_PAUSE_SECONDS = 30;

export interface Reply {
  readonly status: number;
  readonly body: Buffer;
  /** The body, parsed; undefined if it is not JSON. */
  readonly content: unknown;
}

/** Reads from an API server, and has no way to write. Typed calls would drop the fields that are newer than they are. */
export class KubernetesApi {
  readonly address: string;

  constructor(
    private readonly connection: Connection,
    private readonly channel: Channel,
  ) {
    this.address = connection.address.replace(/\/+$/, '');
  }

  /** Tries again, as kubectl does, while the API server asks for a pause. */
  async get(path: string): Promise<Reply> {
    for (let attempt = 1; ; attempt++) {
      const { pause, ...reply } = await this.getOnce(path).catch((error: unknown) => {
        const cause = textAt(error, 'message') ?? textAt(error, 'code') ?? String(error);
        throw this.error('read from the cluster', cause);
      });
      if (reply.status < 429 || Number.isNaN(pause) || attempt === ATTEMPTS) return reply;
      await sleep(Math.min(pause, LONGEST_PAUSE_SECONDS) * 1000);
    }
  }

  failure(what: string, { status, body, content }: Reply): CliError {
    // kubectl reports its own failures as a line of text.
    const line = content === undefined ? /^[^<\n]{1,500}$/.exec(body.toString().trim())?.[0] : undefined;
    return this.error(what, textAt(content, 'message') ?? line ?? `status ${status}`);
  }

  private error(what: string, cause: string): CliError {
    const { advice } = this.connection;
    return new CliError(`Cannot ${what} at ${this.address}: ${cause}${advice === undefined ? '' : `\n${advice}`}`);
  }

  private async getOnce(path: string): Promise<Reply & { pause: number }> {
    const headers = { accept: 'application/json', 'accept-encoding': 'gzip', 'user-agent': `stowage/${RELEASE}` };
    const { root } = this.channel;
    const given = await this.channel.options();
    const options = { ...given, headers: Object.assign(headers, given.headers) };
    const response = await new Promise<IncomingMessage>((resolve, reject) => {
      const request = (root.startsWith('http:') ? http : https).get(root + path, options, resolve);
      request.on('error', reject).on('timeout', () => request.destroy(new Error('it does not answer')));
    });
    const sent = await buffer(response);
    const body = response.headers['content-encoding'] === 'gzip' ? gunzipSync(sent) : sent;
    const pause = Number(response.headers['retry-after']);
    return { status: response.statusCode ?? 0, body, content: parseOrUndefined(body.toString()), pause };
  }
}
