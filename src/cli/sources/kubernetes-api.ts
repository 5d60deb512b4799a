import http, { type IncomingMessage } from 'node:http';
import https, { type RequestOptions } from 'node:https';
import { buffer } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { gunzipSync } from 'node:zlib';
import type { KubeConfig } from '@kubernetes/client-node';
import { textAt } from '../../ingest/values.js';
import { RELEASE } from '../../runtime/package.js';
import { CliError } from '../session.js';
import { parseOrUndefined } from './json.js';

const IDLE_MILLISECONDS = 90_000;
const ATTEMPTS = 5;
const LONGEST_PAUSE_SECONDS = 30;

export interface Reply {
  readonly status: number;
  readonly body: Buffer;
  /** The body, parsed; undefined if it is not JSON. */
  readonly content: unknown;
}

/**
 * Reads from an API server, and has no way to write. The official client supplies TLS, proxies and credentials; its
 * typed calls are not used, as they drop the fields that are newer than it is.
 */
export class KubernetesApi {
  readonly address: string;

  constructor(private readonly config: KubeConfig) {
    const context = config.getCurrentContext();
    const address = context ? config.getCurrentCluster()?.server : undefined;
    if (address === undefined) {
      const fault = context ? `has no context "${context}"` : 'has no current context';
      const known = config.getContexts().map(({ name }) => name);
      throw new CliError(`The kubeconfig ${fault}. Its contexts: ${known.join(', ') || 'none'}`);
    }
    this.address = address.replace(/\/+$/, '');
  }

  /** Tries again, as kubectl does, while the API server asks for a pause. */
  async get(path: string): Promise<Reply> {
    for (let attempt = 1; ; attempt++) {
      const { pause, ...reply } = await this.getOnce(path).catch((error: unknown) => {
        const cause = textAt(error, 'message') ?? textAt(error, 'code') ?? String(error);
        throw new CliError(`Cannot read from the cluster at ${this.address}: ${cause}`);
      });
      if (reply.status < 429 || Number.isNaN(pause) || attempt === ATTEMPTS) return reply;
      await sleep(Math.min(pause, LONGEST_PAUSE_SECONDS) * 1000);
    }
  }

  failure(what: string, { status, content }: Reply): CliError {
    const cause = textAt(content, 'message') ?? `status ${status}`;
    return new CliError(`Cannot ${what} at ${this.address}: ${cause}`);
  }

  private async getOnce(path: string): Promise<Reply & { pause: number }> {
    const headers = { accept: 'application/json', 'accept-encoding': 'gzip', 'user-agent': `stowage/${RELEASE}` };
    const options: RequestOptions = { headers, timeout: IDLE_MILLISECONDS };
    await this.config.applyToHTTPSOptions(options);
    const response = await new Promise<IncomingMessage>((resolve, reject) => {
      const request = (this.address.startsWith('http:') ? http : https).get(this.address + path, options, resolve);
      request.on('error', reject).on('timeout', () => request.destroy(new Error('it does not answer')));
    });
    const sent = await buffer(response);
    const body = response.headers['content-encoding'] === 'gzip' ? gunzipSync(sent) : sent;
    const pause = Number(response.headers['retry-after']);
    return { status: response.statusCode ?? 0, body, content: parseOrUndefined(body.toString()), pause };
  }
}
