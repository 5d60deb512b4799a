import { countOf } from '../base/collections.js';
import type { Headcount } from '../contract/capacity.js';
import type { Cluster } from '../model/cluster.js';
import { isServerless } from '../providers/index.js';
import { failingReadiness } from './facts.js';
import { countedNodes } from './totals.js';

/** Accounts for every node and pod, so that a reader can tell why the totals count fewer than the dump has. */
export function headcountOf(cluster: Cluster): Headcount {
  const nodes = countedNodes(cluster);
  const pods = { placedPods: 0, pendingPods: 0, finishedPods: 0, otherPods: 0 };
  const serverless = new Set(cluster.nodes.all.filter(({ object }) => isServerless(object)));
  for (const workload of cluster.workloads.all) {
    for (const pod of workload.pods) {
      if (pod.finished) pods.finishedPods++;
      else if (cluster.pending.has(pod)) pods.pendingPods++;
      else if (pod.node === null || serverless.has(pod.node)) pods.otherPods++;
      else pods.placedPods++;
    }
  }
  return {
    nodes: nodes.length,
    notReadyNodes: countOf(nodes, (node) => failingReadiness(node) !== undefined),
    cordonedNodes: countOf(nodes, ({ cordoned }) => cordoned),
    serverlessNodes: serverless.size,
    nodesWithPodIpLimit: countOf(nodes, ({ podIps }) => podIps !== null),
    nodesWithAssumedPodIps: countOf(nodes, ({ object }) => cluster.network.isFallback(object)),
    ...pods,
  };
}
