import { groupBy } from '../../base/collections.js';
import { inlineVolumesOf } from '../../model/in-tree-volumes.js';
import type { ClusterNode } from '../../model/node.js';
import { claimsOf } from '../../model/volumes.js';
import { localFilter } from '../framework/define.js';
import type { ClusterView } from '../framework/inputs.js';
import { PASS, RESOLVABLE, SKIP } from '../framework/plugin.js';
import { attachedVolumeOf } from '../volumes/attachments.js';

/** What a pod needs of one CSI driver. */
interface Need {
  readonly driver: string;
  /** A node that lacks the driver is refused. */
  readonly isRequired: boolean;
  /** Volumes that no pod uses, and that are therefore new on every node. */
  readonly unused: number;
  readonly handles: readonly string[];
}

interface Load {
  readonly attached: number;
  readonly added: number;
  readonly limit: number;
}

type Storage = ClusterView<'resources', 'CSINode' | 'PersistentVolumeClaim' | 'PersistentVolume' | 'StorageClass'>;

const TOO_MANY = 'node(s) exceed max volume count';

function missingDriver({ objects }: Storage, node: ClusterNode, needs: readonly Need[]): string | undefined {
  const isInstalled = (driver: string): boolean =>
    objects.get('CSINode', node.name)?.spec?.drivers?.some(({ name }) => name === driver) ?? false;
  return needs.find(({ driver, isRequired }) => isRequired && !isInstalled(driver))?.driver;
}

function overload(cluster: Storage, node: ClusterNode, { driver, unused, handles }: Need): Load | null {
  const limit = cluster.objects.get('CSINode', node.name)?.spec?.drivers?.find(({ name }) => name === driver)
    ?.allocatable?.count;
  if (limit === undefined) return null;
  // Most nodes are within the limit even if every volume is this driver's, which shows without looking any up.
  if (unused + handles.length + node.idleVolumes.length + cluster.resources.disks.at(node) <= limit) return null;

  const inUse = new Set<string>();
  for (const pod of node.pods) {
    const claimed = claimsOf(cluster, pod).map((claim) => attachedVolumeOf(cluster, claim));
    for (const volume of [...claimed, ...pod.shape.inlineDisks])
      if (volume?.driver === driver) inUse.add(volume.handle);
  }
  const added = unused + handles.filter((handle) => !inUse.has(handle)).length;
  for (const volume of node.idleVolumes) if (volume.driver === driver) inUse.add(volume.handle);
  return added > 0 && inUse.size + added > limit ? { attached: inUse.size, added, limit } : null;
}

/**
 * A node attaches only as many volumes of a CSI driver as its CSINode allows, and may have to list the driver there.
 * Mirrors pkg/scheduler/framework/plugins/nodevolumelimits/csi.go.
 */
export const nodeVolumeLimits = localFilter({
  name: 'NodeVolumeLimits',
  reads: {
    pod: ['namespace', 'claims', 'volumes'],
    cluster: ['usersOf', 'rules', 'resources'],
    kinds: ['CSINode', 'CSIDriver', 'PersistentVolumeClaim', 'PersistentVolume', 'StorageClass'],
  },
  preFilter(pod, cluster) {
    if (!cluster.objects.has('CSINode') || (pod.claims.length === 0 && !pod.volumes?.length)) return SKIP;
    const claimed = claimsOf(cluster, pod).flatMap((claim) => {
      const volume = attachedVolumeOf(cluster, claim);
      return volume ? { unused: cluster.usersOf(pod.namespace, claim.metadata.name).size === 0, ...volume } : [];
    });
    const volumes = [...claimed, ...inlineVolumesOf(pod).map((volume) => ({ unused: false, ...volume }))];
    if (volumes.length === 0) return SKIP;

    return [...groupBy(volumes, ({ driver }) => driver)].map(([driver, own]): Need => {
      const handlesOf = (unused: boolean): string[] => [
        ...new Set(own.filter((volume) => volume.unused === unused).map(({ handle }) => handle)),
      ];
      const isRequired =
        cluster.rules.requiresCsiDrivers &&
        cluster.objects.get('CSIDriver', driver)?.spec?.preventPodSchedulingIfMissing === true;
      return { driver, isRequired, unused: handlesOf(true).length, handles: handlesOf(false) };
    });
  },
  filter: (needs, cluster) => ({
    status: (node) =>
      missingDriver(cluster, node, needs) || needs.some((need) => overload(cluster, node, need)) ? RESOLVABLE : PASS,
    messages(node) {
      const driver = missingDriver(cluster, node, needs);
      return [driver ? `${driver} CSI driver is not installed on the node` : TOO_MANY];
    },
    detail: (node, message) =>
      message !== TOO_MANY
        ? 'its CSINode lacks the driver, which sets preventPodSchedulingIfMissing'
        : needs
            .flatMap((need) => {
              const load = overload(cluster, node, need);
              return load
                ? `needs ${load.added} more of ${need.driver}, ${load.attached} of ${load.limit} attached`
                : [];
            })
            .join('; '),
  }),
});
