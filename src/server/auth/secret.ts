import { createHash, randomBytes } from 'node:crypto';

/** The prefix lets secret scanners find a token that leaked. */
export function newSecret(): string {
  return `stowage_${randomBytes(32).toString('base64url')}`;
}

export function hashOf(secret: string): string {
  return createHash('sha256').update(secret).digest('hex');
}
