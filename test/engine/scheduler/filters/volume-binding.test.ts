import { expect, test } from '@jest/globals';
import type { PersistentVolume, PersistentVolumeClaim } from '../../../../src/engine/kubernetes/index.js';
import { bindVolume, volumePoolOf } from '../../../../src/engine/scheduler/volumes/volume-pool.js';
import { Lab } from '../../../support/engine.js';
import { HOST, node, statefulSet, ZONE } from '../../../support/objects.js';
import {
  BOUND,
  boundClaim,
  claim,
  claimSpec,
  DRIVER,
  mounts,
  reachableFrom,
  storageClass,
  storageObject,
  volume,
} from '../../../support/storage.js';
import { reasonsOn, TERMINATING } from '../judge.js';

const NO_VOLUME = "node(s) didn't find available persistent volumes to bind";
const NO_SPACE = 'node(s) did not have enough free storage';
const nodes = [node('a', { zone: 'east' }), node('b', { zone: 'west' })];
const local = storageClass('disks', { provisioner: 'kubernetes.io/no-provisioner' });
const onA = reachableFrom(HOST, 'a');
const eastOnly = { allowedTopologies: [{ matchLabelExpressions: [{ key: ZONE, values: ['east'] }] }] };
const selectedA = { annotations: { 'volume.kubernetes.io/selected-node': 'a' } };
const reportsCapacity = storageObject('CSIDriver', DRIVER, { spec: { storageCapacity: true } });
const roomOnA = (sizes: object) =>
  storageObject(
    'CSIStorageCapacity',
    'a',
    { storageClassName: 'disks', nodeTopology: { matchLabels: { [HOST]: 'a' } }, ...sizes },
    'csi',
  );

test.each([
  [
    'a bound volume',
    boundClaim('data', reachableFrom(ZONE, 'east')),
    ['', "node(s) didn't match PersistentVolume's node affinity"],
  ],
  ['a class that provisions in one zone', [storageClass('disks', eastOnly), claim('data')], ['', NO_VOLUME]],
  ['a claim that has chosen its node', [storageClass('disks'), claim('data', {}, selectedA)], ['', NO_VOLUME]],
  ['a local volume', [local, claim('data'), volume('x', onA)], ['', NO_VOLUME]],
  [
    'one that is too small',
    [local, claim('data'), volume('x', { ...onA, capacity: { storage: '10G' } })],
    [NO_VOLUME, NO_VOLUME],
  ],
  ['one of another mode', [local, claim('data', { volumeMode: 'Block' }), volume('x', onA)], [NO_VOLUME, NO_VOLUME]],
  [
    'one that is kept for another claim',
    [local, claim('data'), volume('x', { claimRef: { name: 'other' } })],
    [NO_VOLUME, NO_VOLUME],
  ],
  [
    'a driver with room on one node',
    [storageClass('disks'), claim('data'), reportsCapacity, roomOnA({ capacity: '10Gi' })],
    ['', NO_SPACE],
  ],
  [
    'a driver whose largest volume is too small',
    [storageClass('disks'), claim('data'), reportsCapacity, roomOnA({ capacity: '1Ti', maximumVolumeSize: '1Gi' })],
    [NO_SPACE, NO_SPACE],
  ],
])('%s', async (_, storage, reasons) => {
  expect(await reasonsOn([nodes, storage], { spec: mounts('data') })).toEqual(reasons);
});

test.each([
  ['pod has unbound immediate PersistentVolumeClaims', claim('data', { storageClassName: 'unknown' })],
  ['persistentvolumeclaim "data" is being deleted', claim('data', {}, TERMINATING)],
  [
    'persistentvolumeclaim "data" bound to non-existent persistentvolume "x"',
    { ...claim('data', { volumeName: 'x' }, BOUND), status: { phase: 'Lost' } },
  ],
])('%s', async (reason, broken) => {
  expect(await reasonsOn([nodes, storageClass('disks'), broken], { spec: mounts('data') })).toEqual([reason, reason]);
});

test.each([
  ['a claim template', { workload: { volumeClaimTemplates: [{ metadata: { name: 'data' }, spec: claimSpec() }] } }],
  [
    'an ephemeral volume',
    { spec: { volumes: [{ name: 'data', ephemeral: { volumeClaimTemplate: { spec: claimSpec() } } }] } },
  ],
])('replicas with %s use up the local volumes', async (_, options) => {
  const lab = await Lab.of([nodes, local, volume('x', onA), volume('y', onA)]);

  expect(lab.fit(statefulSet('db', { replicas: 3, ...options })).placements).toEqual([{ node: 'a', replicas: 2 }]);
});

const namingA = { matchFields: [{ key: 'metadata.name', operator: 'In', values: ['a'] }] };
const inWest = { matchExpressions: [{ key: ZONE, operator: 'In', values: ['west'] }] };

test.each([
  ['alone', namingA, [true, true]],
  ['beside matchExpressions', { ...namingA, ...inWest }, [false, true]],
])("a volume's matchFields are ignored: %s", async (_title, term, expected) => {
  const spec = { nodeAffinity: { required: { nodeSelectorTerms: [term] } } };
  for (const storage of [boundClaim('data', spec), [local, claim('data'), volume('free', spec)]]) {
    const reasons = await reasonsOn([nodes, storage], { spec: mounts('data') });
    expect(reasons.map((reason) => reason === '')).toEqual(expected);
  }
});

test('a volume that one question has bound is free for the next, even if the pool was last indexed in between', async () => {
  const lab = await Lab.of([nodes, local, volume('only', onA)]);
  const { cluster } = lab;
  cluster.fork(() => {
    const first = claim('first') as PersistentVolumeClaim;
    bindVolume(cluster, first, cluster.objects.get('PersistentVolume', 'only') as PersistentVolume);
    expect(volumePoolOf(cluster, 'disks').smallestFor(first, null, new Set())).toBeUndefined();
  });
  const workload = { volumeClaimTemplates: [{ metadata: { name: 'data' }, spec: claimSpec() }] };
  expect(lab.fit(statefulSet('db', { replicas: 1, workload })).placed).toBe(1);
});
