import type { PersistentVolumeClaim } from '../../kubernetes/index.js';
import { HOSTNAME } from '../../kubernetes/labels.js';
import type { Cluster } from '../../model/cluster.js';
import type { AttachedVolume, ClusterNode } from '../../model/node.js';
import type { Pod } from '../../model/pod.js';
import { claimsOf, classOf, isDelayed, volumeOf } from '../../model/volumes.js';
import { attachedVolumeOf } from '../../scheduler/volumes/attachments.js';
import { narrowed, NO_REQUIREMENTS, type Requirements, requirementsOf } from './requirements.js';

// Mirrors pkg/controllers/provisioning/scheduling/volumetopology.go and pkg/scheduling/volumeusage.go.

export const ANYWHERE: readonly Requirements[] = [NO_REQUIREMENTS];

function placesOf(cluster: Cluster, claim: PersistentVolumeClaim): Requirements[] {
  if (!claim.spec.volumeName) {
    return (classOf(cluster, claim)?.allowedTopologies ?? []).map(({ matchLabelExpressions = [] }) =>
      requirementsOf(
        {},
        matchLabelExpressions.map((it) => ({ ...it, operator: 'In' })),
      ),
    );
  }
  const spec = volumeOf(cluster, claim)?.spec;
  // Karpenter takes a local volume to be made again on whichever node its pod goes to.
  const isLocal = spec !== undefined && ('local' in spec || 'hostPath' in spec);
  return (spec?.nodeAffinity?.required?.nodeSelectorTerms ?? []).map(({ matchExpressions = [] }) =>
    requirementsOf(
      {},
      matchExpressions.filter(({ key }) => !isLocal || key !== HOSTNAME),
    ),
  );
}

/** The places where the pod could have all its volumes. Any one will do. */
export function volumePlaces(cluster: Cluster, pod: Pod): readonly Requirements[] {
  return claimsOf(cluster, pod).reduce((places, claim) => {
    const own = placesOf(cluster, claim);
    return own.length === 0 ? places : places.flatMap((place) => own.map((it) => narrowed(place, it.values())));
  }, ANYWHERE);
}

/** Why Karpenter passes over a pod whose claims no node would mend; null if it does not. */
export function faultOfClaims(cluster: Cluster, pod: Pod): string | null {
  if (!cluster.lists('PersistentVolumeClaim')) return null;
  for (const name of pod.claims) {
    const claim = cluster.objects.get('PersistentVolumeClaim', name, pod.shape.namespace);
    const subject = `(PersistentVolumeClaim=${pod.shape.namespace}/${name})`;
    if (claim === undefined) return `persistentvolumeclaim not found ${subject}`;
    if (claim.metadata.deletionTimestamp) return `persistentvolumeclaim is being deleted ${subject}`;
    if (!claim.spec.volumeName && cluster.lists('StorageClass') && !isDelayed(cluster, claim)) {
      return `pvc with immediate volume binding mode must be bound ${subject}`;
    }
  }
  return null;
}

/** Whether the node can attach the volumes of the last of `added`, beside those of its own pods and the others. */
export function canAttach(cluster: Cluster, node: ClusterNode, added: readonly Pod[]): boolean {
  const volumesOf = (pod: Pod): AttachedVolume[] =>
    claimsOf(cluster, pod).flatMap((claim) => attachedVolumeOf(cluster, claim) ?? []);
  const wanted = added.slice(-1).flatMap(volumesOf);
  return (cluster.objects.get('CSINode', node.name)?.spec?.drivers ?? []).every(({ name, allocatable }) => {
    if (allocatable?.count === undefined || !wanted.some(({ driver }) => driver === name)) return true;
    const all = [...node.pods, ...added].flatMap(volumesOf).filter(({ driver }) => driver === name);
    return new Set(all.map(({ handle }) => handle)).size <= allocatable.count;
  });
}
