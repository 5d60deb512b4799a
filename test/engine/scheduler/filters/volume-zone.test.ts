import { expect, test } from '@jest/globals';
import { node, ZONE } from '../../../support/objects.js';
import { BOUND, boundClaim, claim, mounts } from '../../../support/storage.js';
import { reasonsOn } from '../judge.js';

const NO = 'node(s) had no available volume zone';
const BETA_ZONE = 'failure-domain.beta.kubernetes.io/zone';
const nodes = [
  node('a', { zone: 'east' }),
  node('b', { zone: 'west' }),
  node('c', { labels: { [BETA_ZONE]: 'east' } }),
  node('d'),
];

test.each([
  [{ [ZONE]: 'east' }, ['', NO, NO, '']],
  [{ [ZONE]: 'east__west' }, ['', '', NO, '']],
  [{ [BETA_ZONE]: 'east' }, ['', NO, '', '']],
  [{ 'topology.kubernetes.io/region': 'north' }, [NO, NO, NO, '']],
])('a volume labelled %j', async (labels, reasons) => {
  expect(await reasonsOn([nodes, boundClaim('data', {}, labels)], { spec: mounts('data') })).toEqual(reasons);
});

test('a claim whose volume does not exist', async () => {
  const objects = [node('a'), claim('data', { volumeName: 'x' }, BOUND)];

  expect(await reasonsOn(objects, { spec: mounts('data') })).toEqual(['persistentvolume "x" not found']);
});
