import { z } from 'zod';
import { isLoopback } from './loopback.js';
import { clusterName } from './schema/cluster-name.js';
import { type Grant, ROLES } from './schema/grant.js';

const HOUR_SECONDS = 3600;

/** Keys and codes that came over plain HTTP could be anyone's. */
function isSafeIssuer(text: string): boolean {
  const url = URL.parse(text);
  return url?.protocol === 'https:' || (url?.protocol === 'http:' && isLoopback(url.hostname));
}

const json = z.string().transform((text, context): unknown => {
  try {
    return JSON.parse(text);
  } catch {
    context.addIssue('Expected JSON, such as [{"group": "sre", "role": "ADMIN"}]');
    return z.NEVER;
  }
});

// Strict, since a misspelt `clusters` would grant every cluster.
const groupGrant = z.strictObject({
  group: z.string().min(1),
  role: z.enum(ROLES),
  clusters: z.array(clusterName).min(1).nullable().default(null),
});

const word = z.string().trim().min(1);

export const oidcEnvironment = z.object({
  STOWAGE_OIDC_ISSUER: word
    .refine(isSafeIssuer, 'Expected an https:// URL, or http:// on loopback')
    // Given the document's own URL, openid-client would believe whichever issuer that names.
    .refine((url) => !url.includes('/.well-known/'), 'Expected the issuer itself, without /.well-known/')
    .optional(),
  STOWAGE_OIDC_CLIENT_ID: word.optional(),
  STOWAGE_OIDC_CLIENT_SECRET: word.optional(),
  STOWAGE_OIDC_GRANTS: json.pipe(z.array(groupGrant).min(1)).optional(),
  STOWAGE_OIDC_GROUPS_CLAIM: word.default('groups'),
  STOWAGE_OIDC_SCOPES: word.regex(/(^| )openid( |$)/, 'Expected openid among them, with spaces between').optional(),
  STOWAGE_OIDC_AUDIENCE: word.optional(),
  STOWAGE_OIDC_SESSION_SECONDS: z.coerce
    .number({ error: 'Expected a number' })
    .positive()
    .max(30 * 24 * HOUR_SECONDS)
    .default(8 * HOUR_SECONDS),
});
type OidcEnvironment = z.output<typeof oidcEnvironment>;

const REQUIRED = ['STOWAGE_OIDC_ISSUER', 'STOWAGE_OIDC_CLIENT_ID', 'STOWAGE_OIDC_GRANTS'] as const;

/** Half of the settings must not start a server that is open, or that lets nobody in. */
export function requireWholeOidc(env: OidcEnvironment, context: z.RefinementCtx): void {
  const given = REQUIRED.find((name) => env[name] !== undefined);
  if (given === undefined) return;
  for (const name of REQUIRED.filter((name) => env[name] === undefined)) {
    context.addIssue({ code: 'custom', path: [name], message: `Required, since ${given} is set` });
  }
}

export interface OidcSettings {
  readonly issuer: string;
  readonly clientId: string;
  readonly clientSecret: string | undefined;
  readonly grants: readonly (Grant & { readonly group: string })[];
  readonly groupsClaim: string;
  readonly scopes: string | undefined;
  /** What the `aud` of a JWT that is sent to the API must hold. */
  readonly audience: string;
  readonly sessionSeconds: number;
}

/** Undefined where single sign-on is off. */
export function oidcSettings(env: OidcEnvironment): OidcSettings | undefined {
  const { STOWAGE_OIDC_ISSUER: issuer, STOWAGE_OIDC_CLIENT_ID: clientId, STOWAGE_OIDC_GRANTS: grants } = env;
  if (issuer === undefined || clientId === undefined || grants === undefined) return undefined;
  return {
    issuer,
    clientId,
    clientSecret: env.STOWAGE_OIDC_CLIENT_SECRET,
    grants,
    groupsClaim: env.STOWAGE_OIDC_GROUPS_CLAIM,
    scopes: env.STOWAGE_OIDC_SCOPES,
    audience: env.STOWAGE_OIDC_AUDIENCE ?? clientId,
    sessionSeconds: env.STOWAGE_OIDC_SESSION_SECONDS,
  };
}
