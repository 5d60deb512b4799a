import { expect, test } from '@jest/globals';
import { node, pod } from '../../../support/objects.js';
import { configured, scoresOn } from '../judge.js';

const size = { cpu: '1', memory: '1000Mi' };
const cluster = [node('a', size), node('b', size), pod('old', { on: 'b', cpu: '500m', memory: '100Mi' })];
const request = { cpu: '250m', memory: '100Mi' };
const weights = (byName: object) => Object.entries(byName).map(([name, weight]) => ({ name, weight }));
const shape = [
  { utilization: 20, score: 0 },
  { utilization: 70, score: 10 },
];

test.each([
  ['the least allocated wins', {}, request, [82, 52]],
  ['absent requests count as 100m and 200Mi', {}, {}, [85, 55]],
  ['requests of zero count as zero', {}, { cpu: '0', memory: '0' }, [100, 70]],
  ['the most allocated wins', { type: 'MostAllocated' }, request, [17, 47]],
  ['resources have weights', { resources: weights({ cpu: 3, memory: 1 }) }, request, [78, 38]],
  [
    'a resource that is not requested is left out',
    { resources: weights({ cpu: 1, 'example.com/gpu': 9 }) },
    request,
    [75, 25],
  ],
  [
    'a shape, which leaves out scores of zero',
    { type: 'RequestedToCapacityRatio', requestedToCapacityRatio: { shape } },
    request,
    [10, 100],
  ],
])('%s', async (_, scoringStrategy, options, scores) => {
  expect(
    await scoresOn('NodeResourcesFit', cluster, options, configured('NodeResourcesFit', { scoringStrategy })),
  ).toEqual(scores);
});

test('stays exact where the product passes 2^53', async () => {
  const huge = [node('a', { memory: '4Pi' }), node('b')];

  const [score] = await scoresOn('NodeResourcesFit', huge, { cpu: '0', memory: '1' });

  expect(score).toBe(99);
});
