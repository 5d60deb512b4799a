import type { RequestOptions } from 'node:https';

/** A way to an API server. */
export interface Connection {
  /** The kubeconfig context, unless it is a pod's service account. */
  readonly context: string | undefined;
  /** The API server's, for messages. */
  readonly address: string;
  /** What to tell the user if a request fails. */
  readonly advice?: string;
  open(): Promise<Channel>;
}

export interface Channel {
  /** What a request's path is added to. */
  readonly root: string;
  /** Asked anew for each request, since credentials expire. */
  options(): Promise<RequestOptions>;
  close(): void;
}
