import { expect, test } from '@jest/globals';
import { node } from '../../../support/objects.js';
import { configured, expression, scoresOn } from '../judge.js';

const nodes = [node('a', { labels: { ssd: 'yes', new: 'yes' } }), node('b', { labels: { ssd: 'yes' } }), node('c')];
const preferring = (weights: Record<string, number>) => ({
  preferredDuringSchedulingIgnoredDuringExecution: Object.entries(weights).map(([key, weight]) => ({
    weight,
    preference: { matchExpressions: [expression(key, 'Exists')] },
  })),
});

test.each([
  ['a lone term counts in full', { new: 1 }, {}, [200, 0, 0]],
  ['weights add up', { ssd: 10, new: 20 }, {}, [200, 66, 0]],
  ['no node matches', { gpu: 50 }, {}, [0, 0, 0]],
  ["the profile's terms add to the pod's", { new: 10 }, { ssd: 30 }, [200, 150, 0]],
])('%s', async (_, own, added, scores) => {
  const profile = configured('NodeAffinity', { addedAffinity: preferring(added) });

  expect(
    await scoresOn('NodeAffinity', nodes, { spec: { affinity: { nodeAffinity: preferring(own) } } }, profile),
  ).toEqual(scores);
});
