import { expect, test } from '@jest/globals';
import { node } from '../../../support/objects.js';
import { scoresOn } from '../judge.js';

const tainted = (name: string, ...keys: string[]) =>
  node(name, { spec: { taints: keys.map((key) => ({ key, effect: 'PreferNoSchedule' })) } });
const nodes = [tainted('a'), tainted('b', 'x'), tainted('c', 'x', 'y', 'z')];

test.each([
  [[], [300, 201, 0]],
  [[{ key: 'x', operator: 'Exists' }], [300, 300, 0]],
  [[{ operator: 'Exists', effect: 'NoSchedule' }], [300, 201, 0]],
  [[{ operator: 'Exists' }], [300, 300, 300]],
])('a pod that tolerates %j', async (tolerations, scores) => {
  expect(await scoresOn('TaintToleration', nodes, { spec: { tolerations } })).toEqual(scores);
});
