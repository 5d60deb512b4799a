import { expect, test } from '@jest/globals';
import { withDefaultClass } from '../../../src/engine/admission/default-storage-class.js';
import type { PersistentVolumeClaim } from '../../../src/engine/kubernetes/index.js';
import { Lab } from '../../support/engine.js';
import { node } from '../../support/objects.js';
import { claim, storageClass } from '../../support/storage.js';

function marked(name: string, year: number, mark = 'storageclass.kubernetes.io/is-default-class') {
  return {
    ...storageClass(name),
    metadata: { name, creationTimestamp: `${year}-01-01T00:00:00Z`, annotations: { [mark]: 'true' } },
  };
}

test.each([
  ['no default class', [storageClass('plain')], undefined, undefined],
  ['the newest default', [marked('a', 2020), marked('b', 2021)], undefined, 'b'],
  ['the first by name of two that are as new', [marked('b', 2020), marked('a', 2020)], undefined, 'a'],
  ['the beta annotation', [marked('a', 2020, 'storageclass.beta.kubernetes.io/is-default-class')], undefined, 'a'],
  ['a claim that opts out', [marked('a', 2020)], '', ''],
])('%s', async (_, classes, own, expected) => {
  const { cluster } = await Lab.of([node('a'), classes]);

  const admitted = withDefaultClass(
    cluster,
    claim('data', { storageClassName: own }) as unknown as PersistentVolumeClaim,
  );

  expect(admitted.spec.storageClassName).toBe(expected);
});
