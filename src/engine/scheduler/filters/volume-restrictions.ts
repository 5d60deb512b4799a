import type { Volume } from '../../kubernetes/index.js';
import type { ClusterNode } from '../../model/node.js';
import { byPodId, type Pod } from '../../model/pod.js';
import { claimsOf, findClaim, isEphemeralClaim } from '../../model/volumes.js';
import { type Filter, PASS, RESOLVABLE, SKIP } from '../framework/plugin.js';

const NO_DISK = 'node(s) had no available disk';

function isInlineDisk(volume: Volume): boolean {
  return (volume.awsElasticBlockStore ?? volume.gcePersistentDisk ?? volume.iscsi ?? volume.rbd) !== undefined;
}

function conflict(a: Volume, b: Volume): boolean {
  const writes = (x: { readOnly?: boolean }, y: { readOnly?: boolean }): boolean => !(x.readOnly && y.readOnly);
  if (a.awsElasticBlockStore && b.awsElasticBlockStore) {
    return a.awsElasticBlockStore.volumeID === b.awsElasticBlockStore.volumeID;
  }
  if (a.gcePersistentDisk && b.gcePersistentDisk) {
    return (
      a.gcePersistentDisk.pdName === b.gcePersistentDisk.pdName && writes(a.gcePersistentDisk, b.gcePersistentDisk)
    );
  }
  if (a.iscsi && b.iscsi) return a.iscsi.iqn === b.iscsi.iqn && writes(a.iscsi, b.iscsi);
  if (!a.rbd || !b.rbd) return false;
  const sharesMonitor = a.rbd.monitors?.some((monitor) => b.rbd?.monitors?.includes(monitor)) ?? false;
  const sameImage = (a.rbd.pool ?? 'rbd') === (b.rbd.pool ?? 'rbd') && a.rbd.image === b.rbd.image;
  return sharesMonitor && sameImage && writes(a.rbd, b.rbd);
}

/** A disk cannot be mounted twice on one node, nor a ReadWriteOncePod claim twice anywhere. */
export const volumeRestrictions: Filter = {
  name: 'VolumeRestrictions',
  perPod: true,
  prepare(pod, cluster) {
    const { namespace, spec } = pod.shape;
    const missing = pod.claims.find((name) => !findClaim(cluster, pod, name) && !isEphemeralClaim(pod, name));
    if (missing !== undefined && !cluster.leftOut.has('PersistentVolumeClaim')) {
      return { rejection: `persistentvolumeclaim "${missing}" not found`, detail: `no such claim in ${namespace}` };
    }

    const disks = spec.volumes?.filter(isInlineDisk) ?? [];
    const holdersByClaim = claimsOf(cluster, pod)
      .filter((claim) => claim.spec.accessModes?.includes('ReadWriteOncePod'))
      .map((claim) => [...cluster.usersOf(namespace, claim.metadata.name)])
      .filter((users) => users.length > 0);
    const holders = holdersByClaim.flat().sort(byPodId);
    if (disks.length === 0 && holders.length === 0) return SKIP;

    const diskUser = (node: ClusterNode): Pod | undefined =>
      node.pods.find((other) => other.shape.spec.volumes?.some((used) => disks.some((disk) => conflict(disk, used))));
    // Preemption tries a node without some of its pods. Each holder among those frees a claim, even one that it shares.
    const claimUser = (node: ClusterNode): Pod | undefined => {
      const staying = holders.filter((holder) => holder.node !== node || node.pods.includes(holder));
      return holders.length - staying.length < holdersByClaim.length ? staying[0] : undefined;
    };
    return {
      key: holders.length === 0 ? JSON.stringify(disks) : undefined,
      status: (node) => ((diskUser(node) ?? claimUser(node)) ? RESOLVABLE : PASS),
      messages: (node) => [diskUser(node) ? NO_DISK : cluster.rules.singlePodClaimMessage],
      detail: (node) => `the volume is in use by ${(diskUser(node) ?? claimUser(node))?.id ?? 'another pod'}`,
    };
  },
};
