import type {
  NodeSelector,
  PersistentVolume,
  PersistentVolumeClaim,
  PodSpec,
  StorageClass,
  Volume,
} from '../kubernetes/index.js';
import { labelOf } from '../kubernetes/labels.js';
import type { ObjectReader, StoredKind } from './object-store.js';
import { NO_CLAIMS, type Pod } from './pod.js';
import { milli } from '../base/quantity.js';

export const BIND_COMPLETED = 'pv.kubernetes.io/bind-completed';
export const SELECTED_NODE = 'volume.kubernetes.io/selected-node';
const CLASS_ANNOTATION = 'volume.beta.kubernetes.io/storage-class';

interface Having<Kinds extends StoredKind> {
  readonly objects: ObjectReader<Kinds>;
}

export function ephemeralClaimName(podName: string, volume: Volume): string {
  return `${podName}-${volume.name}`;
}

export function claimNamesOf(podName: string, { volumes }: PodSpec): readonly string[] {
  let names = NO_CLAIMS;
  for (const volume of volumes ?? []) {
    if (volume.persistentVolumeClaim) names = names.concat(volume.persistentVolumeClaim.claimName);
    else if (volume.ephemeral) names = names.concat(ephemeralClaimName(podName, volume));
  }
  return names;
}

/** The pod's claims that exist. */
export function claimsOf(
  { objects }: Having<'PersistentVolumeClaim'>,
  { namespace, claims }: Pick<Pod, 'namespace' | 'claims'>,
): PersistentVolumeClaim[] {
  return claims
    .map((name) => objects.get('PersistentVolumeClaim', name, namespace))
    .filter((claim) => claim !== undefined);
}

/**
 * The nodes that can use the volume; undefined for all. Kubernetes tries its affinity on a node that has labels and no
 * name, so `matchFields` ask for nothing, and a term with nothing else matches every node.
 * Mirrors CheckNodeAffinity in k8s.io/component-helpers/storage/volume/helpers.go.
 */
export function reachOf(volume: PersistentVolume | undefined): NodeSelector | undefined {
  const required = volume?.spec.nodeAffinity?.required;
  const terms = required?.nodeSelectorTerms ?? [];
  if (!terms.some(({ matchFields }) => matchFields?.length)) return required;
  if (terms.some(({ matchFields, matchExpressions }) => matchFields?.length && !matchExpressions?.length))
    return undefined;
  return { nodeSelectorTerms: terms.map(({ matchExpressions }) => ({ matchExpressions })) };
}

export function volumeOf(
  cluster: Having<'PersistentVolume'>,
  { spec }: PersistentVolumeClaim,
): PersistentVolume | undefined {
  return spec.volumeName ? cluster.objects.get('PersistentVolume', spec.volumeName) : undefined;
}

/** Undefined where the object names none, and empty where it opts out. */
export function classNameOf({ metadata, spec }: PersistentVolumeClaim | PersistentVolume): string | undefined {
  return labelOf(metadata.annotations, CLASS_ANNOTATION) ?? spec.storageClassName;
}

export function classOf(cluster: Having<'StorageClass'>, claim: PersistentVolumeClaim): StorageClass | undefined {
  return cluster.objects.get('StorageClass', classNameOf(claim) ?? '');
}

/** The scheduler does not read the phase. */
export function isBound({ metadata, spec }: PersistentVolumeClaim): boolean {
  return Boolean(spec.volumeName) && labelOf(metadata.annotations, BIND_COMPLETED) !== undefined;
}

/** Whether the claim waits for a pod to be scheduled before it is bound. */
export function isDelayed(cluster: Having<'StorageClass'>, claim: PersistentVolumeClaim): boolean {
  return !claim.spec.volumeName && classOf(cluster, claim)?.volumeBindingMode === 'WaitForFirstConsumer';
}

export function canProvision({ provisioner }: StorageClass): boolean {
  return provisioner !== '' && provisioner !== 'kubernetes.io/no-provisioner';
}

export function requestedSize({ spec }: Pick<PersistentVolumeClaim, 'spec'>): bigint {
  return milli(spec.resources?.requests?.storage);
}

export function sizeOf({ spec }: PersistentVolume): bigint {
  return milli(spec.capacity?.storage);
}
