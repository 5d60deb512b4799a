import { getOrCreate } from '../../base/collections.js';
import type { ClusterNode } from '../../model/node.js';
import { toUnits } from '../../model/requests.js';
import { claimsOf, requestedSize, sizeOf } from '../../model/volumes.js';
import { localScorer } from '../framework/define.js';
import { SKIP } from '../framework/plugin.js';
import { delayedClaimsOf, planOn, type Storage, type Wish, wishOf } from '../volumes/delayed-claims.js';
import { capacityFor } from '../volumes/provisioning.js';
import { alongShape } from './arithmetic.js';

interface Use {
  requested: bigint;
  capacity: bigint;
}

/** For each class. Where any claim takes an existing volume, those that would be provisioned do not count. */
function usesOn(cluster: Storage, wishes: readonly Wish[], node: ClusterNode): Use[] {
  const { matches } = planOn(cluster, wishes, node);
  const takesVolumes = matches.some(Boolean);
  const uses = new Map<string, Use>();
  for (const [i, wish] of wishes.entries()) {
    const [volume, size] = [matches[i], requestedSize(wish)];
    const capacity = takesVolumes ? volume && sizeOf(volume) : capacityFor(cluster, wish.className, size, node);
    if (capacity === undefined) continue;
    const use = getOrCreate(uses, wish.className, () => ({ requested: 0n, capacity: 0n }));
    use.requested += size;
    // Each volume brings its own size, while a driver's room is shared.
    use.capacity = takesVolumes ? use.capacity + capacity : capacity;
  }
  return [...uses.values()];
}

/**
 * Rates how much of a node's storage the pod's delayed claims would take. By default, 10Gi of 30Gi scores 100 − 33.
 * Mirrors volume_binding.go and scorer.go in pkg/scheduler/framework/plugins/volumebinding.
 */
export const volumeBinding = localScorer({
  name: 'VolumeBinding',
  defaultWeight: 1,
  reads: {
    pod: ['namespace', 'claims'],
    cluster: ['rules', 'args'],
    kinds: ['PersistentVolumeClaim', 'PersistentVolume', 'StorageClass', 'CSIDriver', 'CSIStorageCapacity'],
  },
  preScore(pod, cluster) {
    if (!cluster.rules.scoresStorageCapacity) return SKIP;
    const claims = delayedClaimsOf(cluster, claimsOf(cluster, pod));
    return claims.length === 0 ? SKIP : claims.map((claim) => wishOf(cluster, claim));
  },
  score(wishes, cluster) {
    const rate = alongShape(cluster.args.storageShape);
    const scoreOf = ({ requested, capacity }: Use): number =>
      capacity === 0n ? rate(1, 1) : rate(toUnits('storage', requested), toUnits('storage', capacity));
    return (node) => {
      const uses = usesOn(cluster, wishes, node);
      return uses.length === 0 ? 0 : Math.round(uses.reduce((sum, use) => sum + scoreOf(use), 0) / uses.length);
    };
  },
});
