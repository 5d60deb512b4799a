import type { ClusterNode } from '../../model/node.js';
import type { PodShape } from '../../model/pod-shape.js';
import { byPodId, type Pod } from '../../model/pod.js';
import { NO_DOMAIN, type Topology } from '../../model/topology.js';

/** Finding the shapes costs about as much as taking in this many changes. */
const COST_OF_STARTING = 16;

export interface TallyRule {
  readonly topology: Topology;
  /** At least every shape that has a weight now. */
  readonly shapes: () => Iterable<PodShape>;
  /** What one pod of a shape adds to its domain. */
  readonly weightOf: (shape: PodShape) => number;
  readonly countsTerminating: boolean;
  /** Pods on other nodes are not counted. */
  readonly admits?: (node: ClusterNode) => boolean;
  /** Whether `admits` has been overtaken by a change that the plugin's version does not show. */
  readonly isStale?: () => boolean;
}

/**
 * A weighted count of pods in each domain of a topology, which is kept up to date one change at a time. For zones with
 * 2, 2 and 3 pods the histogram is {2: 2, 3: 1}, so the lowest count is found without a pass over the domains.
 */
export class DomainTally {
  readonly topology: Topology;
  /** What the last `count` cost, in changes that could have been taken in meanwhile. */
  costOfCounting = 0;
  /** Only domains whose count is not zero. */
  private readonly counts = new Map<number, number>();
  private lowest: number | null = null;
  /** How many domains have each count; kept from the first call of `min` on. */
  private histogram: Map<number, number> | null = null;

  constructor(private readonly rule: TallyRule) {
    this.topology = rule.topology;
    this.count();
  }

  get isStale(): boolean {
    return this.rule.isStale?.() ?? false;
  }

  get isEmpty(): boolean {
    return this.counts.size === 0;
  }

  /** The domains whose count is not zero. */
  get domains(): Iterable<number> {
    return this.counts.keys();
  }

  /** Starts again from the pods as they are now. */
  count(): void {
    if (!this.isEmpty) this.counts.clear();
    this.lowest = this.histogram = null;
    this.costOfCounting = COST_OF_STARTING;
    for (const shape of this.rule.shapes()) {
      const weight = this.rule.weightOf(shape);
      if (weight === 0) continue;
      this.costOfCounting += 1 + shape.pods.size;
      for (const pod of shape.pods) if (pod.node && this.includes(pod)) this.add(pod.node, weight);
    }
  }

  at(node: ClusterNode): number {
    return this.counts.size === 0 ? 0 : (this.counts.get(this.topology.domainOf(node)) ?? 0);
  }

  /** The lowest count among `domainCount` domains, empty ones included. */
  min(domainCount: number): number {
    if (this.histogram === null) {
      this.histogram = new Map();
      for (const count of this.counts.values()) bump(this.histogram, count, 1);
    }
    this.lowest ??= Math.min(...this.histogram.keys());
    return this.counts.size < domainCount ? Math.min(0, this.lowest) : this.lowest;
  }

  weighs(shape: PodShape): boolean {
    return this.rule.weightOf(shape) !== 0;
  }

  weighsAnyBelow(priority: number): boolean {
    return [...this.rule.shapes()].some((shape) => shape.priority < priority && this.weighs(shape));
  }

  /** Takes in a change in a node's pods, and says whether it counted. */
  apply(node: ClusterNode, shape: PodShape, held: number, live: number): boolean {
    const pods = this.rule.countsTerminating ? held : live;
    const weight = pods === 0 ? 0 : this.rule.weightOf(shape);
    return weight !== 0 && this.add(node, pods * weight);
  }

  /** The first pod that is counted in the node's domain, for explanations. */
  example(node: ClusterNode, value: string): Pod | undefined {
    for (const other of this.topology.unique ? [node] : this.topology.nodesWith(value)) {
      const counted = other.pods.filter((pod) => this.includes(pod) && this.weighs(pod.shape));
      if (counted.length > 0) return counted.sort(byPodId)[0];
    }
    return undefined;
  }

  private includes(pod: Pod): boolean {
    return this.rule.countsTerminating ? !pod.finished : pod.active;
  }

  private add(node: ClusterNode, amount: number): boolean {
    const domain = this.topology.domainOf(node);
    if (domain === NO_DOMAIN || this.rule.admits?.(node) === false) return false;
    const count = bump(this.counts, domain, amount);
    if (this.histogram) {
      if (count !== amount) bump(this.histogram, count - amount, -1);
      if (count !== 0) bump(this.histogram, count, 1);
      this.lowest = null;
    }
    return true;
  }
}

function bump(counts: Map<number, number>, key: number, amount: number): number {
  const count = (counts.get(key) ?? 0) + amount;
  if (count === 0) counts.delete(key);
  else counts.set(key, count);
  return count;
}
