import { listed } from '../../base/words.js';
import type { PinnedPod } from '../../contract/migrate.js';
import type { NodeSelector } from '../../kubernetes/index.js';
import { HOSTNAME } from '../../kubernetes/labels.js';
import { type LabelledNode, matchesNodeSelector, selectsNode } from '../../kubernetes/selectors.js';
import type { Cluster } from '../../model/cluster.js';
import type { ClusterNode } from '../../model/node.js';
import { byPodId } from '../../model/pod.js';
import { claimsOf, reachOf, volumeOf } from '../../model/volumes.js';
import { describeWorkload } from '../../model/workload.js';
import { KARPENTER_POOL_LABEL, poolOf, zoneOf } from '../../providers/index.js';
import type { Session } from '../../simulation/session.js';
import { movingPods } from './layout.js';

/** A node like this one, but for the labels that `differs` picks. */
function sibling({ name, labels }: ClusterNode, differs: (key: string, value: string) => boolean): LabelledNode {
  const entries = Object.entries(labels).map(
    ([key, value]) => [key, differs(key, value) ? `${value}~` : value] as const,
  );
  return { name, labels: Object.fromEntries(entries) };
}

/** Local disks' drivers name the node under keys of their own, as zonal ones do the zone. */
function pinOf(reach: NodeSelector | undefined, node: ClusterNode): PinnedPod['pinnedTo'] | null {
  if (reach === undefined) return null;
  const neighbour = sibling(node, (_, value) => value === node.name || value === node.labels[HOSTNAME]);
  if (!matchesNodeSelector(reach, neighbour)) return 'NODE';
  return matchesNodeSelector(
    reach,
    sibling(node, (key) => /\/zone(-id)?$/.test(key)),
  )
    ? null
    : 'ZONE';
}

export function pinnedPodsOn(cluster: Cluster, nodes: readonly ClusterNode[]): PinnedPod[] {
  return nodes.flatMap((node) =>
    movingPods(node)
      .sort(byPodId)
      .flatMap((pod) =>
        claimsOf(cluster, pod).flatMap((claim) => {
          const pinnedTo = pinOf(reachOf(volumeOf(cluster, claim)), node);
          const place = { node: node.name, zone: zoneOf(node.object), claim: claim.metadata.name };
          return pinnedTo === null ? [] : [{ pod: pod.id, workload: pod.workload.ref, ...place, pinnedTo }];
        }),
      ),
  );
}

/** The simulated nodes are in the old pool. Most clouds need a new pool for a new type, and that has another name. */
export function warnOfTiesToPool({ warnings }: Session, pool: string, nodes: readonly ClusterNode[]): void {
  const namesPool = (key: string, value: string): boolean =>
    poolOf({ metadata: { labels: { [key]: value } } }, {}) !== null;
  const tied = nodes.flatMap((node) => {
    const renamed = sibling(node, namesPool);
    return movingPods(node).filter(({ shape: { spec } }) => selectsNode(spec, node) && !selectsNode(spec, renamed));
  });
  if (tied.length > 0) {
    const workloads = listed([...new Set(tied.map(({ workload }) => describeWorkload(workload.ref)))], 5);
    const message = `The pods of ${workloads} select the pool by its name. If the new pool has another, change them first.`;
    warnings.add('POOL_SELECTED_BY_NAME', pool, message);
  }
  if (nodes.some(({ labels }) => KARPENTER_POOL_LABEL in labels)) {
    const message =
      "Karpenter chooses this pool's nodes. To see what it would do, apply the changed NodePool in scale-down.";
    warnings.add('POOL_IS_KARPENTERS', pool, message);
  }
}
