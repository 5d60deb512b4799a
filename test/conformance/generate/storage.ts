import type { NodeDescription } from '../../support/kubernetes/control-plane.js';
import { type Draft, draft, HOSTNAME, present, ZONE, ZONES } from './objects.js';
import type { Random } from './random.js';

const DISK_DRIVER = 'disk.example.com';
const LVM_DRIVER = 'lvm.example.com';
const EBS_DRIVER = 'ebs.csi.aws.com';
const SIZES = ['1Gi', '5Gi', '10G', '20Gi', '50Gi'];
const API = 'storage.k8s.io/v1';

/** Every claim is in this namespace, so pods with volumes are too. */
export const STORAGE_NAMESPACE = 'default';
export const BOUND_CLAIMS = Array.from({ length: 10 }, (_, index) => `bound-${index}`);
export const UNBOUND_CLAIMS = Array.from({ length: 8 }, (_, index) => `unbound-${index}`);
/** A claim whose volume is gone, one that is being deleted, and one that does not exist. */
export const BROKEN_CLAIMS = ['lost', 'leaving', 'missing'];

const onNodes = (key: string, values: string[]): object => ({
  required: { nodeSelectorTerms: [{ matchExpressions: [{ key, operator: 'In', values }] }] },
});

const claim = (name: string, spec: object, meta: object = {}): Draft =>
  draft('v1', 'PersistentVolumeClaim', { name, namespace: STORAGE_NAMESPACE, ...meta }, { spec });

function storageClasses(random: Random): Draft[] {
  const defaultClass = random.maybePick(0.7, ['zonal', 'local', 'lvm']);
  const storageClass = (name: string, provisioner: string, fields: object = {}): Draft => {
    const annotations = { 'storageclass.kubernetes.io/is-default-class': `${name === defaultClass}` };
    const volumeBindingMode = 'WaitForFirstConsumer';
    return draft(API, 'StorageClass', { name, annotations }, { provisioner, volumeBindingMode, ...fields });
  };
  const someZones = [{ matchLabelExpressions: [{ key: ZONE, values: random.some(ZONES, 1, 2) }] }];
  return [
    storageClass('zonal', DISK_DRIVER, { allowedTopologies: random.maybe(0.6, () => someZones) }),
    storageClass('local', 'kubernetes.io/no-provisioner'),
    storageClass('lvm', LVM_DRIVER),
    storageClass('instant', DISK_DRIVER, { volumeBindingMode: 'Immediate' }),
    draft(API, 'CSIDriver', { name: LVM_DRIVER }, { spec: { storageCapacity: random.chance(0.85) } }),
  ];
}

function nodeStorage(random: Random, { name: node }: NodeDescription): Draft[] {
  const drivers = random.some([DISK_DRIVER, LVM_DRIVER, EBS_DRIVER], 1, 3).map((name) => ({
    name,
    nodeID: node,
    allocatable: random.maybe(0.8, () => ({ count: random.int(1, 3) })),
  }));
  const annotations = { 'storage.alpha.kubernetes.io/migrated-plugins': 'kubernetes.io/aws-ebs' };
  const capacity = {
    storageClassName: 'lvm',
    nodeTopology: { matchLabels: { [HOSTNAME]: node } },
    capacity: random.pick(SIZES),
    maximumVolumeSize: random.maybePick(0.3, SIZES),
  };
  const attachment = {
    attacher: DISK_DRIVER,
    nodeName: node,
    source: { persistentVolumeName: random.pick(BOUND_CLAIMS) },
  };
  return present([
    random.chance(0.9) && draft(API, 'CSINode', { name: node, annotations }, { spec: { drivers } }),
    random.chance(0.75) && draft(API, 'CSIStorageCapacity', { name: node, namespace: 'kube-system' }, capacity),
    random.chance(0.2) && draft(API, 'VolumeAttachment', { name: node }, { spec: attachment }),
    ...random.times(0, 3, (index) => localVolume(random, node, index)),
  ]);
}

