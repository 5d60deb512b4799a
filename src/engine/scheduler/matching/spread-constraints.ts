import { LRUCache } from 'lru-cache';
import { getOrCreate } from '../../base/collections.js';
import type { LabelSelector, PodSpec, TopologySpreadConstraint } from '../../kubernetes/index.js';
import type { Cluster } from '../../model/cluster.js';
import { hasLabels } from '../../kubernetes/labels.js';
import { derived } from '../../model/derived.js';
import type { ClusterNode } from '../../model/node.js';
import type { PodShape } from '../../model/pod-shape.js';
import type { Pod } from '../../model/pod.js';
import {
  isEmptySelector,
  matchesSelector,
  requiredNodeAffinity,
  selectsNode,
  withLabelKeys,
} from '../../kubernetes/selectors.js';
import { untoleratedTaint } from '../../kubernetes/taints.js';
import type { Topology } from '../../model/topology.js';
import { DomainTally } from '../framework/domain-tally.js';
import type { Profile } from '../profile.js';

/** The pod's own constraints or, where it has none, hard or soft, the profile's defaults. */
export function constraintsFor({ spec }: PodShape, profile: Profile): readonly TopologySpreadConstraint[] {
  return spec.topologySpreadConstraints?.length ? spec.topologySpreadConstraints : profile.defaultConstraints;
}

/** The constraints of one kind, with their selectors as the scheduler uses them. */
export function spreadConstraints(
  pod: Pod,
  cluster: Cluster,
  profile: Profile,
  kind: TopologySpreadConstraint['whenUnsatisfiable'],
): TopologySpreadConstraint[] {
  const { spec, labels } = pod.shape;
  const constraints = constraintsFor(pod.shape, profile).filter((c) => c.whenUnsatisfiable === kind);
  if (spec.topologySpreadConstraints?.length) {
    return constraints.map((c) => ({
      ...c,
      labelSelector: withLabelKeys(c.labelSelector, c.matchLabelKeys, 'In', labels),
    }));
  }
  const labelSelector = constraints.length > 0 ? defaultSelector(pod, cluster) : {};
  return isEmptySelector(labelSelector) ? [] : constraints.map((constraint) => ({ ...constraint, labelSelector }));
}

/** The selectors of the pod's Services and of its controller, ANDed. */
function defaultSelector({ shape, controller }: Pod, cluster: Cluster): LabelSelector {
  let selector = (controller.exists && controller.type.spreadsByDefault ? controller.selector : null) ?? {};
  for (const { spec } of cluster.objects.list('Service', shape.namespace)) {
    if (spec?.selector && hasLabels(shape.labels, spec.selector)) {
      selector = { ...selector, matchLabels: { ...spec.selector, ...selector.matchLabels } };
    }
  }
  return selector;
}

/** The nodes whose pods and domains a constraint takes into account. */
class EligibleNodes {
  private readonly flags: Uint8Array;
  readonly domainCount: number;

  constructor(cluster: Cluster, topology: Topology, isEligible: (node: ClusterNode) => boolean) {
    const eligible = cluster.nodes.all.filter(isEligible);
    this.flags = new Uint8Array(cluster.nodes.indexed.length);
    for (const node of eligible) this.flags[node.index] = 1;
    this.domainCount = new Set(eligible.map((node) => topology.domainOf(node))).size;
  }

  has(node: ClusterNode): boolean {
    return this.flags[node.index] === 1;
  }
}

const eligibleNodes = derived(() => new LRUCache<string, EligibleNodes>({ max: 256 }));

function eligibleFor(
  cluster: Cluster,
  spec: PodSpec,
  { topologyKey, nodeAffinityPolicy, nodeTaintsPolicy }: TopologySpreadConstraint,
  requiredKeys: readonly string[],
): EligibleNodes {
  const { nodes } = cluster;
  const honoursAffinity =
    nodeAffinityPolicy !== 'Ignore' && (spec.nodeSelector ?? requiredNodeAffinity(spec)) !== undefined;
  const honoursTaints = nodeTaintsPolicy === 'Honor';
  const affinityKey = honoursAffinity ? JSON.stringify([spec.nodeSelector, requiredNodeAffinity(spec)]) : '';
  const taintKey = honoursTaints ? JSON.stringify([nodes.taintVersion, spec.tolerations]) : '';
  const key = `${nodes.presenceVersion} ${topologyKey} ${requiredKeys.join()} ${affinityKey} ${taintKey}`;
  return getOrCreate(eligibleNodes(cluster), key, () => {
    const required = requiredKeys.map((label) => nodes.topology(label));
    return new EligibleNodes(
      cluster,
      nodes.topology(topologyKey),
      (node) =>
        required.every((topology) => topology.covers(node)) &&
        (!honoursAffinity || selectsNode(spec, node)) &&
        (!honoursTaints || untoleratedTaint(spec.tolerations, node.taints) === undefined),
    );
  });
}

export interface SpreadCount {
  readonly constraint: TopologySpreadConstraint;
  readonly tally: DomainTally;
  /** How many domains the eligible nodes have. */
  readonly domainCount: number;
}

/** Counts a constraint's pods on the nodes that have all of `requiredKeys` and pass its policies. */
export function countSpread(
  { shape }: Pod,
  cluster: Cluster,
  constraint: TopologySpreadConstraint,
  requiredKeys: readonly string[],
  perNode = false,
): SpreadCount {
  const { labelSelector, topologyKey } = constraint;
  // An empty selector matches the pod itself, and yet counts no pods.
  const selector = labelSelector && !isEmptySelector(labelSelector) ? labelSelector : undefined;
  const eligible = eligibleFor(cluster, shape.spec, constraint, requiredKeys);
  const tally = new DomainTally({
    topology: cluster.nodes.topology(topologyKey, perNode),
    shapes: cluster.shapes.matching(shape.namespace, selector),
    weightOf: (other) => Number(other.namespace === shape.namespace && matchesSelector(selector, other.labels)),
    countsTerminating: false,
    admits: perNode ? undefined : (node): boolean => eligible.has(node),
  });
  return { constraint, tally, domainCount: eligible.domainCount };
}
