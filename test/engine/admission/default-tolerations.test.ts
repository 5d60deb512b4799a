import { expect, test } from '@jest/globals';
import { addDefaultTolerations } from '../../../src/engine/admission/default-tolerations.js';
import { afterStep } from './support.js';

const NOT_READY = 'node.kubernetes.io/not-ready';
const UNREACHABLE = 'node.kubernetes.io/unreachable';

test.each([
  ['no toleration', [], [NOT_READY, UNREACHABLE]],
  ['its own for one taint', [{ key: NOT_READY, effect: 'NoExecute', tolerationSeconds: 5 }], [UNREACHABLE]],
  ['one for another effect', [{ key: NOT_READY, effect: 'NoSchedule' }], [NOT_READY, UNREACHABLE]],
  ['one for everything', [{ operator: 'Exists' }], []],
])('a pod with %s', async (_, own, keys) => {
  const added = keys.map((key) => ({ key, operator: 'Exists', effect: 'NoExecute', tolerationSeconds: 300 }));

  expect(await afterStep(addDefaultTolerations, { tolerations: own })).toMatchObject({
    tolerations: [...own, ...added],
  });
});