function localVolume(random: Random, node: string, index: number): Draft {
  const spec = {
    storageClassName: 'local',
    capacity: { storage: random.pick(SIZES) },
    accessModes: random.pick([['ReadWriteOnce'], ['ReadWriteOnce'], ['ReadWriteOnce', 'ReadOnlyMany']]),
    volumeMode: random.maybePick(0.1, ['Block']),
    local: { path: `/mnt/disk-${index}` },
    nodeAffinity: onNodes(HOSTNAME, [node]),
  };
  // Sizes are distinct, because Kubernetes picks at random among the smallest volumes that suffice.
  const storage = `${parseInt(spec.capacity.storage) * 1024 + index}Mi`;
  const labels = { speed: random.pick(['fast', 'slow']) };
  return draft(
    'v1',
    'PersistentVolume',
    { name: `${node}-disk-${index}`, labels },
    { spec: { ...spec, capacity: { storage } } },
  );
}

function boundPair(random: Random, name: string): Draft[] {
  const traits = {
    storageClassName: 'instant',
    accessModes: [random.chance(0.2) ? 'ReadWriteOncePod' : 'ReadWriteOnce'],
  };
  const zoneKey = random.pick([ZONE, 'failure-domain.beta.kubernetes.io/zone']);
  const labels = random.maybe(0.3, () => ({ [zoneKey]: random.some(ZONES, 1, 2).join('__') }));
  const spec = {
    ...traits,
    capacity: { storage: '5Gi' },
    claimRef: { namespace: STORAGE_NAMESPACE, name },
    csi: { driver: random.pick([DISK_DRIVER, DISK_DRIVER, EBS_DRIVER]), volumeHandle: `vol-${name}` },
    nodeAffinity: random.maybe(0.5, () => onNodes(ZONE, random.some(ZONES, 1, 2))),
  };
  return [
    draft('v1', 'PersistentVolume', { name, labels }, { spec }),
    claim(name, { ...traits, resources: { requests: { storage: '5Gi' } }, volumeName: name }),
  ];
}

/** A claim that waits for its first pod, if it finds a class at all. */
export function claimSpec(random: Random, sizes = SIZES.slice(0, 4)): object {
  const storageClassName = random.chance(0.06)
    ? random.pick(['unknown', ''])
    : random.maybePick(0.8, ['zonal', 'local', 'lvm']);
  const isLocal = storageClassName === 'local';
  return {
    storageClassName,
    accessModes: [isLocal && random.chance(0.15) ? 'ReadOnlyMany' : 'ReadWriteOnce'],
    resources: { requests: { storage: random.pick(sizes) } },
    volumeMode: random.maybePick(0.05, ['Block']),
    selector: isLocal ? random.maybePick(0.2, [{ matchLabels: { speed: 'fast' } }]) : undefined,
  };
}

export function generateStorage(random: Random, nodes: readonly NodeDescription[]): Draft[] {
  const plain = { accessModes: ['ReadWriteOnce'], resources: { requests: { storage: '1Gi' } } };
  const selected = { annotations: { 'volume.kubernetes.io/selected-node': random.pick(nodes).name } };
  const [first = '', second = '', ...others] = UNBOUND_CLAIMS;
  return [
    ...storageClasses(random),
    ...nodes.flatMap((node) => nodeStorage(random, node)),
    ...BOUND_CLAIMS.flatMap((name) => boundPair(random, name)),
    claim(first, { ...plain, storageClassName: 'zonal' }, selected),
    claim(second, { ...plain, storageClassName: random.pick(['instant', 'lvm']) }),
    ...others.map((name) => claim(name, claimSpec(random))),
    claim('lost', { ...plain, volumeName: 'gone' }, { annotations: { 'pv.kubernetes.io/bind-completed': 'yes' } }),
    claim('leaving', { ...plain, storageClassName: 'zonal' }, { finalizers: ['example.com/hold'] }),
  ];
}

export function inlineVolume(random: Random): object {
  const readOnly = random.chance(0.5);
  const disk = `disk-${random.int(1, 2)}`;
  return random.pick([
    { awsElasticBlockStore: { volumeID: `vol-${disk}`, readOnly } },
    { gcePersistentDisk: { pdName: disk, readOnly } },
    { iscsi: { targetPortal: '192.0.2.1:3260', iqn: `iqn.2001-04.com.example:${disk}`, lun: 0, readOnly } },
    { rbd: { monitors: random.some(['192.0.2.1:6789', '192.0.2.2:6789'], 1, 2), image: disk, readOnly } },
    { csi: { driver: DISK_DRIVER } },
    { emptyDir: {} },
  ]);
}
