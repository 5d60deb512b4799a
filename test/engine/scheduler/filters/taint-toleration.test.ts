import { expect, test } from '@jest/globals';
import { node } from '../../../support/objects.js';
import { reasonsOn } from '../judge.js';

const REFUSED = 'node(s) had untolerated taint(s)';
const tainted = (effect: string) => [node('a', { spec: { taints: [{ key: 'team', value: 'data', effect }] } })];

test.each([
  ['NoSchedule', [], REFUSED],
  ['NoExecute', [], REFUSED],
  ['PreferNoSchedule', [], ''],
  ['NoSchedule', [{ key: 'team', value: 'data' }], ''],
  ['NoSchedule', [{ key: 'team', value: 'web' }], REFUSED],
  ['NoSchedule', [{ key: 'team', operator: 'Exists', effect: 'NoExecute' }], REFUSED],
  ['NoExecute', [{ operator: 'Exists', effect: 'NoExecute', tolerationSeconds: 1 }], ''],
])('a %s taint against %j', async (effect, tolerations, reason) => {
  expect(await reasonsOn(tainted(effect), { spec: { tolerations } })).toEqual([reason]);
});

test.each([
  ['v1.34.1', 'node(s) had untolerated taint {team: data}'],
  ['v1.34.2', REFUSED],
])('the wording of %s', async (version, reason) => {
  expect(await reasonsOn(tainted('NoSchedule'), {}, { version })).toEqual([reason]);
});
