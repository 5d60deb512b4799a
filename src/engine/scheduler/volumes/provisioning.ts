import type {
  CSIStorageCapacity,
  NodeSelector,
  PersistentVolume,
  PersistentVolumeClaim,
  Requirement,
  StorageClass,
} from '../../kubernetes/index.js';
import type { Cluster } from '../../model/cluster.js';
import { getOrCreate } from '../../base/collections.js';
import { labelOf, ZONE } from '../../kubernetes/labels.js';
import { derived } from '../../model/derived.js';
import { driverOf } from '../../model/in-tree-volumes.js';
import type { ClusterNode } from '../../model/node.js';
import { milli } from '../../base/quantity.js';
import { matchesSelector, requirementsOf } from '../../kubernetes/selectors.js';
import type { ClusterView } from '../framework/inputs.js';
import { LabelIndex } from './label-index.js';

/** Undefined where the class may provision anywhere. */
export function allowedNodes({ allowedTopologies = [] }: StorageClass): NodeSelector | undefined {
  if (allowedTopologies.length === 0) return undefined;
  const nodeSelectorTerms = allowedTopologies.map(({ matchLabelExpressions = [] }) => ({
    matchExpressions: matchLabelExpressions.map(({ key, values }): Requirement => ({ key, operator: 'In', values })),
  }));
  return { nodeSelectorTerms };
}

const capacitiesByClass = derived(
  ({ objects }: ClusterView<never, 'CSIStorageCapacity'>) => {
    const indexes = new Map<string | undefined, LabelIndex<CSIStorageCapacity>>();
    for (const capacity of objects.listEverywhere('CSIStorageCapacity')) {
      const index = getOrCreate(indexes, capacity.storageClassName, () => new LabelIndex<CSIStorageCapacity>());
      index.add(capacity, requirementsOf(capacity.nodeTopology ?? {}));
    }
    return indexes;
  },
  ({ objects }) => objects.versionOf('CSIStorageCapacity'),
);

/** The largest volume that the class's driver reports room for on the node; null where it reports nothing. */
export function largestVolumeOn(
  cluster: ClusterView<never, 'CSIDriver' | 'CSIStorageCapacity'>,
  { metadata, provisioner }: StorageClass,
  { labels }: ClusterNode,
): bigint | null {
  if (cluster.objects.get('CSIDriver', provisioner)?.spec?.storageCapacity !== true) return null;
  let largest = 0n;
  for (const capacity of capacitiesByClass(cluster).get(metadata.name)?.candidatesFor(labels) ?? []) {
    const size = milli(capacity.maximumVolumeSize ?? capacity.capacity);
    if (size > largest && matchesSelector(capacity.nodeTopology, labels)) largest = size;
  }
  return largest;
}

/** All the room that the class's driver reports on the node, from the first report that allows a volume of this size. */
export function capacityFor(
  cluster: ClusterView<never, 'StorageClass' | 'CSIDriver' | 'CSIStorageCapacity'>,
  className: string,
  size: bigint,
  { labels }: ClusterNode,
): bigint | undefined {
  const provisioner = cluster.objects.get('StorageClass', className)?.provisioner ?? '';
  if (cluster.objects.get('CSIDriver', provisioner)?.spec?.storageCapacity !== true) return undefined;
  for (const { capacity, maximumVolumeSize, nodeTopology } of capacitiesByClass(cluster)
    .get(className)
    ?.candidatesFor(labels) ?? []) {
    if (milli(maximumVolumeSize ?? capacity) >= size && matchesSelector(nodeTopology, labels)) return milli(capacity);
  }
  return undefined;
}

/** The volume that a provisioner would make, near `node` if a pod has been given one. */
export function provisionedVolume(
  cluster: Cluster,
  claim: PersistentVolumeClaim,
  storageClass: StorageClass,
  node: ClusterNode | null,
): PersistentVolume {
  const { namespace = '', name } = claim.metadata;
  const driver = driverOf(storageClass.provisioner);
  return {
    apiVersion: 'v1',
    kind: 'PersistentVolume',
    metadata: { name: `pvc-${namespace}-${name}` },
    spec: {
      storageClassName: storageClass.metadata.name,
      capacity: claim.spec.resources?.requests,
      csi: { driver, volumeHandle: `${namespace}/${name}` },
      nodeAffinity: { required: (node ? reachFrom(cluster, claim, driver, node) : null) ?? allowedNodes(storageClass) },
    },
  };
}

/** A driver's topology keys say how far its volumes reach. Without them, a single-node disk is taken to be zonal. */
function reachFrom(
  cluster: Cluster,
  claim: PersistentVolumeClaim,
  driver: string,
  node: ClusterNode,
): NodeSelector | null {
  const registered = cluster.objects.get('CSINode', node.name)?.spec?.drivers?.find(({ name }) => name === driver);
  const isShared = claim.spec.accessModes?.some((mode) => mode.endsWith('Many')) ?? false;
  const keys = registered ? (registered.topologyKeys ?? []) : isShared ? [] : [ZONE];
  const matchExpressions = keys.flatMap((key): Requirement[] => {
    const value = labelOf(node.labels, key);
    return value === undefined ? [] : [{ key, operator: 'In', values: [value] }];
  });
  return matchExpressions.length > 0 ? { nodeSelectorTerms: [{ matchExpressions }] } : null;
}
