import type { PodDisruptionBudget } from '../kubernetes/index.js';
import { budgetsCovering, budgetStatus, podsUnder } from '../model/budgets.js';
import { getOrCreate } from '../model/collections.js';
import type { ClusterNode } from '../model/node.js';
import type { PodShape } from '../model/pod-shape.js';
import type { Cycle } from './cycle.js';
import { UNRESOLVABLE } from './plugin.js';
import { type NodeOutlook, outlookOn, type Victims } from './victims.js';

/** Why the pod may not preempt, in the scheduler's words; null if it may. */
export function whyNotEligible(cycle: Cycle): string | null {
  const { shape, nominatedNode } = cycle.pod;
  if (shape.spec.preemptionPolicy === 'Never') return 'not eligible due to preemptionPolicy=Never.';
  if (nominatedNode === null || cycle.inspect(nominatedNode, ({ status }) => status) === UNRESOLVABLE) return null;
  const isWaiting = nominatedNode.pods.some(
    (pod) => pod.preempted && pod.terminating && pod.shape.priority < shape.priority,
  );
  return isWaiting ? 'not eligible due to a terminating pod on the nominated node.' : null;
}

function isCheaper(a: Victims, b: Victims): boolean {
  for (const [i, cost] of a.cost.entries()) if (cost !== b.cost[i]) return cost < (b.cost[i] ?? 0);
  return false;
}

/**
 * Searches every node for victims, and remembers each node's outlook until a change bears on it.
 * It does not hear of pods turning Ready, which moves budgets, so it serves for one instant only.
 */
export class PreemptionSearch {
  private outlooks: (NodeOutlook | undefined)[] = [];
  private readonly allowed = new Map<PodDisruptionBudget, number>();
  private position: number;
  private checks: Cycle['checks'];

  constructor(private readonly cycle: Cycle) {
    this.position = cycle.cluster.feed.position;
    this.checks = cycle.checks;
  }

  /** The cheapest victims; of equals, those on the first node by name. */
  best(): Victims | null {
    this.forgetWhatChanged();
    let best: Victims | null = null;
    for (const node of this.cycle.namedNodes ?? this.cycle.cluster.nodes.all) {
      const outlook = this.outlookOn(node);
      if ('pods' in outlook && (best === null || isCheaper(outlook, best))) best = outlook;
    }
    return best;
  }

  outlookOn(node: ClusterNode): NodeOutlook {
    const { cycle } = this;
    return (this.outlooks[node.index] ??= outlookOn(cycle, node, (budget) =>
      getOrCreate(this.allowed, budget, () => budgetStatus(cycle.cluster, budget).disruptionsAllowed),
    ));
  }

  private forgetWhatChanged(): void {
    const { cluster, checks, pod } = this.cycle;
    const changes = cluster.feed.since(this.position);
    this.position = cluster.feed.position;
    // A pod's own nomination is no obstacle to it, but is one to the next pod.
    const isAnotherCase = checks !== this.checks || pod.nominatedNode !== null;
    this.checks = checks;
    if (changes === null || isAnotherCase || changes.some(({ shape }) => shape && this.reachesOtherNodes(shape))) {
      this.outlooks = new Array<NodeOutlook | undefined>(cluster.nodes.indexed.length).fill(undefined);
      this.allowed.clear();
      if (pod.nominatedNode !== null) this.position = -Infinity;
      return;
    }
    for (const { node, shape } of changes) {
      this.outlooks[node.index] = undefined;
      for (const budget of shape ? budgetsCovering(cluster, shape) : []) {
        if (!this.allowed.delete(budget)) continue;
        for (const covered of podsUnder(cluster, budget))
          if (covered.node) this.outlooks[covered.node.index] = undefined;
      }
    }
  }

  private reachesOtherNodes(shape: PodShape): boolean {
    return this.checks.some(({ prepared }) => prepared.tallies?.some((tally) => tally.weighs(shape)));
  }
}
