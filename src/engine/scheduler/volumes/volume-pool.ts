// Mirrors FindMatchingVolume in k8s.io/component-helpers/storage/volume/pv_helpers.go.
import type { NodeSelector, PersistentVolume, PersistentVolumeClaim } from '../../kubernetes/index.js';
import type { Cluster } from '../../model/cluster.js';
import { byName, firstBy, getOrCreate } from '../../base/collections.js';
import { NO_LABELS } from '../../kubernetes/labels.js';
import { derived } from '../../model/derived.js';
import type { ClusterNode } from '../../model/node.js';
import { matchesNodeSelector, matchesSelector } from '../../kubernetes/selectors.js';
import { BIND_COMPLETED, classNameOf, reachOf, requestedSize, sizeOf } from '../../model/volumes.js';
import type { ClusterView } from '../framework/inputs.js';
import { LabelIndex } from './label-index.js';

type Volumes = ClusterView<never, 'PersistentVolume'>;
type Request = Pick<PersistentVolumeClaim, 'spec'>;

/** The volumes that a question has bound, and that will be free again when its fork ends. */
const boundByQuestions = derived(() => new WeakSet<PersistentVolume>());

/** The existing volumes of one class, indexed by the nodes that can reach them. It holds names, since binding replaces objects. */
class VolumePool {
  private readonly free: string[] = [];
  private readonly freeByLabel = new LabelIndex<string>();
  private readonly byClaim = new Map<string, string>();

  constructor(private readonly cluster: Volumes) {}

  add(volume: PersistentVolume): void {
    const { name } = volume.metadata;
    const { claimRef } = volume.spec;
    if (claimRef) this.byClaim.set(`${claimRef.namespace ?? ''}/${claimRef.name ?? ''}`, name);
    if (claimRef && !boundByQuestions(this.cluster).has(volume)) return;
    this.free.push(name);
    for (const term of reachOf(volume)?.nodeSelectorTerms ?? [{}]) this.freeByLabel.add(name, term.matchExpressions);
  }

  /** The volume that names this claim, which takes precedence over all others. */
  reservedFor(claim: PersistentVolumeClaim): PersistentVolume | undefined {
    const { namespace = '', name, uid } = claim.metadata;
    const volume = this.cluster.objects.get('PersistentVolume', this.byClaim.get(`${namespace}/${name}`) ?? '');
    const claimRef = volume?.spec.claimRef;
    const namesIt =
      claimRef?.name === name && (claimRef.namespace ?? '') === namespace && (claimRef.uid ?? uid) === uid;
    return volume && namesIt && isLargeEnough(volume, claim) ? volume : undefined;
  }

  /** The smallest free volume that suits the claim; on any node where `node` is null. */
  smallestFor(claim: Request, node: ClusterNode | null, taken: ReadonlySet<string>): PersistentVolume | undefined {
    const suitable = (node ? this.freeByLabel.candidatesFor(node.labels) : this.free)
      .flatMap((name) => (taken.has(name) ? [] : (this.cluster.objects.get('PersistentVolume', name) ?? [])))
      .filter((volume) => suits(volume, claim) && (!node || matchesNodeSelector(reachOf(volume), node)));
    return firstBy(suitable, (a, b) => Number(sizeOf(a) - sizeOf(b)) || byName(a.metadata, b.metadata));
  }
}

const pools = derived(
  () => new Map<string, VolumePool>(),
  ({ objects }: Volumes) => objects.versionOf('PersistentVolume'),
);

export function volumePoolOf(cluster: Volumes, className: string): VolumePool {
  return getOrCreate(pools(cluster), className, () => {
    const pool = new VolumePool(cluster);
    for (const volume of cluster.objects.list('PersistentVolume'))
      if ((classNameOf(volume) ?? '') === className) pool.add(volume);
    return pool;
  });
}

/** By name, the few nodes beyond which a local volume cannot reach; undefined where it is not tied so closely. */
export function nodesTiedTo(
  nodes: ClusterView<'presentNodes'>['presentNodes'],
  reach: NodeSelector | undefined,
): ClusterNode[] | undefined {
  if (reach === undefined) return undefined;
  const tied = new Set<ClusterNode>();
  for (const { matchExpressions = [] } of reach.nodeSelectorTerms ?? []) {
    const tie = matchExpressions.find(({ key, operator }) => operator === 'In' && nodes.topology(key).unique);
    if (tie === undefined) return undefined;
    for (const value of tie.values ?? []) for (const node of nodes.topology(tie.key).nodesWith(value)) tied.add(node);
  }
  return [...tied].filter((node) => node.present).sort(byName);
}

function isLargeEnough(volume: PersistentVolume, claim: Request): boolean {
  return (
    sizeOf(volume) >= requestedSize(claim) &&
    (volume.spec.volumeMode ?? 'Filesystem') === (claim.spec.volumeMode ?? 'Filesystem') &&
    (volume.spec.volumeAttributesClassName ?? '') === (claim.spec.volumeAttributesClassName ?? '') &&
    volume.metadata.deletionTimestamp === undefined
  );
}

function suits(volume: PersistentVolume, claim: Request): boolean {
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
  const bound = { ...volume, spec: { ...volume.spec, claimRef: { namespace, name, uid } }, status: { phase: 'Bound' } };
  boundByQuestions(cluster).add(bound);
  objects.putAffecting(existed ? (nodesTiedTo(nodes, reachOf(volume)) ?? nodes.all) : [], bound);
  objects.putAffecting([], {
    ...claim,
    metadata: { ...claim.metadata, annotations: { ...annotations, [BIND_COMPLETED]: 'yes' } },
    spec: { ...claim.spec, volumeName: volume.metadata.name },
    status: { phase: 'Bound' },
  });
}
