// Mirrors pkg/scheduler/framework/plugins/podtopologyspread/common.go.
import { LRUCache } from 'lru-cache';
import { amended, countOf, getOrCreate, groupBy } from '../../base/collections.js';
import type { Labels, LabelSelector, TopologySpreadConstraint } from '../../kubernetes/index.js';
import { hasLabels, NO_LABELS } from '../../kubernetes/labels.js';
import { isEmptySelector, matchesNodeSelector, matchesSelector, withLabelKeys } from '../../kubernetes/selectors.js';
import { untoleratedTaint } from '../../kubernetes/taints.js';
import { SelectorIndex } from '../../model/selector-index.js';
import { derived } from '../../model/derived.js';
import type { ClusterNode } from '../../model/node.js';
import type { PodView } from '../../model/pod-inputs.js';
import type { Topology } from '../../model/topology.js';
import type { PluginArguments } from '../framework/arguments.js';
import { DomainTally } from '../framework/domain-tally.js';
import type { ClusterView } from '../framework/inputs.js';

type NodeRules = PodView<'nodeSelector' | 'nodeAffinity' | 'tolerations'>;

/** The pod's own constraints or, where it has none, hard or soft, the profile's defaults. */
export function constraintsFor(
  { topologySpreadConstraints: own }: PodView<'topologySpreadConstraints'>,
  args: PluginArguments,
): readonly TopologySpreadConstraint[] {
  return own?.length ? own : args.defaultConstraints;
}

/** The constraints of one kind, with their selectors as the scheduler uses them. */
export function spreadConstraints(
  pod: PodView<'namespace' | 'labels' | 'topologySpreadConstraints' | 'ownerSelector'>,
  cluster: ClusterView<'args', 'Service'>,
  kind: TopologySpreadConstraint['whenUnsatisfiable'],
): TopologySpreadConstraint[] {
  const constraints = constraintsFor(pod, cluster.args).filter((c) => c.whenUnsatisfiable === kind);
  if (pod.topologySpreadConstraints?.length) {
    return constraints.map((c) =>
      c.matchLabelKeys
        ? { ...c, labelSelector: withLabelKeys(c.labelSelector, c.matchLabelKeys, 'In', pod.labels) }
        : c,
    );
  }
  const labelSelector = constraints.length > 0 ? defaultSelector(pod, cluster) : {};
  return isEmptySelector(labelSelector) ? [] : constraints.map((constraint) => amended(constraint, { labelSelector }));
}

const servicesByNamespace = derived(
  () => new Map<string, SelectorIndex<Labels | undefined>>(),
  ({ objects }: ClusterView<never, 'Service'>) => objects.versionOf('Service'),
);

/** The selectors of the pod's Services and of its controller, ANDed. */
function defaultSelector(
  pod: PodView<'namespace' | 'labels' | 'ownerSelector'>,
  cluster: ClusterView<never, 'Service'>,
): LabelSelector {
  const services = getOrCreate(servicesByNamespace(cluster), pod.namespace, () => {
    const selectors = cluster.objects.list('Service', pod.namespace).map(({ spec }) => spec?.selector);
    return new SelectorIndex(selectors, (matchLabels) => matchLabels && { matchLabels });
  });
  const own = pod.ownerSelector ?? {};
  // A Service nearly always asks for less than the controller does.
  const further = services.selecting(pod.labels).filter((labels) => !hasLabels(own.matchLabels ?? NO_LABELS, labels));
  if (further.length === 0) return own;
  return { ...own, matchLabels: further.reduce((all, labels) => ({ ...labels, ...all }), own.matchLabels) };
}

/** The nodes whose pods and domains a constraint takes into account, whenever they are present. */
class EligibleNodes {
  private readonly flags: Uint8Array;
  private readonly domains: readonly (readonly ClusterNode[])[];
  private counted = { presenceVersion: -1, domains: 0 };

