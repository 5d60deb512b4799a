import { InputError, type InputProblem } from '../../engine/base/input-error.js';
import { isList, textAt, valueAt } from '../../ingest/values.js';
import type { ServerFlags } from '../flags.js';
import { CliError, type Session } from '../session.js';
import { parseOrUndefined } from './json.js';
import { proxyFor } from './proxy.js';

const DEFAULT_SERVER = 'http://127.0.0.1:3000';

interface Page<Item> {
  readonly items: readonly Item[];
  readonly nextCursor: string | null;
}

/** A refusal by the server that is not about one field, or the lack of any answer. */
export class ServerError extends CliError {
  constructor(
    readonly code: string | undefined,
    message: string,
    /** Whether asking again later may help. */
    readonly mayPass: boolean,
  ) {
    super(message);
  }
}

/** A Stowage server's REST API. Its answers are not validated, since a later release may add values to them. */
export class Server {
  readonly url: string;
  private readonly token: string | undefined;

  constructor(
    flags: ServerFlags,
    private readonly session: Session,
  ) {
    const url = flags.server ?? session.variable('STOWAGE_SERVER') ?? DEFAULT_SERVER;
    if (!/^https?:\/\/[^@]+$/.test(url) || !URL.canParse(url)) {
      throw new CliError('The server must be an address such as https://stowage.example, with no password in it');
    }
    this.url = url.replace(/\/+$/, '');
    this.token = flags.token ?? session.variable('STOWAGE_TOKEN');
    if (this.token !== undefined && !/^[!-~]+$/.test(this.token)) {
      throw new CliError('The token has spaces or other characters that no token has');
    }
  }

  async request<Answer>(method: string, path: string, body?: object): Promise<Answer> {
    return (await this.exchange(method, path, body)).content as Answer;
  }

  async exchange(
    method: string,
    path: string,
    body?: object,
    more: Record<string, string> = {},
  ): Promise<{ status: number; content: unknown }> {
    const isBinary = body instanceof Uint8Array;
    const headers = new Headers({ accept: 'application/json', ...more });
    if (this.token !== undefined) headers.set('authorization', `Bearer ${this.token}`);
    if (body !== undefined) headers.set('content-type', isBinary ? 'application/gzip' : 'application/json');

    const { status, text } = await this.send(path, { method, headers, body: isBinary ? body : JSON.stringify(body) });
    const content = status === 204 ? {} : parseOrUndefined(text);
    if (status >= 300 || content === undefined) throw this.refusal(status, content);
    return { status, content };
  }

  async list<Item>(path: string): Promise<Item[]> {
    const items: Item[] = [];
    let query = '';
    do {
      const page = await this.request<Page<Item>>('GET', path + query);
      items.push(...page.items);
      query = page.nextCursor === null ? '' : `?cursor=${encodeURIComponent(page.nextCursor)}`;
    } while (query !== '');
    return items;
  }

  private async send(path: string, init: RequestInit): Promise<{ status: number; text: string }> {
    const dispatcher = await proxyFor(new URL(this.url), this.session);
    try {
      const response = await fetch(`${this.url}/v1/${path}`, {
        ...init,
        redirect: 'manual',
        dispatcher,
      } as RequestInit);
      return { status: response.status, text: await response.text() };
    } catch (error) {
      const cause = textAt(error, 'cause', 'code') ?? textAt(error, 'cause', 'message') ?? String(error);
      throw new ServerError(
        undefined,
        `Cannot reach Stowage at ${this.url} (${cause})\nStart it with "stowage serve", or name another with --server.`,
        true,
      );
    }
  }

  private refusal(status: number, problem: unknown): Error {
    const [code, detail, errors] = [textAt(problem, 'code'), textAt(problem, 'detail'), valueAt(problem, 'errors')];
    const mayPass = status === 429 || status >= 502;
    if (code === undefined)
      return new ServerError(code, `${this.url} answered with status ${status}, and not as Stowage does`, mayPass);
    // Only faults in the input come with places.
    if (isList(errors) && errors.length > 0)
      return new InputError(code as InputError['code'], errors as InputProblem[]);
    const advice = status === 401 ? '\nSet STOWAGE_TOKEN, or pass --token.' : '';
    return new ServerError(code, `${detail ?? code}${advice}`, mayPass);
  }
}

export function clusterPath(cluster: string, route: string): string {
  return `clusters/${encodeURIComponent(cluster)}/${route}`;
}
