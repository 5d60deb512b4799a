import { expect, test } from '@jest/globals';
import { node } from '../../../support/objects.js';
import { expression, reasonsOn, requiring } from '../judge.js';

const OTHER = "node(s) didn't satisfy plugin(s) [NodeAffinity]";
const CORDONED = 'node(s) were unschedulable';
const CONFLICT = 'pod affinity terms conflict';
const nodes = [node('a'), node('b'), node('c', { spec: { unschedulable: true } })];
const named = (...names: string[]) => ({ matchFields: names.map((name) => expression('metadata.name', 'In', name)) });

test.each([
  ['one name, which hides any other reason', [named('a')], 'v1.34.3', ['', OTHER, OTHER]],
  ['a name in each term', [named('a'), named('c')], 'v1.34.3', ['', OTHER, CORDONED]],
  ['two names in one term', [named('a', 'b')], 'v1.34.3', [CONFLICT, CONFLICT, CONFLICT]],
  [
    'a term with no name',
    [named('a'), { matchExpressions: [expression('gpu', 'DoesNotExist')] }],
    'v1.34.3',
    ['', '', CORDONED],
  ],
  ['one name, where the others are not counted', [named('c')], 'v1.31.4', ['', '', CORDONED]],
])('%s', async (_, terms, version, reasons) => {
  expect(await reasonsOn(nodes, { spec: requiring(...terms) }, { version })).toEqual(reasons);
});
