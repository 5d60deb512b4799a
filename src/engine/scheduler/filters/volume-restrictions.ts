import type { Volume } from '../../kubernetes/index.js';
import type { ClusterNode } from '../../model/node.js';
import { byPodId, type Pod } from '../../model/pod.js';
import { claimsOf } from '../../model/volumes.js';
import { localFilter } from '../framework/define.js';
import { PASS, RESOLVABLE, SKIP, PodRejection, whenAnyPodLeaves } from '../framework/plugin.js';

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

/**
 * A disk cannot be mounted twice on one node, nor a ReadWriteOncePod claim twice anywhere.
 * Mirrors pkg/scheduler/framework/plugins/volumerestrictions/volume_restrictions.go.
 */
export const volumeRestrictions = localFilter({
  name: 'VolumeRestrictions',
  reads: {
    pod: ['namespace', 'volumes', 'claims', 'ephemeralClaims'],
    cluster: ['rules', 'leftOut', 'usersOf'],
    kinds: ['PersistentVolumeClaim'],
  },
  preFilter(pod, cluster) {
    const { namespace, volumes, claims, ephemeralClaims } = pod;
    const missing = claims.find(
      (name) => !cluster.objects.get('PersistentVolumeClaim', name, namespace) && !ephemeralClaims.includes(name),
    );
    if (missing !== undefined && !cluster.leftOut.has('PersistentVolumeClaim'))
      return new PodRejection(`persistentvolumeclaim "${missing}" not found`, `no such claim in ${namespace}`);

    const disks = volumes?.filter(isInlineDisk) ?? [];
    const holdersByClaim = claimsOf(cluster, pod)
      .filter((claim) => claim.spec.accessModes?.includes('ReadWriteOncePod'))
      .map((claim) => [...cluster.usersOf(namespace, claim.metadata.name)])
      .filter((users) => users.length > 0);
    const holders = holdersByClaim
      .flat()
      .sort(byPodId)
      .map(({ id, node }) => ({ id, on: node?.name }));
    return disks.length === 0 && holders.length === 0 ? SKIP : { disks, holders, heldClaims: holdersByClaim.length };
  },
  filter({ disks, holders, heldClaims }, { rules }) {
    const diskUser = (node: ClusterNode): Pod | undefined =>
      node.pods.find((other) => other.shape.spec.volumes?.some((used) => disks.some((disk) => conflict(disk, used))));
    // Preemption tries a node without some of its pods. Each holder among those frees a claim, even one that it shares.
    const claimUser = (node: ClusterNode): Pick<Pod, 'id'> | undefined => {
      const staying = holders.filter(({ id, on }) => on !== node.name || node.pods.some((pod) => pod.id === id));
      return holders.length - staying.length < heldClaims ? staying[0] : undefined;
    };
    return {
      status: (node) => ((diskUser(node) ?? claimUser(node)) ? RESOLVABLE : PASS),
      messages: (node) => [diskUser(node) ? NO_DISK : rules.singlePodClaimMessage],
      detail: (node) => `the volume is in use by ${(diskUser(node) ?? claimUser(node))?.id ?? 'another pod'}`,
    };
  },
  wakesOn: ({ claims }) => (claims.length > 0 ? whenAnyPodLeaves : null),
});
