import { Injectable } from '@nestjs/common';
import { Config } from '../../platform/config.js';
import { ApiError } from '../../platform/errors/api-error.js';
import type { Principal } from '../principal.js';
import { unauthenticated } from '../refusals.js';
import { hashOf, newSecret } from '../secret.js';
import { IdentityProvider, type SignInRequest, type SignInStart } from './identity-provider.js';
import { SessionsRepository } from './sessions.repository.js';
import { grantsOf, principalFor, userOf } from './user.js';

const SESSION_PREFIX = 'stowage-session';
const JWT = /^[\w-]+\.[\w-]+\.[\w-]*$/;

/**
 * Single sign-on. A program sends the provider's JWT. The console trades a sign-in for a session, which lasts longer
 * than a JWT's few minutes, and which signing out ends on every replica.
 */
@Injectable()
export class SsoService {
  private readonly configured: IdentityProvider | undefined;

  constructor(
    { oidc }: Config,
    private readonly sessions: SessionsRepository,
  ) {
    this.configured = oidc && new IdentityProvider(oidc);
  }

  get isEnabled(): boolean {
    return this.configured !== undefined;
  }

  /** The user behind a JWT or a session; undefined if the secret is neither. */
  async identify(secret: string): Promise<Principal | undefined> {
    if (!this.isEnabled) return undefined;
    const { settings } = this.provider;
    if (JWT.test(secret)) return principalFor(userOf(await this.provider.verify(secret), settings), settings);
    if (!secret.startsWith(SESSION_PREFIX)) return undefined;
    const session = await this.sessions.findActive(hashOf(secret), settings.issuer);
    if (!session || grantsOf(session, settings).length === 0) {
      throw unauthenticated('The session has ended. Sign in again.');
    }
    return principalFor(session, settings);
  }

  beginSignIn(request: SignInRequest): Promise<SignInStart> {
    return this.provider.beginSignIn(request);
  }

  /** Returns the new session's secret, and whose it is. */
  async finishSignIn(callbackUrl: string, verifier: string): Promise<{ secret: string; principal: Principal }> {
    const { settings } = this.provider;
    const user = userOf(await this.provider.finishSignIn(callbackUrl, verifier), settings);
    const principal = principalFor(user, settings);
    const secret = newSecret(SESSION_PREFIX);
    const expiresAt = new Date(Date.now() + settings.sessionSeconds * 1000);
    await this.sessions.create({ ...user, hash: hashOf(secret), issuer: settings.issuer, expiresAt });
    return { secret, principal };
  }

  signOut(secret: string): Promise<void> {
    return this.sessions.delete(hashOf(secret));
  }

  private get provider(): IdentityProvider {
    if (!this.configured) throw ApiError.of(404, 'NOT_FOUND', 'Single sign-on is off. See STOWAGE_OIDC_ISSUER.');
    return this.configured;
  }
}
