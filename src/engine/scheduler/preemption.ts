import TinyQueue from 'tinyqueue';
import type { PodDisruptionBudget } from '../kubernetes/index.js';
import { budgetsCovering, budgetStatus, podsUnder } from '../model/budgets.js';
import { byName, getOrCreate } from '../base/collections.js';
import type { ClusterNode } from '../model/node.js';
import type { PodShape } from '../model/pod-shape.js';
import type { Cycle } from './framework/cycle.js';
import { UNRESOLVABLE } from './framework/plugin.js';
import type { Shortlist } from './shortlist/shortlist.js';
import { lowestPriceOn, outlookOn, type Priced, type Victims } from './victims.js';

/** Past this many changes, it is quicker to start again from the nodes that are worth a look. */
const MOST_CHANGES_FOLLOWED = 128;

/** Why the pod may not preempt, in the scheduler's words; null if it may. */
export function whyNotEligible(cycle: Cycle): string | null {
  const { shape, nominatedNode } = cycle.pod;
  if (shape.spec.preemptionPolicy === 'Never') return 'not eligible due to preemptionPolicy=Never.';
  if (nominatedNode === null || cycle.statusOn(nominatedNode) === UNRESOLVABLE) return null;
  const isWaiting = nominatedNode.pods.some(
    (pod) => pod.preempted && pod.terminating && pod.shape.priority < shape.priority,
  );
  return isWaiting ? 'not eligible due to a terminating pod on the nominated node.' : null;
}

function byCost(a: Priced, b: Priced): number {
  for (let i = 0; i < a.cost.length; i++) if (a.cost[i] !== b.cost[i]) return (a.cost[i] ?? 0) - (b.cost[i] ?? 0);
  return byName(a.node, b.node);
}

/**
 * Searches every node for victims. Each waits at the lowest price that it could have, and its victims are worked out
 * only when no other is cheaper. It looks at a node again only when a change bears on it: after one replica has
 * preempted on n1, the next looks only at n1, and at the nodes of any budget that the victims have used up.
 * Mirrors pkg/scheduler/framework/preemption/preemption.go.
 */
export class PreemptionSearch {
  private readonly prices = new Map<ClusterNode, Priced | Victims | null>();
  /** A price that is out of date stays until it comes to the top. */
  private queue = new TinyQueue<Priced | Victims>([], byCost);
  private readonly allowed = new Map<PodDisruptionBudget, number>();
  private position = -Infinity;
  private instant: symbol | null = null;
  private budgetVersion = 0;
  private presenceVersion = 0;
  private checks: Cycle['checks'] | null = null;

  constructor(
    private readonly cycle: Cycle,
    /** Without one, it works out every node's victims. */
    private readonly shortlist?: Shortlist,
  ) {}

  /** The cheapest victims; of equals, those on the first node by name. No pod may turn Ready within one `instant`. */
  best(instant: symbol): Victims | null {
    const { priority } = this.cycle.pod.shape;
    for (const node of this.staleNodes(instant))
      this.offer(node, this.shortlist ? lowestPriceOn(node, priority) : this.victimsOn(node));
    for (let top = this.queue.peek(); top; top = this.queue.peek()) {
      const isCurrent = this.prices.get(top.node) === top;
      if (isCurrent && 'pods' in top) return top;
      this.queue.pop();
      if (isCurrent) this.offer(top.node, this.victimsOn(top.node));
    }
    return null;
  }

  private offer(node: ClusterNode, price: Priced | Victims | null): void {
    this.prices.set(node, price);
    if (price) this.queue.push(price);
  }

  private victimsOn(node: ClusterNode): Victims | null {
    const outlook = outlookOn(this.cycle, node, (budget) =>
      getOrCreate(this.allowed, budget, () => this.allowedNow(budget)),
    );
    return 'pods' in outlook ? outlook : null;
  }

  private allowedNow(budget: PodDisruptionBudget): number {
    return budgetStatus(this.cycle.cluster, budget).disruptionsAllowed;
  }

  private staleNodes(instant: symbol): Iterable<ClusterNode> {
    const { cluster, checks, pod, namedNodes } = this.cycle;
    const changes =
      cluster.feed.position - this.position > MOST_CHANGES_FOLLOWED ? null : cluster.feed.since(this.position);
    const budgetVersion = cluster.objects.versionOf('PodDisruptionBudget');
    const budgetsMayDiffer =
      budgetVersion !== this.budgetVersion || (instant !== this.instant && this.allowed.size > 0);
    const { presenceVersion } = cluster.nodes;
    const isAnotherCase =
      checks !== this.checks || presenceVersion !== this.presenceVersion || pod.nominatedNode !== null;
    // A pod's own nomination is no obstacle to it, but is one to the next pod.
    this.position = pod.nominatedNode === null ? cluster.feed.position : -Infinity;
    this.instant = instant;
    this.budgetVersion = budgetVersion;
    this.presenceVersion = presenceVersion;
    this.checks = checks;
    if (
      changes === null ||
      budgetsMayDiffer ||
      isAnotherCase ||
      changes.some(({ shape }) => shape && this.reachesOtherNodes(shape))
    ) {
      this.prices.clear();
      this.queue = new TinyQueue<Priced | Victims>([], byCost);
      this.allowed.clear();
      return namedNodes ?? this.shortlist?.nodesWorthClearing() ?? cluster.nodes.all;
    }

    const stale = new Set<ClusterNode>();
    for (const { node, shape } of changes) {
      stale.add(node);
      for (const budget of shape && this.allowed.size > 0 ? budgetsCovering(cluster, shape) : []) {
        if (!this.allowed.has(budget) || this.allowed.get(budget) === this.allowedNow(budget)) continue;
        this.allowed.delete(budget);
        for (const covered of podsUnder(cluster, budget)) if (covered.node) stale.add(covered.node);
      }
    }
    return stale;
  }

  private reachesOtherNodes(shape: PodShape): boolean {
    return this.cycle.checks.some(({ prepared }) => prepared.tallies?.some((tally) => tally.weighs(shape)));
  }
}
