import { expect, test } from '@jest/globals';
import { node, pod } from '../../../support/objects.js';
import { boundClaim, claim, DRIVER, mounts, storageClass, storageObject } from '../../../support/storage.js';
import { reasonsOn } from '../judge.js';

const FULL = 'node(s) exceed max volume count';
const storage = [
  storageClass('disks'),
  ...['used', 'free', 'idle'].flatMap((name) => boundClaim(name)),
  claim('unbound'),
];
const attachment = (persistentVolumeName: string) =>
  storageObject('VolumeAttachment', 'x', {
    spec: { attacher: DRIVER, nodeName: 'a', source: { persistentVolumeName } },
  });

test.each([
  ['a volume within the limit', 2, mounts('free'), [], ''],
  ['a volume beyond it', 1, mounts('free'), [], FULL],
  ['a volume that the node has already', 1, mounts('used'), [], ''],
  ['a claim with no volume yet', 1, mounts('unbound'), [], FULL],
  ['a volume, beside one that is attached and unused', 2, mounts('free'), [attachment('idle')], FULL],
  ['a volume, beside the attachment of one in use', 2, mounts('free'), [attachment('used')], ''],
  ['an inline CSI volume', 1, { volumes: [{ name: 'data', csi: { driver: DRIVER } }] }, [], ''],
  ['a driver with no limit', undefined, mounts('free', 'idle'), [], ''],
])('%s', async (_, count, spec, more, reason) => {
  const limits = storageObject('CSINode', 'a', {
    spec: { drivers: [{ name: DRIVER, nodeID: 'a', allocatable: { count } }] },
  });

  expect(
    await reasonsOn([node('a'), limits, storage, more, pod('old', { on: 'a', spec: mounts('used') })], { spec }),
  ).toEqual([reason]);
});
