import type { PersistentVolume, PersistentVolumeClaim } from '../../kubernetes/index.js';
import type { Cluster } from '../../model/cluster.js';
import { byName, firstBy, getOrCreate } from '../../base/collections.js';
import { NO_LABELS } from '../../kubernetes/labels.js';
import { derived } from '../../model/derived.js';
import type { ClusterNode } from '../../model/node.js';
import { matchesNodeSelector, matchesSelector } from '../../kubernetes/selectors.js';
import { BIND_COMPLETED, classNameOf, requestedSize, sizeOf } from '../../model/volumes.js';

/** The existing volumes of one class, indexed by the nodes that can reach them. It holds names, since binding replaces objects. */
class VolumePool {
  private readonly anywhere: string[] = [];
  private readonly byNode = new Map<ClusterNode, string[]>();
  private readonly byClaim = new Map<string, string>();

  constructor(private readonly cluster: Cluster) {}

  add(volume: PersistentVolume): void {
    const { name } = volume.metadata;
    const { claimRef } = volume.spec;
    if (claimRef) this.byClaim.set(`${claimRef.namespace ?? ''}/${claimRef.name ?? ''}`, name);
    const nodes = nodesOf(this.cluster, volume);
    if (nodes === null) this.anywhere.push(name);
    for (const node of nodes ?? []) getOrCreate(this.byNode, node, (): string[] => []).push(name);
  }

  /** The volume that names this claim, which takes precedence over all others. */
  reservedFor(claim: PersistentVolumeClaim): PersistentVolume | undefined {
    const { namespace = '', name, uid } = claim.metadata;
    const volume = this.cluster.objects.get('PersistentVolume', this.byClaim.get(`${namespace}/${name}`) ?? '');
    const claimRef = volume?.spec.claimRef;
    return claimRef && (claimRef.uid ?? uid) === uid && isLargeEnough(volume, claim) ? volume : undefined;
  }

  /** The smallest free volume that suits the claim; on any node where `node` is null. */
  smallestFor(
    claim: PersistentVolumeClaim,
    node: ClusterNode | null,
    taken: ReadonlySet<string>,
  ): PersistentVolume | undefined {
    const local = node ? (this.byNode.get(node) ?? []) : [...this.byNode.values()].flat();
    const suitable = [...local, ...this.anywhere]
      .flatMap((name) => (taken.has(name) ? [] : (this.cluster.objects.get('PersistentVolume', name) ?? [])))
      .filter(
        (volume) => suits(volume, claim) && (!node || matchesNodeSelector(volume.spec.nodeAffinity?.required, node)),
      );
    return firstBy(suitable, (a, b) => Number(sizeOf(a) - sizeOf(b)) || byName(a.metadata, b.metadata));
  }
}

const pools = derived(
  () => new Map<string, VolumePool>(),
  ({ nodes, objects }: Cluster) => nodes.layoutVersion + objects.versionOf('PersistentVolume'),
);

export function poolFor(cluster: Cluster, claim: PersistentVolumeClaim): VolumePool {
  const className = classNameOf(claim) ?? '';
  return getOrCreate(pools(cluster), className, () => {
    const pool = new VolumePool(cluster);
    for (const volume of cluster.objects.list('PersistentVolume'))
      if ((classNameOf(volume) ?? '') === className) pool.add(volume);
    return pool;
  });
}

/** The few nodes that a local volume is tied to; null where it is not tied so closely. */
function nodesOf({ nodes }: Cluster, { spec }: PersistentVolume): ClusterNode[] | null {
  const [term, ...others] = spec.nodeAffinity?.required?.nodeSelectorTerms ?? [];
  const tie = term?.matchExpressions?.find(({ key, operator }) => operator === 'In' && nodes.topology(key).unique);
  return tie && others.length === 0
    ? (tie.values ?? []).flatMap((value) => nodes.topology(tie.key).nodesWith(value))
    : null;
}

function isLargeEnough(volume: PersistentVolume, claim: PersistentVolumeClaim): boolean {
  return (
    sizeOf(volume) >= requestedSize(claim) &&
    (volume.spec.volumeMode ?? 'Filesystem') === (claim.spec.volumeMode ?? 'Filesystem') &&
    (volume.spec.volumeAttributesClassName ?? '') === (claim.spec.volumeAttributesClassName ?? '') &&
    volume.metadata.deletionTimestamp === undefined
  );
}

function suits(volume: PersistentVolume, claim: PersistentVolumeClaim): boolean {
  const { selector = {}, accessModes = [] } = claim.spec;
  return (
    volume.spec.claimRef === undefined &&
    (volume.status?.phase ?? 'Available') === 'Available' &&
    isLargeEnough(volume, claim) &&
    matchesSelector(selector, volume.metadata.labels ?? NO_LABELS) &&
    accessModes.every((mode) => volume.spec.accessModes?.includes(mode))
  );
}

/** Binds the two, and tells the nodes that could have used the volume. */
export function bindVolume(cluster: Cluster, claim: PersistentVolumeClaim, volume: PersistentVolume): void {
  const { objects, nodes } = cluster;
  const { namespace, name, uid, annotations } = claim.metadata;
  const existed = objects.get('PersistentVolume', volume.metadata.name) !== undefined;
  objects.putAffecting(existed ? (nodesOf(cluster, volume) ?? nodes.all) : [], {
    ...volume,
    spec: { ...volume.spec, claimRef: { namespace, name, uid } },
    status: { phase: 'Bound' },
  });
  objects.putAffecting([], {
    ...claim,
    metadata: { ...claim.metadata, annotations: { ...annotations, [BIND_COMPLETED]: 'yes' } },
    spec: { ...claim.spec, volumeName: volume.metadata.name },
    status: { phase: 'Bound' },
  });
}
