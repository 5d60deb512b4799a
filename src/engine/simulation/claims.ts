import { withDefaultClass } from '../admission/default-storage-class.js';
import { chargeClaim } from '../admission/resource-quota.js';
import type { ClaimTemplate, PersistentVolumeClaim } from '../kubernetes/index.js';
import { canProvision, classNameOf, classOf, isDelayed, volumeOf } from '../model/volumes.js';
import { provisionedVolume } from '../scheduler/volumes/provisioning.js';
import { bindVolume, volumePoolOf } from '../scheduler/volumes/volume-pool.js';
import type { Session } from './session.js';

/** Creates a claim unless it exists, and binds it if it does not wait for a pod. Returns the API server's refusal, if any. */
export function ensureClaim(session: Session, namespace: string, { metadata, spec }: ClaimTemplate): string | null {
  const { cluster } = session;
  if (cluster.objects.get('PersistentVolumeClaim', metadata.name, namespace)) return null;
  const asked = {
    apiVersion: 'v1',
    kind: 'PersistentVolumeClaim',
    metadata: { ...metadata, namespace },
    spec,
  } as const;
  const claim = withDefaultClass(cluster, asked);
  const refusal = chargeClaim(cluster, claim);
  if (refusal) return `persistentvolumeclaims "${metadata.name}" is forbidden: ${refusal.reason}`;
  cluster.objects.putAffecting([], claim);
  bindAtOnce(session, claim);
  return null;
}

/**
 * What the volume controller and a provisioner would do within moments.
 * Mirrors syncUnboundClaim in pkg/controller/volume/persistentvolume/pv_controller.go.
 */
function bindAtOnce({ cluster, warnings }: Session, claim: PersistentVolumeClaim): void {
  const pool = volumePoolOf(cluster, classNameOf(claim) ?? '');
  const reserved = claim.spec.volumeName ? volumeOf(cluster, claim) : pool.reservedFor(claim);
  if (reserved && (reserved.spec.claimRef?.name ?? claim.metadata.name) === claim.metadata.name) {
    bindVolume(cluster, claim, reserved);
    return;
  }
  if (claim.spec.volumeName || isDelayed(cluster, claim)) return;
  const existing = pool.smallestFor(claim, null, new Set());
  if (existing) {
    bindVolume(cluster, claim, existing);
    return;
  }

  const storageClass = classOf(cluster, claim);
  if (storageClass === undefined || !canProvision(storageClass)) return;
  bindVolume(cluster, claim, provisionedVolume(cluster, claim, storageClass, null));
  const message =
    'This class makes a volume before the pod has a node, in a zone that its driver picks. ' +
    'The volume is taken to be reachable from every node that the class allows.';
  warnings.add('VOLUME_ZONE_UNKNOWN', `StorageClass ${storageClass.metadata.name}`, message);
}
