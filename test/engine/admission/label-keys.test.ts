import { expect, test } from '@jest/globals';
import { mergeLabelKeys } from '../../../src/engine/admission/label-keys.js';
import { afterStep } from './support.js';

const version = (operator: string) => ({ matchExpressions: [{ key: 'version', operator, values: ['v2'] }] });

function affinityOf(term: object) {
  const terms = {
    requiredDuringSchedulingIgnoredDuringExecution: [term],
    preferredDuringSchedulingIgnoredDuringExecution: [{ weight: 1, podAffinityTerm: term }],
  };
  return { podAffinity: terms, podAntiAffinity: terms };
}

test.each([
  ['a key to match', { labelSelector: {}, matchLabelKeys: ['version'] }, version('In')],
  ['a key to mismatch', { labelSelector: {}, mismatchLabelKeys: ['version'] }, version('NotIn')],
  ['a key that the pod lacks', { labelSelector: {}, matchLabelKeys: ['team'] }, { matchExpressions: [] }],
  ['no selector', { matchLabelKeys: ['version'] }, undefined],
])('a term with %s', async (_, term, labelSelector) => {
  const spec = await afterStep(mergeLabelKeys, { affinity: affinityOf(term) });

  expect(spec).toEqual(expect.objectContaining({ affinity: affinityOf({ ...term, labelSelector }) }));
});
