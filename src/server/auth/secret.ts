import { createHash, randomBytes } from 'node:crypto';
import type { Request } from 'express';
import { unauthenticated } from './refusals.js';

/** The prefix lets secret scanners find a token that leaked. */
export function newSecret(prefix = 'stowage'): string {
  return `${prefix}_${randomBytes(32).toString('base64url')}`;
}

export function bearerOf({ headers }: Request): string {
  const secret = /^Bearer +(\S+)$/i.exec(headers.authorization ?? '')?.[1];
  if (secret === undefined) throw unauthenticated('Send a token, as `Authorization: Bearer <token>`.');
  return secret;
}

export function hashOf(secret: string): string {
  return createHash('sha256').update(secret).digest('hex');
}
