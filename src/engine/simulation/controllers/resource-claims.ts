// Mirrors pkg/controller/resourceclaim/controller.go.
import { deviceClaimUsage } from '../../admission/device-usage.js';
import { chargeObject, refundObject } from '../../admission/resource-quota.js';
import { claimFor, EXTENDED_RESOURCES } from '../../devices/pod-claims.js';
import { claimantOf, setOwnClaim } from '../../devices/reserving.js';
import type { Cluster } from '../../model/cluster.js';
import { derived } from '../../model/derived.js';
import { DeviceClaim } from '../../model/device-claim.js';
import type { Pod } from '../../model/pod.js';
import { Phase } from '../event-queue.js';
import type { ClusterController } from './controller.js';
import { nextRetry } from './quota-retries.js';

const uploadedClaimants = derived(({ pending }: Cluster) =>
  pending.uploaded.filter(({ shape }) => shape.spec.resourceClaims),
);

/** Makes the claims that the pod lacks from their templates, up to the first that a quota refuses. False after that. */
export function createOwnClaims(cluster: Cluster, pod: Pod): boolean {
  for (const entry of pod.shape.spec.resourceClaims ?? []) {
    if (entry.resourceClaimName !== undefined || pod.ownClaims?.get(entry.name) instanceof DeviceClaim) continue;
    const claim = claimFor(cluster, { ...claimantOf(pod), ownClaims: { pod: pod.name, claims: null } }, entry);
    if (typeof claim === 'string') break;
    const refusal = chargeObject(cluster, pod.namespace, deviceClaimUsage(cluster, claim.spec));
    const subject = `PodResourceClaim ${entry.name}: create ResourceClaim : resourceclaims.resource.k8s.io "${claim.name}"`;
    setOwnClaim(cluster, pod, entry.name, refusal ? `${subject} is forbidden: ${refusal.reason}` : claim);
    if (refusal) return false;
  }
  return true;
}

/** Gives each pod its own claims, and deletes them with it. A refused claim is tried again as a refused pod is. */
export const resourceClaims: ClusterController = ({ cluster, events, clock }) => {
  const refusedAt = new Map<Pod, number>();
  const serve = (pod: Pod): void => {
    if (!createOwnClaims(cluster, pod)) refusedAt.set(pod, clock.now);
  };
  const retry = (pod: Pod): void => {
    if (pod.gone || !refusedAt.has(pod) || !createOwnClaims(cluster, pod)) return;
    refusedAt.delete(pod);
    events.claimsCreated.emit(pod);
  };
  for (const pod of [...uploadedClaimants(cluster), ...cluster.pending.later]) if (cluster.pending.has(pod)) serve(pod);
  events.podCreated.on(serve);
  events.podEnding.on(({ ownClaims, namespace }) => {
    if (ownClaims === null) return;
    for (const [entry, claim] of ownClaims)
      if (claim instanceof DeviceClaim && entry !== EXTENDED_RESOURCES)
        refundObject(cluster, namespace, deviceClaimUsage(cluster, claim.spec));
    for (const [pod, since] of refusedAt) {
      if (pod.gone) refusedAt.delete(pod);
      else if (pod.namespace === namespace)
        clock.after(nextRetry(since, clock.now) - clock.now, Phase.CLUSTER, () => retry(pod));
    }
  });
};
