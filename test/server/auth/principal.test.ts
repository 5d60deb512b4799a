import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { Principal } from '../../../src/server/auth/principal.js';
import { ROLES } from '../../../src/server/platform/schema/grant.js';

const role = fc.constantFrom(...ROLES);
const grant = fc.record({ role, clusters: fc.option(fc.subarray(['red', 'blue', 'green'], { minLength: 1 })) });
const cluster = fc.constantFrom('red', 'blue', 'green', 'unnamed');

function passes(check: () => unknown) {
  try {
    check();
    return true;
  } catch (error) {
    expect(error).toMatchObject({ refusal: { status: 403 } });
    return false;
  }
}

test('a role holds on a cluster only if one grant gives both, whichever is asked first', () => {
  const property = fc.property(fc.array(grant, { minLength: 1, maxLength: 4 }), role, cluster, (grants, role, name) => {
    const caller = new Principal('id', 'name', grants);
    const isGranted = grants.some(
      (given) => ROLES.indexOf(given.role) >= ROLES.indexOf(role) && (given.clusters?.includes(name) ?? true),
    );
    expect(passes(() => caller.actingAs(role).requireCluster(name))).toBe(isGranted);
    expect(passes(() => caller.actingOn(name).requireRole(role))).toBe(isGranted);
    if (!isGranted) expect(caller.sees(name) && passes(() => caller.requireRole(role))).toBe(false);
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});
