import type { Cluster } from '../../model/cluster.js';
import { groupBy } from '../../base/collections.js';
import type { ClusterNode } from '../../model/node.js';
import { claimsOf } from '../../model/volumes.js';
import { type Filter, PASS, RESOLVABLE, SKIP } from '../framework/plugin.js';
import { attachedVolumeOf, inlineVolumesOf } from '../volumes/attachments.js';

/** What a pod needs of one CSI driver. */
interface Need {
  readonly driver: string;
  /** Volumes that no pod uses, and that are therefore new on every node. */
  readonly unused: number;
  readonly handles: readonly string[];
}

interface Load {
  readonly attached: number;
  readonly added: number;
  readonly limit: number;
}

function overload(cluster: Cluster, node: ClusterNode, { driver, unused, handles }: Need): Load | null {
  const limit = cluster.objects.get('CSINode', node.name)?.spec?.drivers?.find(({ name }) => name === driver)
    ?.allocatable?.count;
  if (limit === undefined) return null;
  const inUse = new Set<string>();
  for (const pod of node.pods) {
    const claimed = claimsOf(cluster, pod).map((claim) => attachedVolumeOf(cluster, claim));
    for (const volume of [...claimed, ...inlineVolumesOf(pod)]) if (volume?.driver === driver) inUse.add(volume.handle);
  }
  const added = unused + handles.filter((handle) => !inUse.has(handle)).length;
  for (const volume of node.idleVolumes) if (volume.driver === driver) inUse.add(volume.handle);
  return added > 0 && inUse.size + added > limit ? { attached: inUse.size, added, limit } : null;
}

/** A node attaches only as many volumes of a CSI driver as its CSINode allows. */
export const nodeVolumeLimits: Filter = {
  name: 'NodeVolumeLimits',
  perPod: true,
  prepare(pod, cluster) {
    if (!cluster.objects.has('CSINode')) return SKIP;
    const claimed = claimsOf(cluster, pod).flatMap((claim) => {
      const volume = attachedVolumeOf(cluster, claim);
      return volume ? { ...volume, unused: cluster.usersOf(pod.shape.namespace, claim.metadata.name).size === 0 } : [];
    });
    const volumes = [...claimed, ...inlineVolumesOf(pod).map((volume) => ({ ...volume, unused: false }))];
    if (volumes.length === 0) return SKIP;

    const needs = [...groupBy(volumes, ({ driver }) => driver)].map(([driver, own]): Need => {
      const handlesOf = (unused: boolean): string[] => [
        ...new Set(own.filter((volume) => volume.unused === unused).map(({ handle }) => handle)),
      ];
      return { driver, unused: handlesOf(true).length, handles: handlesOf(false) };
    });
    return {
      key: JSON.stringify([cluster.objects.version, needs]),
      status: (node) => (needs.some((need) => overload(cluster, node, need)) ? RESOLVABLE : PASS),
      messages: () => ['node(s) exceed max volume count'],
      detail: (node) =>
        needs
          .flatMap((need) => {
            const load = overload(cluster, node, need);
            return load ? `needs ${load.added} more of ${need.driver}, ${load.attached} of ${load.limit} attached` : [];
          })
          .join('; '),
    };
  },
};
