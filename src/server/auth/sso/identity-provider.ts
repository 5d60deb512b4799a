import { createRemoteJWKSet, errors, jwtVerify, type JWTVerifyGetKey } from 'jose';
import * as oidc from 'openid-client';
import { ApiError } from '../../platform/errors/api-error.js';
import type { OidcSettings } from '../../platform/oidc-settings.js';
import { unauthenticated } from '../refusals.js';
import { hashOf } from '../secret.js';
import { claimAt, type Claims } from './user.js';

const TIMEOUT_SECONDS = 10;
const CLOCK_SKEW_SECONDS = 30;
/** How long a key that the provider has withdrawn may still be trusted. */
const KEYS_MAX_AGE_MS = 300_000;
/** An unknown key has the keys read again, but no more often than this, since anyone can name one. */
const KEYS_COOLDOWN_MS = 1000;
const USUAL_SCOPES = ['profile', 'email', 'groups'];

export interface SignInRequest {
  readonly redirectUri: string;
  /** Has the provider ask who is there, though it knows the browser. */
  readonly prompt?: 'login';
}

export interface SignInStart {
  /** Where to send the browser. */
  readonly url: string;
  readonly verifier: string;
}

interface Discovered {
  readonly client: oidc.Configuration;
  readonly keys: JWTVerifyGetKey;
}

/** The PKCE verifier is a sign-in's one secret. These follow from it, so that no replica has to remember anything. */
const stateOf = (verifier: string): string => hashOf(`state:${verifier}`);
const nonceOf = (verifier: string): string => hashOf(`nonce:${verifier}`);

function unavailable(cause: unknown): ApiError {
  const message = "The identity provider is out of reach, or answers wrongly. The server's log has the details.";
  return ApiError.unavailable('IDENTITY_PROVIDER_UNAVAILABLE', message, cause);
}

function failedSignIn(error: unknown): ApiError {
  if (error instanceof oidc.AuthorizationResponseError || error instanceof oidc.ResponseBodyError) {
    const reason = [error.error, error.error_description].filter(Boolean).join(': ');
    return unauthenticated(`The identity provider refused the sign-in (${reason}).`);
  }
  if (error instanceof oidc.ClientError && error.cause instanceof Error && error.code !== 'OAUTH_TIMEOUT') {
    return unauthenticated(`The sign-in is not valid: ${error.cause.message}.`);
  }
  return unavailable(error);
}

/** The provider's keys. Failing to read them is no fault of the token. */
function keysAt(url: URL): JWTVerifyGetKey {
  const keys = createRemoteJWKSet(url, {
    cacheMaxAge: KEYS_MAX_AGE_MS,
    cooldownDuration: KEYS_COOLDOWN_MS,
    timeoutDuration: TIMEOUT_SECONDS * 1000,
  });
  const tokenFaults = [errors.JWKSNoMatchingKey, errors.JWKSMultipleMatchingKeys, errors.JOSENotSupported];
  return (header, token) =>
    keys(header, token).catch((error: unknown) => {
      throw tokenFaults.some((fault) => error instanceof fault) ? error : unavailable(error);
    });
}

async function discover({ issuer, clientId, clientSecret }: OidcSettings): Promise<Discovered> {
  const url = new URL(issuer);
  const metadata = { client_secret: clientSecret, [oidc.clockTolerance]: CLOCK_SKEW_SECONDS };
  const client = await oidc.discovery(url, clientId, metadata, undefined, {
    timeout: TIMEOUT_SECONDS,
    // eslint-disable-next-line @typescript-eslint/no-deprecated -- The settings allow plain HTTP only on loopback.
    execute: url.protocol === 'http:' ? [oidc.allowInsecureRequests] : [],
  });
  const keysUrl = URL.parse(client.serverMetadata().jwks_uri ?? '');
  if (!keysUrl || !['https:', url.protocol].includes(keysUrl.protocol)) throw new Error('jwks_uri is no https:// URL');
  return { client, keys: keysAt(keysUrl) };
}

/** Speaks OpenID Connect. It asks the provider nothing until it must, so that tokens work while that is away. */
export class IdentityProvider {
  private discovery: Promise<Discovered> | undefined;

  constructor(readonly settings: OidcSettings) {}

  /** The claims of a JWT that the provider has signed for this audience, and that has not expired. */
  async verify(jwt: string, audience = this.settings.audience): Promise<Claims> {
    const { client, keys } = await this.discovered();
    const { issuer } = client.serverMetadata();
    const checks = { issuer, audience, requiredClaims: ['exp'], clockTolerance: CLOCK_SKEW_SECONDS };
    const { payload } = await jwtVerify(jwt, keys, checks).catch((error: unknown) => {
      throw error instanceof errors.JOSEError ? unauthenticated(`The JWT is not valid: ${error.message}.`) : error;
    });
    const { sub } = payload;
    if (typeof sub !== 'string' || sub === '') throw unauthenticated('The JWT is not valid: it has no "sub" claim.');
    return { ...payload, sub };
  }

  /** Begins the authorization code flow. The provider refuses a `redirectUri` that is not registered with it. */
  async beginSignIn({ redirectUri, prompt }: SignInRequest): Promise<SignInStart> {
    const { client } = await this.discovered();
    const verifier = oidc.randomPKCECodeVerifier();
    // Some providers give groups only for the scope `groups`, and others refuse a scope that they do not know.
    const offered = USUAL_SCOPES.filter((scope) => client.serverMetadata().scopes_supported?.includes(scope));
    const url = oidc.buildAuthorizationUrl(client, {
      redirect_uri: redirectUri,
      scope: this.settings.scopes ?? ['openid', ...offered].join(' '),
      state: stateOf(verifier),
      nonce: nonceOf(verifier),
      code_challenge: await oidc.calculatePKCECodeChallenge(verifier),
      code_challenge_method: 'S256',
      ...(prompt && { prompt }),
    });
    return { url: url.href, verifier };
  }

  /** Redeems the code in the URL to which the provider sent the browser back. */
  async finishSignIn(callbackUrl: string, verifier: string): Promise<Claims> {
    const { client } = await this.discovered();
    const checks = { pkceCodeVerifier: verifier, expectedState: stateOf(verifier), expectedNonce: nonceOf(verifier) };
    const fail = (error: unknown): Promise<never> => Promise.reject(failedSignIn(error));
    const tokens = await oidc.authorizationCodeGrant(client, new URL(callbackUrl), checks).catch(fail);
    const claims = await this.verify(tokens.id_token ?? '', this.settings.clientId);
    const hasGroups = claimAt(claims, this.settings.groupsClaim) !== undefined;
    if (hasGroups || client.serverMetadata().userinfo_endpoint === undefined) return claims;
    // The standard lets a provider keep what scopes ask for out of the ID token.
    return { ...(await oidc.fetchUserInfo(client, tokens.access_token, claims.sub).catch(fail)), ...claims };
  }

  private discovered(): Promise<Discovered> {
    return (this.discovery ??= discover(this.settings).catch((error: unknown) => {
      this.discovery = undefined;
      throw unavailable(error);
    }));
  }
}
