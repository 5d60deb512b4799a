import { expect, test } from '@jest/globals';
import { Lab } from '../../../support/engine.js';
import { deployment, node } from '../../../support/objects.js';

test.each([
  ['b', '1', [{ node: 'b', replicas: 1 }], null],
  ['b', '8', [], 'The kubelet of b would reject the pod: Insufficient cpu'],
  ['c', '1', [], 'spec.nodeName is "c", and there is no such node'],
])('a pod that names node %s and wants %s cores', async (nodeName, cpu, placements, message) => {
  const lab = await Lab.of([node('a', { cpu: '16' }), node('b')]);

  expect(lab.fit(deployment('web', { cpu, spec: { nodeName } }))).toMatchObject({ placements, message });
});
