import { expect, test } from '@jest/globals';
import { node } from '../../../support/objects.js';
import { configured, expression, reasonsOn, requiring, verdictsOn } from '../judge.js';

const nodes = [
  node('a', { labels: { disk: 'ssd', age: '10' } }),
  node('b', { labels: { disk: 'hdd', age: 'old' } }),
  node('c'),
];
const term = (...matchExpressions: object[]) => ({ matchExpressions });
const ssd = expression('disk', 'In', 'ssd');
const hdd = expression('disk', 'In', 'hdd');

test.each([
  ['a nodeSelector', { nodeSelector: { disk: 'hdd' } }, 'b'],
  ['In', requiring(term(ssd)), 'a'],
  ['NotIn, which a missing label satisfies', requiring(term(expression('disk', 'NotIn', 'ssd'))), 'bc'],
  ['Exists', requiring(term(expression('disk', 'Exists'))), 'ab'],
  ['DoesNotExist', requiring(term(expression('disk', 'DoesNotExist'))), 'c'],
  ['Gt, which compares numbers', requiring(term(expression('age', 'Gt', '9'))), 'a'],
  ['Lt, which only a number satisfies', requiring(term(expression('age', 'Lt', '10'))), ''],
  ['two terms, which are ORed', requiring(term(ssd), term(hdd)), 'ab'],
  ['two expressions, which are ANDed', requiring(term(ssd, hdd)), ''],
  ['an empty term', requiring({}), ''],
  ['a field', requiring({ matchFields: [expression('metadata.name', 'NotIn', 'a')] }), 'bc'],
  ['a selector and a term, which are ANDed', { nodeSelector: { disk: 'hdd' }, ...requiring(term(ssd)) }, ''],
])('%s', async (_, spec, feasible) => {
  const verdicts = await verdictsOn(nodes, { spec });

  expect(verdicts.flatMap((it) => (it.feasible ? it.name : [])).join('')).toBe(feasible);
});

test("the profile's added affinity is checked before the pod's own", async () => {
  const profile = configured('NodeAffinity', {
    addedAffinity: requiring(term(expression('disk', 'Exists'))).affinity.nodeAffinity,
  });

  expect(await reasonsOn(nodes, { spec: requiring(term(ssd)) }, profile)).toEqual([
    '',
    "node(s) didn't match Pod's node affinity/selector",
    "node(s) didn't match scheduler-enforced node affinity",
  ]);
});
