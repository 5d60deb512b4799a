import type { NodePodLimits, PodLimitsAnswer, PodLimitsRequest } from '../contract/pod-limits.js';
import type { Figure } from '../contract/providers.js';
import type { Cluster } from '../model/cluster.js';
import { countOf } from '../base/collections.js';
import type { ClusterNode } from '../model/node.js';
import { type DetectedProvider, detectProvider, instanceTypeOf, isServerless, poolOf } from '../providers/index.js';
import { currentObject } from './new-nodes.js';
import type { Question } from './question.js';

export type PodCounts = Omit<NodePodLimits, 'name' | 'pool' | 'instanceType' | 'figures'>;

export function podCountsOf({ nodes }: Cluster, node: ClusterNode): PodCounts {
  const hostNetworkPods = countOf(node.pods, ({ shape }) => shape.spec.hostNetwork === true);
  return {
    maxPods: nodes.resources.slots.allocatable.at(node),
    pods: node.pods.length,
    hostNetworkPods,
    podIps: node.podIps,
    usedPodIps: countOf(node.pods, ({ shape }) => shape.takesPodIp),
    safeMaxPods: node.podIps === null ? null : node.podIps + hostNetworkPods,
  };
}

function figuresOf(podIps: Figure | null | undefined, { hostNetworkPods, safeMaxPods }: PodCounts): Figure[] {
  if (!podIps || safeMaxPods === null) return [];
  const arithmetic = `${podIps.value} pod IPs + ${hostNetworkPods} hostNetwork pods = ${safeMaxPods}`;
  return [podIps, { name: 'Safe max pods', value: safeMaxPods, arithmetic, basis: 'NODE', source: "the node's pods" }];
}

function limitsOf(cluster: Cluster, detected: DetectedProvider | null, node: ClusterNode): NodePodLimits {
  const counts = podCountsOf(cluster, node);
  return {
    name: node.name,
    pool: poolOf(currentObject(cluster, node), cluster.settings),
    instanceType: instanceTypeOf(node.object),
    ...counts,
    figures: figuresOf(detected?.podIpsOf(node.object), counts),
  };
}

/** How do each node's pod slots compare with its pod IPs, and how many more nodes is there address space for? */
export const podLimits: Question<PodLimitsRequest, PodLimitsAnswer> = ({ cluster, warnings }, { selector }) => {
  const { nodes } = cluster;
  const detected = detectProvider(
    nodes.all.map(({ object }) => object),
    cluster,
  );
  const additionalNodes = detected?.rules.additionalNodes() ?? null;
  const listed = selector === undefined ? nodes.all : nodes.select(selector, 'selector');
  const machines = listed.filter(({ object }) => !isServerless(object));
  const unknown = detected === null ? 0 : countOf(machines, ({ podIps }) => podIps === null);
  if (unknown > 0) {
    const message = `${unknown} node(s) do not show how many pod IPs they have. Set network.mode, or add their type, in the cluster's settings.`;
    warnings.add('POD_IPS_UNKNOWN', null, message);
  }
  return {
    provider: detected?.provider.name ?? null,
    networkMode: detected?.rules.mode ?? null,
    additionalNodes: additionalNodes?.value ?? null,
    figures: additionalNodes === null ? [] : [additionalNodes],
    nodes: machines.map((node) => limitsOf(cluster, detected, node)),
  };
};
