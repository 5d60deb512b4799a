import { job, type Raw, running, statefulSet, ZONE } from '../test/support/objects.js';
import { clusterObjects, nodeName, zoneOf } from './cluster.js';

const DRIVER = 'disks.example';
const SMALL = { namespace: 'team-0', cpu: '20m', memory: '32Mi' };
const CLAIM = { storageClassName: 'disk', accessModes: ['ReadWriteOnce'], resources: { requests: { storage: '1Gi' } } };

const storageObject = (kind: string, name: string, fields: object): Raw => ({
  apiVersion: 'storage.k8s.io/v1',
  kind,
  metadata: { name },
  ...fields,
});

function disk(name: string, zone: string): Raw[] {
  const { namespace } = SMALL;
  const terms = [{ matchExpressions: [{ key: ZONE, operator: 'In', values: [zone] }] }];
  const annotations = { 'pv.kubernetes.io/bind-completed': 'yes' };
  const volume = {
    storageClassName: CLAIM.storageClassName,
    accessModes: CLAIM.accessModes,
    capacity: CLAIM.resources.requests,
    csi: { driver: DRIVER, volumeHandle: name },
    claimRef: { name, namespace },
    nodeAffinity: { required: { nodeSelectorTerms: terms } },
  };
  const bound = { apiVersion: 'v1', status: { phase: 'Bound' } };
  return [
    {
      ...bound,
      kind: 'PersistentVolumeClaim',
      metadata: { name, namespace, annotations },
      spec: { ...CLAIM, volumeName: name },
    },
    { ...bound, kind: 'PersistentVolume', metadata: { name }, spec: volume },
  ];
}

function* database(name: string, homes: readonly number[]): Iterable<Raw> {
  const volumeClaimTemplates = [{ metadata: { name: 'data' }, spec: CLAIM }];
  const declared = statefulSet(name, { ...SMALL, workload: { volumeClaimTemplates } });
  const [set, ...pods] = running(declared, homes.map(nodeName));
  yield set as Raw;
  for (const [ordinal, pod] of pods.entries()) {
    const claimName = `data-${pod.metadata.name}`;
    const volumes = [{ name: 'data', persistentVolumeClaim: { claimName } }];
    yield { ...pod, spec: { ...(pod.spec as object), volumes } };
    yield* disk(claimName, zoneOf(homes[ordinal] ?? 0));
  }
}

function* withoutUids(count: number): Iterable<Raw> {
  for (const object of clusterObjects({ nodes: count, prefersOtherZones: true })) {
    if (object.kind === 'Deployment') {
      const { name, namespace } = object.metadata;
      yield { apiVersion: 'v1', kind: 'Service', metadata: { name, namespace }, spec: { selector: { app: name } } };
    }
    yield object;
  }
  yield storageObject('StorageClass', 'disk', { provisioner: DRIVER, volumeBindingMode: 'WaitForFirstConsumer' });
  for (let i = 0; i < count; i++) {
    const drivers = [{ name: DRIVER, nodeID: nodeName(i), allocatable: { count: 20 }, topologyKeys: [ZONE] }];
    yield storageObject('CSINode', nodeName(i), { spec: { drivers } });
  }
  for (let i = 0; i < 2 * count; i++) {
    const homes = [0, 1, 2].map((ordinal) => (3 * i + ordinal) % count);
    yield* database(`db-${i}`, homes);
  }
  for (let i = 0; i < 3 * count; i++) yield* running(job(`report-${i}`, SMALL), [nodeName(i % count)]);
  const status = { conditions: [{ type: 'PodScheduled', status: 'False', reason: 'Unschedulable' }] };
  for (let i = 0; i < count / 2; i++) {
    const size = { cpu: String(30 + (i % 5)), memory: `${1 + (i % 7)}Gi` };
    yield* running(job(`huge-${i}`, { ...SMALL, ...size }), [null], { status });
  }
}

/**
 * The plain cluster with what production adds. Every Deployment has a Service and prefers other zones. For each node
 * there are six pods on zonal disks, of which a node attaches 20, three running Jobs, and half a Job that fits nowhere.
 */
export function* mixedClusterObjects(count: number): Iterable<Raw> {
  for (const object of withoutUids(count)) {
    yield { ...object, metadata: { uid: `${object.kind}-${object.metadata.name}`, ...object.metadata } };
  }
}
