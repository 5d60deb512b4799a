import { setMaxListeners } from 'node:events';
import { type ArgumentsHost, createParamDecorator } from '@nestjs/common';
import type { Request } from 'express';
import { ApiError } from '../errors/api-error.js';
import type { GraphqlContext } from './graphql-context.js';

const GRAPHQL_CONTEXT_ARGUMENT = 2;

/** The HTTP request behind a controller's or a resolver's call. */
export function requestOf(host: ArgumentsHost): Request {
  if (host.getType() === 'http') return host.switchToHttp().getRequest<Request>();
  return host.getArgByIndex<GraphqlContext>(GRAPHQL_CONTEXT_ARGUMENT).req;
}

const hangUps = new WeakMap<Request, AbortSignal>();

function watchForHangUp({ res: response, socket }: Request): AbortSignal {
  const controller = new AbortController();
  const abortIfUnanswered = (): void => {
    if (!response?.writableFinished) controller.abort(ApiError.of(499, 'CLIENT_GONE', 'The client hung up.'));
  };
  if (socket.destroyed) abortIfUnanswered();
  else response?.once('close', abortIfUnanswered);
  // Every field of a GraphQL query may listen.
  setMaxListeners(Infinity, controller.signal);
  return controller.signal;
}

/** An AbortSignal that aborts when the client hangs up. */
export function hangUpOf(request: Request): AbortSignal {
  const signal = hangUps.get(request) ?? watchForHangUp(request);
  hangUps.set(request, signal);
  return signal;
}

/** The request's `hangUpOf`. */
export const HangUp = createParamDecorator((_: unknown, host: ArgumentsHost): AbortSignal => hangUpOf(requestOf(host)));
