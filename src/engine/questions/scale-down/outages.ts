import { budgetsCovering } from '../../model/budgets.js';
import type { Cluster } from '../../model/cluster.js';
import type { ClusterNode } from '../../model/node.js';
import { byPodId } from '../../model/pod.js';
import { byWorkload } from '../../model/workload.js';
import type { Losses } from '../drain/losses.js';

/**
 * What it costs to evict the pods of these nodes, from the cluster as it is before. An eviction comes before its
 * replacement, so a workload goes down with its only Ready pod, or with a node that has them all and no budget to pace it.
 */
export function lossesWithout(cluster: Cluster, nodes: readonly ClusterNode[]): Losses {
  const pods = nodes.flatMap((node) => node.pods.filter((pod) => pod.healthy && !pod.belongsToNode));
  const down = [...new Set(pods.map(({ workload }) => workload))].filter((workload) => {
    const [first, ...others] = workload.pods.filter(({ healthy }) => healthy);
    if (first === undefined || others.some(({ node }) => node !== first.node)) return false;
    return others.length === 0 || budgetsCovering(cluster, first.shape).length === 0;
  });
  const bare = pods.filter(({ controller }) => !controller.replacesPods);
  return { outages: down.map(({ ref }) => ref).sort(byWorkload), lostPods: bare.sort(byPodId).map(({ id }) => id) };
}
