import { expect, test } from '@jest/globals';
import { node, pod } from '../../../support/objects.js';
import { BOUND, claim, mounts, volume } from '../../../support/storage.js';
import { reasonsOn } from '../judge.js';

const NO_DISK = 'node(s) had no available disk';
const nodes = [node('a'), node('b')];
const inline = (source: object) => ({ spec: { volumes: [{ name: 'data', ...source }] } });
const ebs = (volumeID: string) => ({ awsElasticBlockStore: { volumeID, readOnly: true } });
const gce = (readOnly: boolean) => ({ gcePersistentDisk: { pdName: 'disk', readOnly } });
const rbd = (...monitors: string[]) => ({ rbd: { image: 'disk', monitors } });

test.each([
  ['one EBS volume, even read-only', ebs('x'), ebs('x'), NO_DISK],
  ['two EBS volumes', ebs('x'), ebs('y'), ''],
  ['one GCE disk that both read', gce(true), gce(true), ''],
  ['one GCE disk that one writes', gce(true), gce(false), NO_DISK],
  ['one RBD image behind a common monitor', rbd('m1', 'm2'), rbd('m2'), NO_DISK],
  ['RBD images behind other monitors', rbd('m1'), rbd('m2'), ''],
])('%s', async (_, held, wanted, reason) => {
  expect(await reasonsOn([nodes, pod('old', { on: 'a', ...inline(held) })], inline(wanted))).toEqual([reason, '']);
});

test.each([
  ['ReadWriteOnce', ''],
  [
    'ReadWriteOncePod',
    'node(s) unavailable due to PersistentVolumeClaim with ReadWriteOncePod access mode already in-use by another pod',
  ],
])('a %s claim that is in use', async (mode, reason) => {
  const storage = [claim('data', { volumeName: 'data', accessModes: [mode] }, BOUND), volume('data')];
  const user = { spec: mounts('data') };

  expect(await reasonsOn([nodes, storage, pod('old', { on: 'a', ...user })], user)).toEqual([reason, reason]);
});

test('a claim that does not exist', async () => {
  expect(await reasonsOn([node('a')], { spec: mounts('data') })).toEqual(['persistentvolumeclaim "data" not found']);
});
