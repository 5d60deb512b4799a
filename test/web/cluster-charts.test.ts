import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { pathThrough, ticksUpTo } from '../../web/src/ui/chart/scale.js';
import { shortNames } from '../../web/src/views/cluster/short-names.js';

test.each([
  [
    ['general-1', 'general-2'],
    ['general-1', 'general-2'],
  ],
  [
    ['10.0.0.1', '10.0.0.2'],
    ['10.0.0.1', '10.0.0.2'],
  ],
  [
    ['gke-production-default-pool-3f2a9c1b-x7k9', 'gke-production-default-pool-3f2a9c1b-m2p4'],
    ['…3f2a9c1b-x7k9', '…3f2a9c1b-m2p4'],
  ],
  [
    ['ip-10-0-1-23.eu-west-1.compute.internal', 'ip-10-0-2-4.eu-west-1.compute.internal'],
    ['ip-10-0-1-23', 'ip-10-0-2-4'],
  ],
  [
    ['aks-pool-11111111-vmss000000', 'aks-pool-22222222-vmss000000'],
    ['…11111111…', '…22222222…'],
  ],
])('the tiles of %j read %j', (names, labels) => {
  expect(shortNames(names)).toEqual(labels);
});

test('no two tiles read alike', () => {
  const word = fc.constantFrom('a', 'b', '1', 'production', 'eu.west');
  const name = fc.array(word, { minLength: 1, maxLength: 6 }).map((words) => words.join('-'));
  fc.assert(
    fc.property(fc.uniqueArray(name, { maxLength: 6 }), (names) => new Set(shortNames(names)).size === names.length),
    { seed: 1, numRuns: 500 },
  );
});

test('an axis has a few round figures, and reaches the highest value', () => {
  expect(ticksUpTo(23.4)).toEqual([0, 10, 20, 30]);
  expect(ticksUpTo(9, 'INTEGER')).toEqual([0, 5, 10]);
  expect(ticksUpTo(3.5 * 2 ** 30, 'BYTE').map((tick) => tick / 2 ** 30)).toEqual([0, 1, 2, 3, 4]);
  fc.assert(
    fc.property(
      fc.double({ min: 1e-3, max: 1e15, noNaN: true }),
      fc.constantFrom('CORE', 'BYTE', 'INTEGER'),
      (highest, unit) => {
        const ticks = ticksUpTo(highest, unit);
        expect(ticks.length).toBeLessThanOrEqual(5);
        expect(ticks.at(-1)).toBeGreaterThanOrEqual(highest * (1 - 1e-12));
      },
    ),
    { seed: 1 },
  );
});

test('a line breaks off where a figure is missing', () => {
  expect(pathThrough([[0, 1], [1, 2], null, [3, 4]])).toBe('M0 1h0L1 2M3 4h0');
});
