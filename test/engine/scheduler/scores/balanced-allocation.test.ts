import { expect, test } from '@jest/globals';
import { node, pod } from '../../../support/objects.js';
import { configured, scoresOn } from '../judge.js';

const PLUGIN = 'NodeResourcesBalancedAllocation';
const size = { cpu: '4', memory: '4Gi', resources: { 'ephemeral-storage': '4Gi' } };
const cluster = [node('a', size), node('b', size), pod('old', { on: 'b', cpu: '2' })];
const threeResources = configured(PLUGIN, {
  resources: ['cpu', 'memory', 'ephemeral-storage'].map((name) => ({ name })),
});

test.each([
  ['a balanced pod', { cpu: '1', memory: '1Gi' }, {}, [100, 75]],
  ['a pod that evens a node out', { memory: '2Gi' }, {}, [75, 100]],
  ['a pod with no requests', {}, {}, [0, 0]],
  ['a pod with no requests, in v1.32', {}, { version: 'v1.32.3' }, [100, 75]],
  ['three resources', { cpu: '2', memory: '2Gi' }, threeResources, [76, 59]],
])('%s', async (_, options, lab, scores) => {
  expect(await scoresOn(PLUGIN, cluster, options, lab)).toEqual(scores);
});
