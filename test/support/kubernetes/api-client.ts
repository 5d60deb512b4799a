import type { IncomingMessage } from 'node:http';
import https from 'node:https';
import { createInterface } from 'node:readline';
import { text } from 'node:stream/consumers';
import { KINDS, type Kind, type KubeObject, type ObjectOf } from '../../../src/engine/kubernetes/index.js';

export interface ObjectAddress {
  readonly apiVersion: string;
  readonly kind: string;
  readonly metadata: { readonly name: string; readonly namespace?: string };
}

export interface ListScope {
  readonly namespace?: string;
  readonly labelSelector?: string;
}

export type WatchEventType = 'ADDED' | 'MODIFIED' | 'DELETED';

interface WatchEvent<T> {
  readonly type?: WatchEventType | 'ERROR';
  readonly object: T & { readonly metadata: { readonly resourceVersion: string } };
}

export class ApiError extends Error {
  constructor(
    readonly status: number,
    message: string,
  ) {
    super(message);
  }
}

const rootOf = (apiVersion: string): string => (apiVersion === 'v1' ? '/api/v1' : `/apis/${apiVersion}`);

function apiVersionOf(kind: Kind): string {
  const { group } = KINDS[kind];
  if (group === '') return 'v1';
  return `${group}/${group === 'autoscaling' ? 'v2' : 'v1'}`;
}

function collectionOf({ apiVersion, kind, metadata }: ObjectAddress): string {
  const plural = kind in KINDS ? KINDS[kind as Kind].plural : `${kind.toLowerCase()}s`;
  return `${rootOf(apiVersion)}${metadata.namespace ? `/namespaces/${metadata.namespace}` : ''}/${plural}`;
}

export const pathOf = (object: ObjectAddress): string => `${collectionOf(object)}/${object.metadata.name}`;

/** Just enough of a Kubernetes client for an API server on loopback, whose certificate is self-signed. */
export class ApiClient {
  /** It drops an idle connection before the API server does, so that no request races that. */
  private readonly agent = new https.Agent({ keepAlive: true, timeout: 30_000, rejectUnauthorized: false });
  private closed = false;

  constructor(
    private readonly port: number,
    private readonly token: string,
  ) {}

  /** Sends a request and returns the response unread, whatever its status. */
  send(method: string, path: string, body = '', headers: Record<string, string> = {}): Promise<IncomingMessage> {
    const all = { authorization: `Bearer ${this.token}`, 'content-length': Buffer.byteLength(body), ...headers };
    return new Promise((resolve, reject) => {
      https
        .request({ host: '127.0.0.1', port: this.port, agent: this.agent, method, path, headers: all }, resolve)
        .on('error', reject)
        .end(body);
    });
  }

  async request<T = unknown>(method: string, path: string, body?: object, type = 'application/json'): Promise<T> {
    const response = await this.send(method, path, body && JSON.stringify(body), { 'content-type': type });
    const content = await text(response);
    const value = (content.startsWith('{') ? JSON.parse(content) : { message: content }) as T & { message: string };
    const status = response.statusCode ?? 0;
    if (status >= 300) throw new ApiError(status, value.message);
    return value;
  }

  create<T extends ObjectAddress>(object: T): Promise<T & { metadata: { uid: string } }> {
    return this.request('POST', collectionOf(object), object);
  }

  get<T = KubeObject>(object: ObjectAddress): Promise<T> {
    return this.request('GET', pathOf(object));
  }

  async patch(object: ObjectAddress, change: object): Promise<void> {
    await this.request('PATCH', pathOf(object), change, 'application/merge-patch+json');
  }

  /** Conditions are merged by their type, so those of other writers stay. */
  async patchStatus(object: ObjectAddress, status: object): Promise<void> {
    await this.request('PATCH', `${pathOf(object)}/status`, { status }, 'application/strategic-merge-patch+json');
  }

  /** Deletes an object; one that is already gone is no error. */
  async remove(object: ObjectAddress, options: object = {}): Promise<void> {
    await this.request('DELETE', pathOf(object), { propagationPolicy: 'Background', ...options }).catch(
      (error: unknown) => {
        if (!(error instanceof ApiError && error.status === 404)) throw error;
      },
    );
  }

  /** Every object of a kind as kubectl prints it: with its kind, and without its managed fields. */
  async list<K extends Kind>(kind: K, { namespace, labelSelector = '' }: ListScope = {}): Promise<ObjectOf<K>[]> {
    const apiVersion = apiVersionOf(kind);
    const collection = collectionOf({ apiVersion, kind, metadata: { name: '', namespace } });
    const path = `${collection}?labelSelector=${encodeURIComponent(labelSelector)}`;
    const { items } = await this.request<{ items: { metadata: { managedFields?: unknown } }[] }>('GET', path);
    for (const item of items) delete item.metadata.managedFields;
    return items.map((item) => ({ apiVersion, kind, ...item }) as unknown as ObjectOf<K>);
  }

  /** Calls `listener` for each object of a core collection and then for each change, until the client is closed. */
  watch<T>(plural: string, listener: (type: WatchEventType, object: T) => void, fieldSelector = ''): void {
    let resourceVersion = '0';
    const follow = async (): Promise<void> => {
      // The API server hangs up on a watcher that falls behind, which then resumes where it was.
      while (!this.closed) {
        const query = new URLSearchParams({ watch: 'true', timeoutSeconds: '86400', resourceVersion, fieldSelector });
        const response = await this.send('GET', `/api/v1/${plural}?${query.toString()}`);
        for await (const line of createInterface({ input: response })) {
          const { type, object } = JSON.parse(line) as WatchEvent<T>;
          if (!type || type === 'ERROR') throw new Error(`The watch of ${plural} broke: ${line}`);
          resourceVersion = object.metadata.resourceVersion;
          listener(type, object);
        }
      }
    };
    this.inBackground(follow());
  }

  /** Lets work that nobody awaits fail loudly, unless the client's closing was the cause. */
  inBackground(work: Promise<unknown>): void {
    void work.catch((error: unknown) => {
      if (!this.closed) throw error;
    });
  }

  close(): void {
    this.closed = true;
    this.agent.destroy();
  }
}
