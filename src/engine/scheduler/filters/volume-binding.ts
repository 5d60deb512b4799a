import type { PersistentVolumeClaim } from '../../kubernetes/index.js';
import type { Cluster } from '../../model/cluster.js';
import type { ClusterNode } from '../../model/node.js';
import type { Pod } from '../../model/pod.js';
import { matchesNodeSelector } from '../../kubernetes/selectors.js';
import { claimsOf, classNameOf, isBound, isDelayed, isEphemeralClaim, volumeOf } from '../../model/volumes.js';
import { describeTermMisses } from '../matching/mismatches.js';
import { type Filter, PASS, type PodRejection, SKIP, UNRESOLVABLE } from '../framework/plugin.js';
import { DelayedClaims } from '../volumes/delayed-claims.js';

const MISSING_VOLUME = 'node(s) unavailable due to one or more pvc(s) bound to non-existent pv(s)';
const NO_VOLUME = "node(s) didn't find available persistent volumes to bind";
const NO_SPACE = 'node(s) did not have enough free storage';

/** Bound volumes must be reachable from the node, and each delayed claim must find or get a volume there. */
export const volumeBinding: Filter = {
  name: 'VolumeBinding',
  perPod: true,
  prepare(pod, cluster) {
    const claims = claimsOf(cluster, pod);
    if (claims.length === 0) return SKIP;
    const rejection = rejectionOf(cluster, claims);
    if (rejection) return rejection;

    const bound = claims
      .filter(isBound)
      .map((claim) => ({ claim: claim.metadata.name, volume: volumeOf(cluster, claim) }));
    const missing = bound.find(({ claim, volume }) => !volume && isMissedHere(cluster, pod, claim));
    const affinities = bound.map(({ volume }) => volume?.spec.nodeAffinity?.required);
    const delayed = new DelayedClaims(
      cluster,
      claims.filter((claim) => isDelayed(cluster, claim)),
    );
    const unreachable = (node: ClusterNode): number =>
      affinities.findIndex((affinity) => !matchesNodeSelector(affinity, node));
    const { volumeAffinityMessage } = cluster.rules;

    return {
      key: JSON.stringify([affinities, missing !== undefined, delayed.key]),
      status: (node) => (missing || unreachable(node) >= 0 || delayed.planOn(node).failure ? UNRESOLVABLE : PASS),
      messages(node) {
        const { failure } = delayed.planOn(node);
        return [
          ...(unreachable(node) >= 0 ? [volumeAffinityMessage] : []),
          ...(failure ? [failure.outOfSpace ? NO_SPACE : NO_VOLUME] : []),
          ...(missing ? [MISSING_VOLUME] : []),
        ];
      },
      detail(node, message) {
        if (message === MISSING_VOLUME) return `the volume of claim ${missing?.claim ?? ''} does not exist`;
        if (message !== volumeAffinityMessage) return delayed.planOn(node).failure?.describe() ?? '';
        const index = unreachable(node);
        return `volume ${bound[index]?.volume?.metadata.name ?? ''} ${describeTermMisses(affinities[index], node)}`;
      },
    };
  },
};

/** VolumeZone refuses the whole pod for any other claim whose volume is missing. */
function isMissedHere(cluster: Cluster, pod: Pod, claim: string): boolean {
  return isEphemeralClaim(pod, claim) && !cluster.leftOut.has('PersistentVolume');
}

function rejectionOf(cluster: Cluster, claims: readonly PersistentVolumeClaim[]): PodRejection | null {
  for (const { metadata, spec, status } of claims) {
    const subject = `persistentvolumeclaim "${metadata.name}"`;
    if (status?.phase === 'Lost') {
      const rejection = `${subject} bound to non-existent persistentvolume "${spec.volumeName ?? ''}"`;
      return { rejection, detail: 'the claim is Lost' };
    }
    if (metadata.deletionTimestamp)
      return { rejection: `${subject} is being deleted`, detail: 'the claim is terminating' };
  }
  const unbound = claims.find((claim) => !isBound(claim) && !isDelayed(cluster, claim));
  if (unbound === undefined || cluster.leftOut.has('StorageClass')) return null;
  const className = classNameOf(unbound) ?? '';
  const exists = cluster.objects.get('StorageClass', className) !== undefined;
  const cause =
    className === '' ? 'it has no class' : `its class ${className} ${exists ? 'binds at once' : 'does not exist'}`;
  return {
    rejection: 'pod has unbound immediate PersistentVolumeClaims',
    detail: `claim ${unbound.metadata.name} has no volume, and ${cause}`,
  };
}
