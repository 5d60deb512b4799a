import type { PersistentVolume } from '../kubernetes/index.js';
import type { Cluster } from '../model/cluster.js';
import { firstBy } from '../base/collections.js';
import { byPodId, type Pod } from '../model/pod.js';
import { claimsOf, volumeOf } from '../model/volumes.js';

export interface HeldVolume {
  readonly claim: string;
  readonly holder: Pod;
}

function attachesToOneNode({ objects }: Cluster, { spec }: PersistentVolume): boolean {
  if (spec.csi === undefined || spec.accessModes?.some((mode) => mode.endsWith('Many'))) return false;
  return objects.get('CSIDriver', spec.csi.driver)?.spec?.attachRequired !== false;
}

/** A disk that the pod needs, and that stays attached to another node until a pod there is gone. The scheduler does not see this. */
export function heldVolume(cluster: Cluster, pod: Pod): HeldVolume | null {
  for (const claim of claimsOf(cluster, pod)) {
    const { name } = claim.metadata;
    const others = [...cluster.usersOf(pod.shape.namespace, name)].filter(({ node }) => node !== pod.node);
    const holder = firstBy(others, byPodId);
    const volume = holder && volumeOf(cluster, claim);
    if (holder && volume && attachesToOneNode(cluster, volume)) return { claim: name, holder };
  }
  return null;
}
