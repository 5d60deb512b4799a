import { InputError, type InputProblem } from '../../engine/base/input-error.js';
import { isList, textAt, valueAt } from '../../ingest/values.js';
import type { ServerFlags } from '../flags.js';
import { CliError, type Session } from '../session.js';
import { parseOrUndefined } from './json.js';
import { proxyFor } from './proxy.js';

const DEFAULT_SERVER = 'http://127.0.0.1:3000';
const PAGE_SIZE = 500;

export type Query = Readonly<Record<string, string | number | undefined>>;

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
    if (body !== undefined) headers.set('content-type', isBinary ? 'application/gzip' : 'application/json');

    const { status, bytes } = await this.send(path, headers, { method, body: isBinary ? body : JSON.stringify(body) });
    const content = status === 204 ? {} : parseOrUndefined(bytes.toString());
    if (status >= 300 || content === undefined) throw this.refusal(status, content);
    return { status, content };
  }

  async download(path: string): Promise<Buffer> {
    const { status, bytes } = await this.send(path, new Headers(), {});
    if (status !== 200) throw this.refusal(status, parseOrUndefined(bytes.toString()));
    return bytes;
  }

  async list<Item>(path: string, query: Query = {}, most = Infinity): Promise<Item[]> {
    const items: Item[] = [];
    let cursor: string | undefined;
    do {
      const limit = Math.min(most - items.length, PAGE_SIZE);
      const page = await this.request<Page<Item>>('GET', withQuery(path, { ...query, limit, cursor }));
      items.push(...page.items);
      cursor = page.nextCursor ?? undefined;
    } while (cursor !== undefined && items.length < most);
    return items;
  }

  /** Where a saved plan can be seen. */
  linkTo(planId: string): string {
    return `${this.url}/#/plans/${planId}`;
  }

  private async send(path: string, headers: Headers, init: RequestInit): Promise<{ status: number; bytes: Buffer }> {
    if (this.token !== undefined) headers.set('authorization', `Bearer ${this.token}`);
    const dispatcher = await proxyFor(new URL(this.url), this.session);
    try {
      const response = await fetch(`${this.url}/v1/${path}`, {
        ...init,
        headers,
        redirect: 'manual',
        dispatcher,
      } as RequestInit);
      return { status: response.status, bytes: Buffer.from(await response.arrayBuffer()) };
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

export function clusterPath(cluster: string, route?: string): string {
  return `clusters/${encodeURIComponent(cluster)}${route === undefined ? '' : `/${route}`}`;
}

export function withQuery(path: string, query: Query): string {
  const parameters = new URLSearchParams();
  for (const [name, value] of Object.entries(query)) if (value !== undefined) parameters.set(name, String(value));
  return parameters.size === 0 ? path : `${path}?${parameters.toString()}`;
}
