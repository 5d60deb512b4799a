import { expect, test } from '@jest/globals';
import { node } from '../../../support/objects.js';
import { reasonsOn } from '../judge.js';

test.each([
  ['no toleration', [], 'node(s) were unschedulable'],
  [
    "a DaemonSet's toleration",
    [{ key: 'node.kubernetes.io/unschedulable', operator: 'Exists', effect: 'NoSchedule' }],
    '',
  ],
  ['a toleration of another effect', [{ operator: 'Exists', effect: 'NoExecute' }], 'node(s) were unschedulable'],
])('a cordoned node, and a pod with %s', async (_, tolerations, reason) => {
  expect(await reasonsOn([node('a', { spec: { unschedulable: true } }), node('b')], { spec: { tolerations } })).toEqual(
    [reason, ''],
  );
});
