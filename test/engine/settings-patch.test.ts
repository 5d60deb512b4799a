import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { asOverlay, patchedSettings } from '../../src/engine/contract/settings-patch.js';

const STORED = {
  pricing: { currency: 'CNY', quotes: { Response: { old: 1 } } },
  autoscaler: { flags: ['--a'] },
  nodePools: [
    { name: 'a', minNodes: 1, maxNodes: 2 },
    { name: 'b', maxNodes: 3 },
  ],
};

test.each([
  [{ autoscaler: { flags: ['--b'] } }, { autoscaler: { flags: ['--b'] } }],
  [{ pricing: { quotes: null } }, { pricing: { currency: 'CNY' } }],
  [{ pricing: { quotes: { fresh: 1 } } }, { pricing: { currency: 'CNY', quotes: { fresh: 1 } } }],
  [{ nodePools: [{ name: 'c' }] }, { nodePools: [{ name: 'c' }] }],
  [
    { nodePools: { a: { minNodes: null }, b: null, 'c.1': { maxNodes: 9 } } },
    {
      nodePools: [
        { name: 'a', maxNodes: 2 },
        { name: 'c.1', maxNodes: 9 },
      ],
    },
  ],
])('the patch %j', (patch, changed) => {
  expect(patchedSettings(STORED, patch)).toEqual({ ...STORED, ...changed });
});

test('a key such as __proto__ stays a key, for validation to refuse', () => {
  const patch = JSON.parse('{"__proto__": {"retention": {}}}') as Record<string, unknown>;
  expect(JSON.stringify(patchedSettings({}, patch))).toBe('{"__proto__":{"retention":{}}}');
});

test('an overlay keeps every entry of both, and changes nothing the second time', () => {
  const pools = fc.uniqueArray(fc.record({ name: fc.constantFrom('a', 'b', 'constructor', '7'), maxNodes: fc.nat() }), {
    selector: ({ name }) => name,
  });
  const property = fc.property(pools, pools, (stored, given) => {
    const overlay = asOverlay({ nodePools: given });
    const result = patchedSettings({ nodePools: stored }, overlay) as { nodePools: object[] };
    const expected = new Map([...stored, ...given].map((pool) => [pool.name, pool]));
    expect(new Set(result.nodePools)).toEqual(new Set([...expected.values()].map((pool) => ({ ...pool }))));
    expect(patchedSettings(result, overlay)).toEqual(result);
  });
  fc.assert(property, { seed: 1 });
});
