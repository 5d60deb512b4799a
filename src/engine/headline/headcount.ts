import { counted, number } from '../base/words.js';
import type { Headcount } from '../contract/capacity.js';

/** What makes a cluster's totals look better, or surer, than they are. */
export function remarksOn(headcount: Headcount): string[] {
  const { nodes, notReadyNodes, pendingPods, nodesWithPodIpLimit, nodesWithAssumedPodIps } = headcount;
  const ofAll = (count: number): string => `${number(count)} of ${counted(nodes, 'node')}`;
  const remarks: [boolean, string][] = [
    [
      notReadyNodes > 0,
      `The totals count the room of ${counted(notReadyNodes, 'node that is', 'nodes that are')} not Ready.`,
    ],
    [pendingPods > 0, `What ${counted(pendingPods, 'Pending pod requests', 'Pending pods request')} is in no total.`],
    [
      nodesWithPodIpLimit > 0 && nodesWithPodIpLimit < nodes,
      `Pod IPs are counted on only ${ofAll(nodesWithPodIpLimit)}; no limit is known for the others.`,
    ],
    [
      nodesWithAssumedPodIps > 0,
      `The pod IPs of ${ofAll(nodesWithAssumedPodIps)} are assumed, from the provider's default.`,
    ],
  ];
  return remarks.flatMap(([applies, text]) => (applies ? text : []));
}
