import { Injectable } from '@nestjs/common';
import type { Request } from 'express';
import { Config } from '../platform/config.js';
import { ApiError } from '../platform/errors/api-error.js';
import { StartupError } from '../platform/errors/startup-error.js';
import type { Grant } from '../platform/schema/grant.js';
import { Principal } from './principal.js';
import { RateLimiter } from './rate-limiter.js';
import { unauthenticated } from './refusals.js';
import { bearerOf, hashOf } from './secret.js';
import { SsoService } from './sso/sso.service.js';
import { TokensRepository } from './tokens.repository.js';

const EVERYTHING: Grant = { role: 'ADMIN', clusters: null };
const LOCAL_USER = new Principal('local', 'local', [EVERYTHING]);
const ENVIRONMENT_ADMIN = new Principal('STOWAGE_TOKEN', 'STOWAGE_TOKEN', [EVERYTHING]);

const principals = new WeakMap<Request, Principal>();

export function principalOf(request: Request): Principal {
  const principal = principals.get(request);
  if (!principal) throw new Error('A public route has no caller');
  return principal;
}

@Injectable()
export class Authenticator {
  private readonly limiter: RateLimiter;
  private readonly adminHash: string | undefined;

  constructor(
    private readonly config: Config,
    private readonly tokens: TokensRepository,
    private readonly sso: SsoService,
  ) {
    this.limiter = new RateLimiter(config.limits.requestsPerMinute);
    this.adminHash = config.adminToken && hashOf(config.adminToken);
  }

  /** Finds out who sent a request, once. Tokens are never cached, so revoking one holds on every replica at once. */
  async authenticate(request: Request): Promise<Principal> {
    const principal = principals.get(request) ?? (await this.identify(request));
    principals.set(request, principal);
    return principal;
  }

  async assertSafeToListen(): Promise<void> {
    if (this.config.isOpen || this.adminHash !== undefined || this.sso.isEnabled) return;
    if (await this.tokens.hasActive()) return;
    throw new StartupError(
      `HOST is ${this.config.host}, which other machines can reach, and there is no token. ` +
        'Set STOWAGE_TOKEN to a secret, such as the output of `openssl rand -hex 32`.',
    );
  }

  private async identify(request: Request): Promise<Principal> {
    if (request.headers.authorization === undefined && this.config.isOpen) return LOCAL_USER;
    const secret = bearerOf(request);
    // The time that comparing hashes takes says nothing of the secret.
    const hash = hashOf(secret);
    const principal =
      hash === this.adminHash
        ? ENVIRONMENT_ADMIN
        : ((await this.sso.identify(secret)) ?? (await this.findStored(hash)));
    request.log.setBindings({ token: principal.name });
    this.countRequest(principal);
    return principal;
  }

  private async findStored(hash: string): Promise<Principal> {
    const token = await this.tokens.findActive(hash);
    if (!token) throw unauthenticated('The token is unknown, revoked or expired.');
    const { id, name, role, clusters } = token;
    return new Principal(`token:${id}`, name, [{ role, clusters: clusters.length > 0 ? clusters : null }]);
  }

  private countRequest({ id }: Principal): void {
    const retryAfterSeconds = this.limiter.take(id, performance.now());
    if (retryAfterSeconds === 0) return;
    const message = `A caller may make ${this.config.limits.requestsPerMinute} requests a minute.`;
    throw new ApiError({ status: 429, code: 'RATE_LIMITED', message, retryAfterSeconds });
  }
}
