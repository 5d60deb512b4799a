import type { OidcSettings } from '../../platform/oidc-settings.js';
import type { Grant } from '../../platform/schema/grant.js';
import { isRecord } from '../../platform/schema/inspect.js';
import { Principal } from '../principal.js';
import { forbidden } from '../refusals.js';

/** What the provider says of someone, once it is verified. */
export type Claims = Readonly<Record<string, unknown>> & { readonly sub: string };

export interface User {
  /** The provider's id, which is never given to another, as a name may be. */
  readonly subject: string;
  readonly name: string;
  /** Only those that have a grant. */
  readonly groups: string[];
}

const NAME_CLAIMS = ['preferred_username', 'email', 'name'];

/** A name with dots is a claim's own, as `https://example.com/groups`, or else a path, as `realm_access.roles`. */
export function claimAt(claims: Claims, name: string): unknown {
  const step = (value: unknown, key: string): unknown => (isRecord(value) ? value[key] : undefined);
  return claims[name] ?? name.split('.').reduce(step, claims);
}

/** Refuses someone whose groups are not known, and says which setting to look at. */
export function userOf(claims: Claims, { groupsClaim, grants }: OidcSettings): User {
  const name =
    NAME_CLAIMS.map((claim) => claims[claim]).find(
      (value): value is string => typeof value === 'string' && /^\P{Cc}+$/u.test(value),
    ) ?? claims.sub;
  const claimed = claimAt(claims, groupsClaim);
  if (claimed === undefined) {
    const advice = 'See STOWAGE_OIDC_GROUPS_CLAIM and STOWAGE_OIDC_SCOPES.';
    throw forbidden(`The identity provider sent no \`${groupsClaim}\` claim for ${name}. ${advice}`);
  }
  // Many providers let users type any address.
  if (groupsClaim === 'email' && claims.email_verified !== true) {
    throw forbidden(`The identity provider has not verified the address of ${name}.`);
  }
  const held = new Set([claimed].flat());
  const groups = grants.map(({ group }) => group).filter((group) => held.has(group));
  return { subject: claims.sub, name, groups: [...new Set(groups)] };
}

/** Groups become grants at each request, so that new settings hold for those who are signed in already. */
export function grantsOf({ groups }: User, { grants }: OidcSettings): Grant[] {
  return grants.filter(({ group }) => groups.includes(group));
}

export function principalFor(user: User, settings: OidcSettings): Principal {
  const { subject, name } = user;
  const grants = grantsOf(user, settings);
  if (grants.length === 0) throw forbidden(`No group of ${name} has a role here. See STOWAGE_OIDC_GRANTS.`);
  return new Principal(`user:${subject}`, name, grants);
}
