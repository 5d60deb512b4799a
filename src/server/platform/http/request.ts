import type { ArgumentsHost } from '@nestjs/common';
import type { Request } from 'express';
import { ApiError } from '../errors/api-error.js';
import { Lifetime } from '../workers/lifetime.js';
import type { GraphqlContext } from './graphql-context.js';

const GRAPHQL_CONTEXT_ARGUMENT = 2;

/** The HTTP request behind a controller's or a resolver's call. */
export function requestOf(host: ArgumentsHost): Request {
  if (host.getType() === 'http') return host.switchToHttp().getRequest<Request>();
  return host.getArgByIndex<GraphqlContext>(GRAPHQL_CONTEXT_ARGUMENT).req;
}

const lifetimes = new WeakMap<Request, Lifetime>();
/** Made once, since every request ends with it. Only one whose client has hung up is still there to fail. */
const ENDED = ApiError.of(499, 'CLIENT_GONE', 'The client hung up.');

function watchForEnd({ res: response, socket }: Request): AbortSignal {
  const controller = new AbortController();
  if (socket.destroyed || response?.closed) controller.abort(ENDED);
  else response?.once('close', () => controller.abort(ENDED));
  return controller.signal;
}

/** It ends when the client hangs up, and also with the reply: after a field has failed, its siblings may be at work. */
export function lifetimeOf(request: Request): Lifetime {
  const lifetime = lifetimes.get(request) ?? new Lifetime(watchForEnd(request));
  lifetimes.set(request, lifetime);
  return lifetime;
}
