import { type ArgumentsHost, createParamDecorator } from '@nestjs/common';
import type { Request } from 'express';
import { lifetimeOf, requestOf } from '../platform/http/request.js';
import type { Requester } from '../platform/workers/lifetime.js';
import { principalOf } from './authenticator.js';

export function requesterOf(request: Request): Requester {
  return { caller: principalOf(request).id, lifetime: lifetimeOf(request) };
}

/** The request's Requester, for whatever takes a worker. */
export const RequestedBy = createParamDecorator((_: unknown, host: ArgumentsHost) => requesterOf(requestOf(host)));
