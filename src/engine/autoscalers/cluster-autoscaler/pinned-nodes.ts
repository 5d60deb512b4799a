import type { Cluster } from '../../model/cluster.js';
import type { ClusterNode } from '../../model/node.js';
import { byPodId, type Pod } from '../../model/pod.js';
import type { Fate } from '../../simulation/scaling/autoscaler.js';
import type { Configuration } from './configuration.js';
import { DrainRules } from './drain-rules.js';
import { keptByAnnotation } from './eligibility.js';

/** What passes by itself is left out: a Job's pod, a young kube-system pod, a budget that waits for a pod to heal. */
export function pinnedNodes(cluster: Cluster, { groups, options }: Configuration): ReadonlyMap<ClusterNode, Fate> {
  const pinned = new Map<ClusterNode, Fate>();
  if (!options.scaleDown.isEnabled) return pinned;
  const rules = new DrainRules(cluster, options.scaleDown, Infinity);
  const stays = (pod: Pod): boolean =>
    pod.active && !pod.controller.type.runsToCompletion && pod.shape.priority >= options.priorityCutoff;
  const lasts = ({ held }: Fate): boolean => {
    if (held === undefined) return true;
    const { syncFailure, desiredHealthy, expectedPods } = rules.statusOf(held.budget);
    return syncFailure !== null || desiredHealthy >= expectedPods;
  };
  for (const node of cluster.nodes.all) {
    const group = groups.of(node);
    // A group of a fixed size is not meant to shrink.
    if (group === null || group.min >= group.max) continue;
    const pods = node.pods.filter(stays).sort(byPodId);
    const fate = keptByAnnotation(cluster, node) ?? pods.flatMap((pod) => rules.keptBy(pod) ?? []).find(lasts);
    if (fate) pinned.set(node, fate);
  }
  return pinned;
}
