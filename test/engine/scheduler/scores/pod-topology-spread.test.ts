import { expect, test } from '@jest/globals';
import { HOST, node, pod, spread } from '../../../support/objects.js';
import { configured, scoresOn } from '../judge.js';

const nodes = [node('a', { zone: 'east' }), node('b', { zone: 'east' }), node('c', { zone: 'west' }), node('d')];
const peers = ['one', 'two'].map((name) => pod(name, { on: 'a', labels: { app: 'web' } }));
const service = {
  apiVersion: 'v1',
  kind: 'Service',
  metadata: { name: 'web', namespace: 'default' },
  spec: { selector: { app: 'web' } },
};
const soft = (rest: object = {}) => spread('web', { whenUnsatisfiable: 'ScheduleAnyway', ...rest });
const noDefaults = configured('PodTopologySpread', { defaultingType: 'List' });

test.each([
  ['by zone, where a node with no zone is ignored', soft(), [], {}, [0, 0, 200, 0]],
  ['by zone with a larger skew', soft({ maxSkew: 4 }), [], {}, [100, 100, 200, 0]],
  ['by host', soft({ topologyKey: HOST }), [], {}, [0, 200, 200, 200]],
  ['by default, for a pod that nothing selects', {}, [], {}, [0, 0, 0, 0]],
  ["by default, for a Service's pod, where having no zone is best", {}, [service], {}, [30, 92, 138, 200]],
  ['with the defaults turned off', {}, [service], noDefaults, [0, 0, 0, 0]],
])('%s', async (_, spec, more, lab, scores) => {
  expect(await scoresOn('PodTopologySpread', [nodes, peers, more], { spec }, lab)).toEqual(scores);
});