  constructor(
    private readonly nodes: ClusterView<'nodes'>['nodes'],
    topology: Topology,
    isEligible: (node: ClusterNode) => boolean,
  ) {
    const eligible = nodes.indexed.filter(isEligible);
    this.flags = new Uint8Array(nodes.indexed.length);
    for (const node of eligible) this.flags[node.index] = 1;
    this.domains = [...groupBy(eligible, (node) => topology.domainOf(node)).values()];
  }

  get domainCount(): number {
    const { presenceVersion } = this.nodes;
    if (this.counted.presenceVersion !== presenceVersion) {
      const domains = countOf(this.domains, (members) => members.some((node) => node.present));
      this.counted = { presenceVersion, domains };
    }
    return this.counted.domains;
  }

  has(node: ClusterNode): boolean {
    return this.flags[node.index] === 1;
  }
}

const eligibleNodes = derived(() => new LRUCache<string, EligibleNodes>({ max: 256 }));

function eligibleFor(
  cluster: ClusterView<'nodes'>,
  { nodeSelector, nodeAffinity, tolerations }: NodeRules,
  { topologyKey, nodeAffinityPolicy, nodeTaintsPolicy }: TopologySpreadConstraint,
  requiredKeys: readonly string[],
): EligibleNodes {
  const { nodes } = cluster;
  const terms = nodeAffinity?.requiredDuringSchedulingIgnoredDuringExecution;
  const honoursAffinity = nodeAffinityPolicy !== 'Ignore' && (nodeSelector ?? terms) !== undefined;
  const honoursTaints = nodeTaintsPolicy === 'Honor';
  const affinityKey = honoursAffinity ? JSON.stringify([nodeSelector, terms]) : '';
  const taintKey = honoursTaints ? JSON.stringify([nodes.taintVersion, tolerations]) : '';
  const key = `${nodes.layoutVersion} ${topologyKey} ${requiredKeys.join()} ${affinityKey} ${taintKey}`;
  return getOrCreate(eligibleNodes(cluster), key, () => {
    const required = requiredKeys.map((label) => nodes.topology(label));
    return new EligibleNodes(
      nodes,
      nodes.topology(topologyKey),
      (node) =>
        required.every((topology) => topology.covers(node)) &&
        (!honoursAffinity || (hasLabels(node.labels, nodeSelector) && matchesNodeSelector(terms, node))) &&
        (!honoursTaints || untoleratedTaint(tolerations, node.taints) === undefined),
    );
  });
}

export interface SpreadCount {
  readonly constraint: TopologySpreadConstraint;
  readonly tally: DomainTally;
  /** How many domains the eligible nodes have. Only a hard constraint's tally goes stale when that changes. */
  readonly domainCount: number;
}

/** Counts a constraint's pods on the nodes that have all of `requiredKeys` and pass its policies. */
export function countSpread(
  pod: PodView<'namespace'> & NodeRules,
  cluster: ClusterView<'nodes' | 'shapes'>,
  constraint: TopologySpreadConstraint,
  requiredKeys: readonly string[],
  perNode = false,
): SpreadCount {
  const { labelSelector, topologyKey } = constraint;
  // An empty selector matches the pod itself, and yet counts no pods.
  const selector = labelSelector && !isEmptySelector(labelSelector) ? labelSelector : undefined;
  const eligible = eligibleFor(cluster, pod, constraint, requiredKeys);
  const { taintVersion } = cluster.nodes;
  const { domainCount } = eligible;
  const isHard = constraint.whenUnsatisfiable === 'DoNotSchedule';
  const tally = new DomainTally({
    topology: cluster.nodes.topology(topologyKey, perNode),
    shapes: () => cluster.shapes.matching(pod.namespace, selector),
    weightOf: (other) => Number(other.namespace === pod.namespace && matchesSelector(selector, other.labels)),
    countsTerminating: false,
    admits: perNode ? undefined : (node): boolean => eligible.has(node),
    isStale: () =>
      (constraint.nodeTaintsPolicy === 'Honor' && cluster.nodes.taintVersion !== taintVersion) ||
      (isHard && eligible.domainCount !== domainCount),
  });
  return { constraint, tally, domainCount };
}
