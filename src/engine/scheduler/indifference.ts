import { getOrCreate } from '../base/collections.js';
import type { Cluster } from '../model/cluster.js';
import type { ClusterNode } from '../model/node.js';
import { hasOwnInputs, shareAnObject } from '../model/pod-inputs.js';
import type { Pod } from '../model/pod.js';
import { type Cycle, needsReservation } from './framework/cycle.js';
import { NodeTrial } from './framework/node-trial.js';
import { UNRESOLVABLE } from './framework/plugin.js';
import type { ForeignNodes } from './foreign-nodes.js';

/** Thrown when it cannot be shown that the choice of nodes plays no part. The caller starts again, with real choices. */
export class ChoiceMatters extends Error {}

/**
 * For questions whose answer names no node. It takes any feasible node, unscored, for as long as it can prove that each
 * pod would be placed at the same moment whatever the earlier ones had chosen:
 *
 * - no earlier pod counts in this pod's rules, so each of them can have spoiled only the node that it took;
 * - more nodes are feasible than there are earlier pods, so one of them is unspoiled;
 * - none of the `treacherous` or `foreign` nodes, where a bound pod might not run, is feasible.
 *
 * So the third pod of a drain needs three feasible nodes: wherever the first two went, one of the three is as it was.
 */
export class Indifference {
  private readonly placed: Pod[] = [];
  private readonly byNode = new Map<ClusterNode, Pod[]>();

  constructor(
    private readonly cluster: Cluster,
    private readonly treacherous: readonly ClusterNode[],
    private readonly foreign: ForeignNodes,
    /** Where to start looking, so that successive runs do not all wade through the same full nodes. */
    private next: number,
  ) {}

  anyNode(cycle: Cycle): ClusterNode {
    const { pod } = cycle;
    const reserves = needsReservation(pod, this.cluster, cycle.profile);
    const cannotScore = pod.shape.spec.affinity?.nodeAffinity !== undefined && cycle.scoring.error !== null;
    if (reserves || cannotScore || this.dependsOnPlaced(cycle)) throw new ChoiceMatters();
    if (this.treacherous.some((node) => cycle.passes(node)) || this.foreign.anyTakes(cycle)) throw new ChoiceMatters();

    const { all } = this.cluster.nodes;
    let feasible = 0;
    for (let i = 0; i < all.length; i++) {
      const node = all[(this.next + i) % all.length];
      if (node === undefined || !cycle.passes(node) || ++feasible <= this.placed.length) continue;
      this.next += i + 1;
      this.placed.push(pod);
      getOrCreate(this.byNode, node, (): Pod[] => []).push(pod);
      return node;
    }
    throw new ChoiceMatters();
  }

  placedOn(node: ClusterNode): readonly Pod[] {
    return this.byNode.get(node) ?? [];
  }

  /** For a pod that finds no node and no victims: shows that it would not have after other choices either. */
  confirmFailure(cycle: Cycle): void {
    for (const [node, placed] of this.byNode) if (this.couldTake(cycle, node, placed)) throw new ChoiceMatters();
    if (this.dependsOnPlaced(cycle)) throw new ChoiceMatters();
  }

  private dependsOnPlaced({ checks, pod }: Cycle): boolean {
    if (pod.nominatedNode !== null) return true;
    for (const { prepared } of checks) {
      for (const tally of prepared.tallies ?? []) if (this.placed.some(({ shape }) => tally.weighs(shape))) return true;
    }
    return hasOwnInputs(pod) && this.placed.some((other) => shareAnObject(pod, other));
  }

  /** Whether the node would pass without the pods that were placed arbitrarily, and those that it could preempt. */
  private couldTake(cycle: Cycle, node: ClusterNode, placed: readonly Pod[]): boolean {
    // Only a check that counts pods can take such a verdict back when some are gone.
    for (const { prepared } of cycle.checks)
      if (!prepared.tallies && prepared.status(node) === UNRESOLVABLE) return false;
    const { priority } = cycle.pod.shape;
    const absent = node.pods.filter((pod) => placed.includes(pod) || pod.shape.priority < priority);
    return NodeTrial.run(cycle, node, (trial) => {
      for (const pod of absent) trial.remove(pod);
      return cycle.passes(node);
    });
  }
}
