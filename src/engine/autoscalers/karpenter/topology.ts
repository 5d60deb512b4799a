import { getOrCreate, groupBy } from '../../base/collections.js';
import type { LabelSelector, PodAffinityTerm, TopologySpreadConstraint } from '../../kubernetes/index.js';
import { HOSTNAME, labelOf } from '../../kubernetes/labels.js';
import { matchesSelector, withLabelKeys } from '../../kubernetes/selectors.js';
import type { Cluster } from '../../model/cluster.js';
import { derived } from '../../model/derived.js';
import type { ClusterNode } from '../../model/node.js';
import type { PodShape } from '../../model/pod-shape.js';
import type { Pod } from '../../model/pod.js';
import { termMatches } from '../../scheduler/matching/affinity-terms.js';
import { barringTaint, type Need } from './needs.js';
import { Requirement } from './requirement.js';
import { areMetBy, describe, narrowed, type Refusal, type Requirements } from './requirements.js';
import { type GroupRules, type Site, TopologyGroup } from './topology-group.js';

/** What a topology is made of, beside the cluster. */
export interface Surroundings {
  /** The pods that are being placed, and so do not count where they are. */
  readonly moving: ReadonlySet<Pod>;
  /** Whether the node stays, or is on its way. */
  stays(node: ClusterNode): boolean;
  /** The values of a label that each pool could launch. */
  launchable(key: string): readonly { readonly taints: Site['taints']; readonly domains: ReadonlySet<string> }[];
}

const nodesByDomain = derived(
  () => new Map<string, Map<string | undefined, ClusterNode[]>>(),
  ({ nodes }: Cluster) => nodes.layoutVersion,
);

function domainOf({ labels, name }: ClusterNode, key: string): string | undefined {
  return labelOf(labels, key) ?? (key === HOSTNAME ? name : undefined);
}

class NodeSite implements Site {
  constructor(private readonly node: ClusterNode) {}

  get taints(): Site['taints'] {
    return this.node.taints;
  }

  domainsOf(key: string): readonly string[] {
    const domain = domainOf(this.node, key);
    return domain === undefined ? [] : [domain];
  }

  meets(requirements: Requirements): boolean {
    return requirements.size === 0 || areMetBy(requirements, this.node.labels);
  }
}

export function siteOf(node: ClusterNode): Site {
  return new NodeSite(node);
}

/**
 * Spreads and affinities across present and planned nodes. Mirrors
 * pkg/controllers/provisioning/scheduling/topology.go.
 */
export class Topology {
  private readonly groups = new Map<string, TopologyGroup>();
  /** The other way round: where the pods are whose anti-affinity keeps others away. */
  private readonly inverse = new Map<string, { group: TopologyGroup; owners: Set<PodShape> }>();
  private readonly binding = new Map<Need, readonly TopologyGroup[]>();
  /** The groups in which a pod of the shape counts. */
  private readonly counting = new Map<PodShape, TopologyGroup[]>();

  /** Every group must exist before a pod that it counts is placed, so all `needs` are given at the start. */
  constructor(
    private readonly cluster: Cluster,
    private readonly surroundings: Surroundings,
    needs: Iterable<Need>,
  ) {
    const repelling = new Map<PodShape, TopologyGroup[]>();
    for (const need of needs) {
      const others = getOrCreate(repelling, need.shape, () => this.groupsRepelling(need.shape));
      this.binding.set(need, [...this.groupsOf(need), ...others]);
    }
  }

  /** Which present nodes the pod may go to. Good until the next `record`. */
  gateFor(need: Need): (node: ClusterNode) => boolean {
    const gates = (this.binding.get(need) ?? []).map((group) => {
      const { key } = group.rules;
      const [wanted, verdicts] = [need.strict.get(key), new Map<string, boolean>()];
      return (node: ClusterNode): boolean => {
        const domain = domainOf(node, key);
        if (domain === undefined) return false;
        return getOrCreate(verdicts, domain, () => group.next(need.shape, wanted, [domain]).length > 0);
      };
    });
    return (node) => gates.every((gate) => gate(node));
  }

  /** A quick no for a planned node, where a rule about hosts gives one. */
  barsHost(need: Need, hostname: string): boolean {
    return (this.binding.get(need) ?? []).some(
      (group) => group.rules.key === HOSTNAME && group.next(need.shape, undefined, [hostname]).length === 0,
    );
  }

  /** A claim's requirements, narrowed to the domains that the pod may go to. */
  narrow(need: Need, claim: Requirements, isWellKnown: (key: string) => boolean): Requirements | Refusal {
    let result = claim;
    for (const group of this.binding.get(need) ?? []) {
      const { key, type } = group.rules;
      const [wanted, open] = [need.strict.get(key), claim.get(key)];
      const offered =
        open?.isComplement === false
          ? [...open.values]
          : [...group.domains.keys()].filter((it) => open?.has(it) ?? true);
      const domains = group.next(need.shape, wanted, offered);
      result = narrowed(result, [Requirement.oneOf(key, domains)]);
      if (result.get(key)?.isEmpty === true) {
        const counts = key === HOSTNAME ? [] : [...group.domains];
        return () => {
          const map = counts.slice(0, 25).map(([domain, count]) => `${domain}: ${count}`);
          const [ofPod, ofNode] = [wanted, open].map((it) => it?.toString() ?? `${key} Exists`);
          return `unsatisfiable topology constraint for ${type}, key=${key} (counts = ${map.sort().join(', ')}, podDomains = ${ofPod ?? ''}, nodeDomains = ${ofNode ?? ''})`;
        };
      }
      if (open === undefined && !isWellKnown(key)) return () => `label "${key}" does not have known values`;
    }
    return result;
  }

