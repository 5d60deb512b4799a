import { counted } from '../../base/words.js';
import { groupBy } from '../../base/collections.js';
import { HOSTNAME, labelOf } from '../../kubernetes/labels.js';
import type { PodShape } from '../../model/pod-shape.js';
import { matchesSelector } from '../../kubernetes/selectors.js';
import { moreNodesLike } from '../fixes/nodes.js';
import type { HintRule } from './subject.js';

/** The label keys of whose values no two replicas may share one, each with the rule that says so. */
export function exclusiveDomains({
  antiAffinity,
  hostPorts,
  labels,
}: PodShape): (readonly [key: string, rule: string])[] {
  return [
    ...antiAffinity
      .filter(({ labelSelector }) => matchesSelector(labelSelector, labels))
      .map(({ topologyKey }) => [topologyKey, 'Required anti-affinity'] as const),
    ...hostPorts.slice(0, 1).map(({ port }) => [HOSTNAME, `The host port ${port}`] as const),
  ];
}

/** Charts for high availability want three nodes, however much room two have. */
export const oneReplicaPerDomain: HintRule = ({ requested, failure }) => {
  const survey = failure?.survey;
  const [model] = survey?.eligible ?? [];
  if (!survey || !model || survey.pod.pinnedTo !== null) return [];
  for (const [key, rule] of exclusiveDomains(survey.pod.shape)) {
    const domains = groupBy(survey.eligible, (node) => (key === HOSTNAME ? node.name : labelOf(node.labels, key)));
    // A node without the label is in no domain, and takes any number.
    if (domains.size >= requested || domains.has(undefined)) continue;
    const [each, supply] = key === HOSTNAME ? ['node', 'node'] : [`value of ${key}`, 'value'];
    return [
      {
        code: 'ONE_REPLICA_PER_DOMAIN',
        message: `${rule} allows one replica for each ${each}. There are ${requested} replicas, and they may use ${counted(domains.size, supply)}.`,
        remedies: key === HOSTNAME ? [moreNodesLike(model, requested - domains.size, requested)] : [],
      },
    ];
  }
  return [];
};
