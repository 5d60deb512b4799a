import type { PersistentVolumeClaim } from '../../kubernetes/index.js';
import { type LabelledNode, matchesNodeSelector } from '../../kubernetes/selectors.js';
import { claimsOf, classNameOf, isBound, isDelayed, reachOf, volumeOf } from '../../model/volumes.js';
import { localFilter } from '../framework/define.js';
import type { ClusterView } from '../framework/inputs.js';
import { PASS, PodRejection, SKIP, UNRESOLVABLE } from '../framework/plugin.js';
import { describeTermMisses } from '../matching/mismatches.js';
import { bindDelayedClaims, delayedClaimsOf, planOn, wishOf } from '../volumes/delayed-claims.js';
import { nodesTiedTo } from '../volumes/volume-pool.js';

const MISSING_VOLUME = 'node(s) unavailable due to one or more pvc(s) bound to non-existent pv(s)';
const NO_VOLUME = "node(s) didn't find available persistent volumes to bind";
const NO_SPACE = 'node(s) did not have enough free storage';

/**
 * Bound volumes must be reachable from the node, and each delayed claim must find or get a volume there.
 * Mirrors volume_binding.go and binder.go in pkg/scheduler/framework/plugins/volumebinding.
 */
export const volumeBinding = localFilter({
  name: 'VolumeBinding',
  reads: {
    pod: ['namespace', 'claims', 'ephemeralClaims'],
    cluster: ['rules', 'leftOut', 'presentNodes'],
    kinds: ['PersistentVolumeClaim', 'PersistentVolume', 'StorageClass', 'CSIDriver', 'CSIStorageCapacity'],
  },
  preFilter(pod, cluster) {
    const claims = claimsOf(cluster, pod);
    if (claims.length === 0) return SKIP;
    const rejection = rejectionOf(cluster, claims);
    if (rejection) return rejection;

    const bound = claims.filter(isBound);
    // VolumeZone refuses the whole pod for any other claim whose volume is missing.
    const isMissedHere = (claim: PersistentVolumeClaim): boolean =>
      pod.ephemeralClaims.includes(claim.metadata.name) && !cluster.leftOut.has('PersistentVolume');
    return {
      reaches: bound.map((claim) => reachOf(volumeOf(cluster, claim))),
      missing: bound.findIndex((claim) => isMissedHere(claim) && !volumeOf(cluster, claim)),
      wishes: delayedClaimsOf(cluster, claims).map((claim) => wishOf(cluster, claim)),
    };
  },
  // A ranking for each local disk would cost a pass over all nodes, to find the one that was known from the start.
  narrow: ({ reaches }, { presentNodes }) => reaches.map((reach) => nodesTiedTo(presentNodes, reach)).find(Boolean),
  filter({ reaches, missing, wishes }, cluster) {
    const { volumeAffinityMessage } = cluster.rules;
    const unreachableFrom = (node: LabelledNode): number =>
      reaches.findIndex((reach) => !matchesNodeSelector(reach, node));
    return {
      status: (node) =>
        missing >= 0 || unreachableFrom(node) >= 0 || planOn(cluster, wishes, node).failure ? UNRESOLVABLE : PASS,
      messages(node) {
        const { failure } = planOn(cluster, wishes, node);
        return [
          ...(unreachableFrom(node) >= 0 ? [volumeAffinityMessage] : []),
          ...(failure ? [failure.outOfSpace ? NO_SPACE : NO_VOLUME] : []),
          ...(missing >= 0 ? [MISSING_VOLUME] : []),
        ];
      },
      detail(node, message, pod) {
        const claims = claimsOf(cluster, pod);
        const bound = claims.filter(isBound);
        if (message === MISSING_VOLUME)
          return `the volume of claim ${bound[missing]?.metadata.name ?? ''} does not exist`;
        if (message === volumeAffinityMessage) {
          const index = unreachableFrom(node);
          return `volume ${bound[index]?.spec.volumeName ?? ''} ${describeTermMisses(reaches[index], node)}`;
        }
        const { failure } = planOn(cluster, wishes, node);
        const claim = failure && delayedClaimsOf(cluster, claims)[failure.index];
        return claim ? `claim ${claim.metadata.name} ${failure.describe()}` : '';
      },
    };
  },
  // A volume stays bound when its pod goes, so there is nothing to unreserve.
  reservation: {
    isNeeded: (pod, cluster) => pod.claims.length > 0 && !claimsOf(cluster, pod).every(isBound),
    reserve: bindDelayedClaims,
  },
});

function rejectionOf(
  cluster: ClusterView<'leftOut', 'StorageClass'>,
  claims: readonly PersistentVolumeClaim[],
): PodRejection | null {
  for (const { metadata, spec, status } of claims) {
    const subject = `persistentvolumeclaim "${metadata.name}"`;
    if (status?.phase === 'Lost') {
      const rejection = `${subject} bound to non-existent persistentvolume "${spec.volumeName ?? ''}"`;
      return new PodRejection(rejection, 'the claim is Lost');
    }
    if (metadata.deletionTimestamp) return new PodRejection(`${subject} is being deleted`, 'the claim is terminating');
  }
  const unbound = claims.find((claim) => !isBound(claim) && !isDelayed(cluster, claim));
  if (unbound === undefined || cluster.leftOut.has('StorageClass')) return null;
  const className = classNameOf(unbound) ?? '';
  const exists = cluster.objects.get('StorageClass', className) !== undefined;
  const cause =
    className === '' ? 'it has no class' : `its class ${className} ${exists ? 'binds at once' : 'does not exist'}`;
  return new PodRejection(
    'pod has unbound immediate PersistentVolumeClaims',
    `claim ${unbound.metadata.name} has no volume, and ${cause}`,
  );
}