  record(shape: PodShape, site: Site): void {
    for (const group of this.counting.get(shape) ?? []) group.record(site);
  }

  private groupsOf(need: Need): TopologyGroup[] {
    const ofTerms = (type: GroupRules['type'], terms: readonly PodAffinityTerm[]): TopologyGroup[] =>
      terms.map((term) =>
        getOrCreate(this.groups, `${type} ${keyOfTerm(need.shape, term)}`, () => {
          const isLocal = term.namespaceSelector === undefined && !term.namespaces?.length;
          const namespaces = isLocal ? [need.shape.namespace] : [...this.cluster.shapes.namespaces];
          return this.counted(this.groupFor(this.rulesOfTerm(type, need.shape, term)), namespaces, term.labelSelector);
        }),
      );
    return [
      ...need.spreads.map((spread) => this.groupOfSpread(need, spread)),
      ...ofTerms('pod affinity', need.affinity),
      ...ofTerms('pod anti-affinity', need.antiAffinity),
    ];
  }

  private groupOfSpread({ shape, terms, tolerations }: Need, spread: TopologySpreadConstraint): TopologyGroup {
    const { topologyKey: key, maxSkew, minDomains, nodeAffinityPolicy, nodeTaintsPolicy } = spread;
    const selector = withLabelKeys(spread.labelSelector, spread.matchLabelKeys, 'In', shape.labels);
    const identity = JSON.stringify([shape.namespace, spread, selector, terms.map(describe), tolerations]);
    return getOrCreate(this.groups, identity, () => {
      const isTolerated = (taints: Site['taints']): boolean =>
        nodeTaintsPolicy !== 'Honor' || barringTaint(tolerations, taints) === undefined;
      const rules: GroupRules = {
        type: 'topology spread',
        key,
        maxSkew,
        minDomains,
        selects: ({ namespace, labels }) => namespace === shape.namespace && matchesSelector(selector, labels),
        counts: (site) =>
          isTolerated(site.taints) && (nodeAffinityPolicy === 'Ignore' || terms.some((it) => site.meets(it))),
      };
      return this.counted(this.groupFor(rules, isTolerated), [shape.namespace], selector);
    });
  }

  private groupsRepelling(shape: PodShape): TopologyGroup[] {
    const groups = new Set<TopologyGroup>();
    for (const owner of this.cluster.shapes.mayTarget(shape.labels)) {
      for (const term of owner.pods.size === 0 ? [] : owner.antiAffinity) {
        if (!termMatches(this.cluster, term, owner, shape)) continue;
        const { group, owners } = getOrCreate(this.inverse, keyOfTerm(owner, term), () => ({
          group: this.groupFor(this.rulesOfTerm('pod anti-affinity', owner, term)),
          owners: new Set<PodShape>(),
        }));
        if (!owners.has(owner)) this.count(group, owner, (pod) => !pod.finished);
        owners.add(owner);
        groups.add(group);
      }
    }
    return [...groups];
  }

  private rulesOfTerm(type: GroupRules['type'], owner: PodShape, term: PodAffinityTerm): GroupRules {
    return { type, key: term.topologyKey, selects: (shape) => termMatches(this.cluster, term, owner, shape) };
  }

  /** Its domains are those of the nodes that stay, and all that a pool could launch, although no node is there yet. */
  private groupFor(rules: GroupRules, isTolerated: (taints: Site['taints']) => boolean = () => true): TopologyGroup {
    const { key, counts = (): boolean => true } = rules;
    if (key === HOSTNAME) return new TopologyGroup(rules, []);
    const { cluster, surroundings } = this;
    const byDomain = getOrCreate(nodesByDomain(cluster), key, () =>
      groupBy(cluster.nodes.indexed, (it) => domainOf(it, key)),
    );
    const present = [...byDomain].flatMap(([domain, nodes]) =>
      domain !== undefined && nodes.some((node) => surroundings.stays(node) && counts(siteOf(node))) ? domain : [],
    );
    const launchable = surroundings
      .launchable(key)
      .flatMap((pool) => (isTolerated(pool.taints) ? [...pool.domains] : []));
    return new TopologyGroup(rules, [...launchable, ...present]);
  }

  private counted(
    group: TopologyGroup,
    namespaces: readonly string[],
    selector: LabelSelector | undefined,
  ): TopologyGroup {
    for (const namespace of namespaces) {
      for (const shape of this.cluster.shapes.matching(namespace, selector))
        if (group.rules.selects(shape)) this.count(group, shape, (pod) => pod.active);
    }
    return group;
  }

  private count(group: TopologyGroup, shape: PodShape, isCounted: (pod: Pod) => boolean): void {
    getOrCreate(this.counting, shape, (): TopologyGroup[] => []).push(group);
    const { moving } = this.surroundings;
    for (const pod of shape.pods) if (pod.node && isCounted(pod) && !moving.has(pod)) group.record(siteOf(pod.node));
  }
}

function keyOfTerm({ namespace }: PodShape, term: PodAffinityTerm): string {
  return `${namespace} ${JSON.stringify(term)}`;
}
