import type { NextFunction, Request, Response } from 'express';
import { ApiError } from '../platform/errors/api-error.js';
import { isLoopback } from '../platform/loopback.js';

function isForeignOrigin({ headers, method }: Request): boolean {
  if (headers.origin !== undefined) return headers.origin !== `http://${headers.host ?? ''}`;
  // An image or a script on another site sends no Origin. A link that someone follows is welcome.
  const isLink = method === 'GET' && headers['sec-fetch-dest'] === 'document';
  return headers['sec-fetch-site'] === 'cross-site' && !isLink;
}

/**
 * Guards a server that asks for no token against the web pages that its user visits:
 * they can send requests to loopback, and read the answers by pointing their own name at it.
 */
export function localOnly(request: Request, _response: Response, next: NextFunction): void {
  const advice = 'Set STOWAGE_TOKEN to serve other names and sites.';
  if (!isLoopback((request.headers.host ?? '').replace(/:\d+$/, ''))) {
    throw ApiError.of(403, 'FOREIGN_HOST', `Without a token, the Host header must name loopback. ${advice}`);
  }
  if (isForeignOrigin(request)) {
    throw ApiError.of(403, 'FOREIGN_ORIGIN', `Without a token, only this server's own pages may call it. ${advice}`);
  }
  next();
}
