import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type IncomingMessage, type RequestListener, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { exportJWK, generateKeyPair, type JWK, SignJWT } from 'jose';
import Provider from 'oidc-provider';

const CLIENT = { client_id: 'stowage', client_secret: 'the-secret-of-the-client' };
export const AUDIENCE = 'https://stowage.example';
/** Registered with the provider, and never visited. */
export const CONSOLE_URL = 'https://stowage.example/';

const GROUPS: Record<string, string[]> = {
  admin: ['sre'],
  developer: ['staff', 'developers', 'choir'],
  guest: ['choir'],
};

const GRANTS = [
  { group: 'sre', role: 'ADMIN' },
  { group: 'staff', role: 'READ', clusters: ['prod', 'staging'] },
  { group: 'developers', role: 'UPLOAD', clusters: ['staging'] },
];

export async function newKey(): Promise<JWK> {
  const { privateKey } = await generateKeyPair('RS256', { extractable: true });
  return { ...(await exportJWK(privateKey)), kid: randomUUID(), alg: 'RS256' };
}

/** `oidc-provider` on loopback. Its sign-in page asks for a name of GROUPS, and no password. */
export class TestProvider {
  url = '';
  /** The first one signs. */
  keys: JWK[] = [];
  isDown = false;
  private readonly redirectUris = [CONSOLE_URL];
  private answer?: RequestListener;
  private readonly server = createServer((request, response) =>
    this.isDown ? response.writeHead(502).end() : this.answer?.(request, response),
  );

  /** The settings that point Stowage at it. */
  get env() {
    return {
      STOWAGE_OIDC_ISSUER: this.url,
      STOWAGE_OIDC_CLIENT_ID: CLIENT.client_id,
      STOWAGE_OIDC_CLIENT_SECRET: CLIENT.client_secret,
      STOWAGE_OIDC_AUDIENCE: AUDIENCE,
      STOWAGE_OIDC_GRANTS: JSON.stringify(GRANTS),
    };
  }

  async start() {
    await once(this.server.listen(0, '127.0.0.1'), 'listening');
    this.url = `http://127.0.0.1:${(this.server.address() as AddressInfo).port}`;
    this.publish([await newKey()]);
  }

  stop() {
    this.server.close().closeAllConnections();
  }

  register(redirectUri: string) {
    this.redirectUris.push(redirectUri);
    this.publish(this.keys);
  }

  /** Starts it anew with these keys. */
  publish(keys: JWK[]) {
    this.keys = keys;
    const provider = new Provider(this.url, {
      jwks: { keys },
      clients: [
        { ...CLIENT, redirect_uris: this.redirectUris, grant_types: ['authorization_code', 'client_credentials'] },
      ],
      claims: { openid: ['sub'], profile: ['preferred_username'], groups: ['groups'] },
      cookies: { keys: ['the-key-of-the-cookies'] },
      pkce: { required: () => true },
      ttl: { AccessToken: 60, ClientCredentials: 60, Grant: 600, IdToken: 60, Interaction: 600, Session: 600 },
      findAccount: (_, id) => ({
        accountId: id,
        claims: () => ({ sub: id, preferred_username: id, groups: GROUPS[id] }),
      }),
      extraTokenClaims: (_, token) => (token.kind === 'ClientCredentials' ? { groups: GROUPS.developer } : undefined),
      features: {
        devInteractions: { enabled: false },
        clientCredentials: { enabled: true },
        resourceIndicators: {
          getResourceServerInfo: (_, audience) => ({ audience, scope: '', accessTokenFormat: 'jwt' }),
        },
      },
    });
    const answer = provider.callback();
    this.answer = (request, response) =>
      void (request.url?.startsWith('/interaction/')
        ? askName(provider, request, response)
        : answer(request, response));
  }

  /** An access token as a program gets it, by the client credentials grant. */
  async issue(resource = AUDIENCE): Promise<string> {
    const body = new URLSearchParams({ ...CLIENT, grant_type: 'client_credentials', resource });
    const response = await fetch(`${this.url}/token`, { method: 'POST', body });
    if (!response.ok) throw new Error(await response.text());
    return (await response.json()).access_token;
  }

  /** For claims that the provider would not issue. Without any, an admin's valid token. */
  sign(claims: object = {}, key = this.keys[0]) {
    const usual = { iss: this.url, aud: AUDIENCE, sub: 'admin', groups: GROUPS.admin, exp: Date.now() / 1000 + 60 };
    return new SignJWT({ ...usual, ...claims }).setProtectedHeader({ alg: 'RS256', kid: key.kid }).sign(key);
  }

  /** Follows an authorization URL as a new browser would, and returns the URL to which it is sent back. */
  async visit(url: string, name: string) {
    const cookies = new Map<string, string>();
    while (url.startsWith(`${this.url}/`)) {
      const target = url.includes('/interaction/') ? `${url}?name=${name}` : url;
      const response = await fetch(target, {
        redirect: 'manual',
        headers: { cookie: [...cookies.values()].join('; ') },
      });
      for (const cookie of response.headers.getSetCookie()) cookies.set(cookie.split('=')[0], cookie.split(';')[0]);
      const next = response.headers.get('location');
      if (next === null) throw new Error(await response.text());
      url = new URL(next, url).href;
    }
    return url;
  }
}

async function askName(provider: Provider, request: IncomingMessage, response: ServerResponse) {
  const accountId = new URL(request.url ?? '', provider.issuer).searchParams.get('name');
  if (accountId === null) {
    return response.setHeader('Content-Type', 'text/html').end('<form><label>Name <input name="name"></label></form>');
  }
  if (!(accountId in GROUPS)) return provider.interactionFinished(request, response, { error: 'access_denied' });
  const grant = new provider.Grant({ accountId, clientId: CLIENT.client_id });
  grant.addOIDCScope('openid profile groups');
  const result = { login: { accountId }, consent: { grantId: await grant.save() } };
  return provider.interactionFinished(request, response, result);
}
