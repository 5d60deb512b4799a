import type { TypedDocumentString } from '../generated/graphql.js';
import { toJson } from './json.js';

const TOKEN = 'stowage.token';

/** Kept for the tab only, so that closing it signs out. */
export const token = {
  get: (): string | null => sessionStorage.getItem(TOKEN),
  set: (secret: string): void => sessionStorage.setItem(TOKEN, secret),
  clear: (): void => sessionStorage.removeItem(TOKEN),
};

/** Fires `unauthenticated` whenever the server turns the token down. */
export const session = new EventTarget();

interface Fault {
  path: string;
  message: string;
}

interface Refusal {
  code?: string;
  errors?: Fault[];
}

export class ApiError extends Error {
  readonly code: string;
  readonly faults: Fault[];

  constructor(message: string, { code = 'UNKNOWN', errors = [] }: Refusal = {}) {
    super(message);
    this.code = code;
    this.faults = errors;
  }
}

function refused(message: string, refusal?: Refusal): ApiError {
  if (refusal?.code === 'UNAUTHENTICATED') session.dispatchEvent(new Event('unauthenticated'));
  return new ApiError(message, refusal);
}

const unreachable = (): ApiError =>
  new ApiError('The server did not answer. Check that it runs, and try again.', { code: 'UNREACHABLE' });

/** A proxy in front of the server answers with a page of its own. */
const unreadable = (status: number): ApiError => new ApiError(`The server's answer (HTTP ${status}) is not JSON.`);

function credentials(secret = token.get()): Record<string, string> {
  return secret === null ? {} : { Authorization: `Bearer ${secret}` };
}

export type Operation<Result, Variables> = TypedDocumentString<Result, Variables>;

const OUTDATED = 'The server does not know what this page asks for. It may have been upgraded: reload the page.';

/** GraphQL's own errors speak of variables and types, which the user never saw. */
const PLAIN_WORDS = new Map<string | undefined, string>([
  ['GRAPHQL_PARSE_FAILED', OUTDATED],
  ['GRAPHQL_VALIDATION_FAILED', OUTDATED],
  ['BAD_USER_INPUT', 'A field or the address holds a value that cannot be used, such as a number that is too large.'],
]);

export async function request<Result, Variables>(
  operation: Operation<Result, Variables>,
  variables: Variables,
  signal?: AbortSignal,
): Promise<Result> {
  const response = await fetch('graphql', {
    method: 'POST',
    headers: { 'Content-Type': 'application/json', ...credentials() },
    body: toJson({ query: operation.toString(), variables }),
    signal,
  }).catch(() => Promise.reject(unreachable()));
  const { data, errors } = (await response.json().catch(() => Promise.reject(unreadable(response.status)))) as {
    data?: Result;
    errors?: { message: string; extensions?: Refusal }[];
  };
  if (errors?.[0])
    throw refused(PLAIN_WORDS.get(errors[0].extensions?.code) ?? errors[0].message, errors[0].extensions);
  if (!data) throw unreadable(response.status);
  return data;
}

export const clusterPath = (cluster: string, route?: string): string =>
  `v1/clusters/${encodeURIComponent(cluster)}${route ? `/${route}` : ''}`;

interface Call {
  method?: string;
  headers?: Record<string, string>;
  /** Sent as JSON. */
  body?: unknown;
  signal?: AbortSignal;
}

export async function rest<Result>(path: string, { body, headers, ...options }: Call = {}): Promise<Result> {
  const response = await fetch(path, {
    ...options,
    headers: { 'Content-Type': 'application/json', ...credentials(), ...headers },
    body: toJson(body),
  }).catch(() => Promise.reject(unreachable()));
  if (response.status === 204) return undefined as Result;
  const reply: unknown = await response.json().catch(() => Promise.reject(unreadable(response.status)));
  if (response.ok) return reply as Result;
  const problem = reply as Refusal & { detail: string };
  throw refused(problem.detail, problem);
}

/** For signing in and out, where a refusal is shown and ends no session. */
export async function callRest<Result>(path: string, options: RequestInit = {}, secret = token.get()): Promise<Result> {
  const headers = { 'Content-Type': 'application/json', ...credentials(secret) };
  const response = await fetch(path, { ...options, headers }).catch(() => Promise.reject(unreachable()));
  const body: unknown = await response.json().catch(() => Promise.reject(unreadable(response.status)));
  if (response.ok) return body as Result;
  const problem = body as Refusal & { detail: string };
  throw new ApiError(problem.detail, problem);
}

export interface Upload {
  cluster: string;
  body: FormData;
  kinds?: string;
  onProgress: (share: number) => void;
  signal: AbortSignal;
}

/** Dumps go over REST, since they can have gigabytes, and by XMLHttpRequest, since `fetch` reports no progress. */
export function upload({ cluster, body, kinds, onProgress, signal }: Upload): Promise<void> {
  return new Promise((resolve, reject) => {
    const call = new XMLHttpRequest();
    call.open('POST', `v1/clusters/${encodeURIComponent(cluster)}/snapshots${kinds ? `?kinds=${kinds}` : ''}`);
    call.responseType = 'json';
    for (const header of Object.entries(credentials())) {
      call.setRequestHeader(...header);
    }
    call.upload.onprogress = ({ loaded, total }) => onProgress(loaded / total);
    signal.addEventListener('abort', () => call.abort());
    call.onabort = () =>
      reject(new ApiError('You cancelled the upload. If it was nearly done, it may still be stored.'));
    call.onerror = () => reject(unreachable());
    call.onload = () => {
      const problem = call.response as (Refusal & { detail: string }) | null;
      if (call.status === 201) resolve();
      else reject(problem ? refused(problem.detail, problem) : unreadable(call.status));
    };
    call.send(body);
  });
}
