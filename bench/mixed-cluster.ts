import { job, type Raw, running, statefulSet, ZONE } from '../test/support/objects.js';
import { clusterObjects, nodeName } from './cluster.js';

const DRIVER = 'disks.example';
const SMALL = { namespace: 'team-0', cpu: '20m', memory: '32Mi' };
const CLAIM = { storageClassName: 'disk', accessModes: ['ReadWriteOnce'], resources: { requests: { storage: '1Gi' } } };

const storageObject = (kind: string, name: string, fields: object): Raw => ({
  apiVersion: 'storage.k8s.io/v1',
  kind,
  metadata: { name },
  ...fields,
});

function disk(name: string, zone: string | undefined): Raw[] {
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
    { ...bound, kind: 'PersistentVolume', metadata: { name }, spec: volume },
    {
      ...bound,
      kind: 'PersistentVolumeClaim',
      metadata: { name, namespace, annotations },
      spec: { ...CLAIM, volumeName: name },
    },
  ];
}

function database(name: string, homes: readonly Raw[]): Raw[] {
  const volumeClaimTemplates = [{ metadata: { name: 'data' }, spec: CLAIM }];
  const hosts = homes.map(({ metadata }) => metadata.name);
  const [set, ...pods] = running(statefulSet(name, { ...SMALL, workload: { volumeClaimTemplates } }), hosts);
  const members = pods.flatMap((pod, ordinal) => {
    const claimName = `data-${pod.metadata.name}`;
    const volumes = [{ name: 'data', persistentVolumeClaim: { claimName } }];
    const labels = homes[ordinal]?.metadata.labels as Record<string, string>;
    return [{ ...pod, spec: { ...(pod.spec as object), volumes } }, ...disk(claimName, labels[ZONE])];
  });
  return [set as Raw, ...members];
}

/**
 * The usual cluster, and for each node six pods on zonal disks, of which a node attaches 20, three running Jobs, and
 * half a Job that is too large for any node as it is.
 */
export function mixedClusterObjects(count: number): Raw[] {
  const plain = [...clusterObjects({ nodes: count })];
  const nodes = plain.filter(({ kind }) => kind === 'Node');
  const times = (length: number, make: (i: number) => Raw[]) => Array.from({ length }, (_, i) => make(i)).flat();
  const drivers = (nodeID: string) => [{ name: DRIVER, nodeID, allocatable: { count: 20 }, topologyKeys: [ZONE] }];
  return [
    ...plain,
    storageObject('StorageClass', 'disk', { provisioner: DRIVER, volumeBindingMode: 'WaitForFirstConsumer' }),
    ...nodes.map(({ metadata: { name } }) => storageObject('CSINode', name, { spec: { drivers: drivers(name) } })),
    ...times(2 * count, (i) =>
      database(
        `db-${i}`,
        [0, 1, 2].map((ordinal) => nodes[(3 * i + ordinal) % count] as Raw),
      ),
    ),
    ...times(3 * count, (i) => running(job(`report-${i}`, SMALL), [nodeName(i % count)])),
    ...times(count / 2, (i) => running(job(`huge-${i}`, { ...SMALL, cpu: String(30 + (i % 5)) }), [null])),
  ];
}
