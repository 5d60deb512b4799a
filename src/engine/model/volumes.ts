import type { PersistentVolume, PersistentVolumeClaim, PodSpec, StorageClass, Volume } from '../kubernetes/index.js';
import type { Cluster } from './cluster.js';
import { labelOf } from '../kubernetes/labels.js';
import { NO_CLAIMS, type Pod } from './pod.js';
import { milli } from '../base/quantity.js';

export const BIND_COMPLETED = 'pv.kubernetes.io/bind-completed';
export const SELECTED_NODE = 'volume.kubernetes.io/selected-node';
const CLASS_ANNOTATION = 'volume.beta.kubernetes.io/storage-class';

export function ephemeralClaimName(podName: string, volume: Volume): string {
  return `${podName}-${volume.name}`;
}

export function claimNamesOf(podName: string, { volumes }: PodSpec): readonly string[] {
  let names = NO_CLAIMS;
  for (const volume of volumes ?? []) {
    if (volume.persistentVolumeClaim) names = [...names, volume.persistentVolumeClaim.claimName];
    else if (volume.ephemeral) names = [...names, ephemeralClaimName(podName, volume)];
  }
  return names;
}

export function isEphemeralClaim(pod: Pod, claim: string): boolean {
  return (
    pod.shape.spec.volumes?.some((volume) => volume.ephemeral && ephemeralClaimName(pod.name, volume) === claim) ??
    false
  );
}

export function findClaim(cluster: Cluster, pod: Pod, name: string): PersistentVolumeClaim | undefined {
  return cluster.objects.get('PersistentVolumeClaim', name, pod.shape.namespace);
}

/** The pod's claims that exist. */
export function claimsOf(cluster: Cluster, pod: Pod): PersistentVolumeClaim[] {
  return pod.claims.flatMap((name) => findClaim(cluster, pod, name) ?? []);
}

export function volumeOf(cluster: Cluster, { spec }: PersistentVolumeClaim): PersistentVolume | undefined {
  return spec.volumeName ? cluster.objects.get('PersistentVolume', spec.volumeName) : undefined;
}

/** Undefined where the object names none, and empty where it opts out. */
export function classNameOf({ metadata, spec }: PersistentVolumeClaim | PersistentVolume): string | undefined {
  return labelOf(metadata.annotations, CLASS_ANNOTATION) ?? spec.storageClassName;
}

export function classOf(cluster: Cluster, claim: PersistentVolumeClaim): StorageClass | undefined {
  return cluster.objects.get('StorageClass', classNameOf(claim) ?? '');
}

/** The scheduler does not read the phase. */
export function isBound({ metadata, spec }: PersistentVolumeClaim): boolean {
  return Boolean(spec.volumeName) && labelOf(metadata.annotations, BIND_COMPLETED) !== undefined;
}

/** Whether the claim waits for a pod to be scheduled before it is bound. */
export function isDelayed(cluster: Cluster, claim: PersistentVolumeClaim): boolean {
  return !claim.spec.volumeName && classOf(cluster, claim)?.volumeBindingMode === 'WaitForFirstConsumer';
}

export function canProvision({ provisioner }: StorageClass): boolean {
  return provisioner !== '' && provisioner !== 'kubernetes.io/no-provisioner';
}

export function requestedSize({ spec }: PersistentVolumeClaim): bigint {
  return milli(spec.resources?.requests?.storage);
}

export function sizeOf({ spec }: PersistentVolume): bigint {
  return milli(spec.capacity?.storage);
}
