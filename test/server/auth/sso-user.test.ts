import { describe, expect, test } from '@jest/globals';
import { userOf } from '../../../src/server/auth/sso/user.js';
import { Config } from '../../../src/server/platform/config.js';

const WHOLE = {
  STOWAGE_OIDC_ISSUER: 'https://id.example',
  STOWAGE_OIDC_CLIENT_ID: 'stowage',
  STOWAGE_OIDC_GRANTS: '[{"group": "sre", "role": "ADMIN"}, {"group": "a@example.com", "role": "READ"}]',
};

describe('the settings', () => {
  test('close a server on loopback, and take the client for the audience', () => {
    expect(new Config(WHOLE)).toMatchObject({ isOpen: false, oidc: { audience: 'stowage' } });
  });

  test.each([
    ['STOWAGE_OIDC_ISSUER', ''],
    ['STOWAGE_OIDC_ISSUER', 'http://id.example'],
    ['STOWAGE_OIDC_ISSUER', 'https://id.example/.well-known/openid-configuration'],
    ['STOWAGE_OIDC_CLIENT_ID', ''],
    ['STOWAGE_OIDC_GRANTS', ''],
    ['STOWAGE_OIDC_GRANTS', 'sre=ADMIN'],
    ['STOWAGE_OIDC_GRANTS', '[{"group": "sre", "role": "ADMIN", "cluster": ["staging"]}]'],
    ['STOWAGE_OIDC_GRANTS', '[{"group": "sre", "role": "ADMIN", "clusters": []}]'],
    ['STOWAGE_OIDC_SCOPES', 'profile'],
  ])('stop the start where %s is %j', (name, value) => {
    expect(() => new Config({ ...WHOLE, [name]: value })).toThrow(`  ${name}`);
  });
});

describe('groups', () => {
  const groupsOf = (claim: string, claims: object) =>
    userOf({ sub: '1', ...claims }, new Config({ ...WHOLE, STOWAGE_OIDC_GROUPS_CLAIM: claim }).oidc!).groups;

  test.each([
    ['realm_access.roles', { realm_access: { roles: ['sre', 'choir'] } }],
    ['https://example.com/groups', { 'https://example.com/groups': ['sre'] }],
  ])('are read from %s', (claim, claims) => {
    expect(groupsOf(claim, claims)).toEqual(['sre']);
  });

  test('may be an address, once the provider has verified it', () => {
    expect(groupsOf('email', { email: 'a@example.com', email_verified: true })).toEqual(['a@example.com']);
    expect(() => groupsOf('email', { email: 'a@example.com' })).toThrow('not verified');
  });
});
