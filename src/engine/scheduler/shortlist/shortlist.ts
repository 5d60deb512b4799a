import type { ClusterNode } from '../../model/node.js';
import type { Cycle } from '../framework/cycle.js';
import type { DomainTally } from '../framework/domain-tally.js';
import { type Candidates, type NodeCheck, PASS } from '../framework/plugin.js';
import { rankingFor } from './ranking-rule.js';
import type { NodeGroup, Ranking, Tag } from './ranking.js';
import { refusedGroups } from './refusals.js';

/**
 * The fast way to find candidates. Nodes that agree in every domain, count and raw score get the same verdict from the
 * rules that look beyond one node, and the same relative scores. So only the one with the best absolute scores can win,
 * and it stands for them all. Thousands of nodes become a handful, and the choice is exactly that of a full scan.
 *
 * For 1,000 nodes in three zones, of which 40 hold one replica, six nodes are scored: the best with and the best without
 * a replica in each zone.
 */
export class Shortlist {
  private ranking: Ranking | null = null;
  private rankedChecks: Cycle['checks'] | null = null;
  private countingChecks: readonly NodeCheck[] = [];
  private nodeTallies: readonly DomainTally[] = [];
  /** Stands for this shortlist in a ranking, which lives longer and should not keep it alive. */
  private token = {};
  private freshCounts = 0;

  constructor(private readonly cycle: Cycle) {}

  candidates(): Candidates {
    const ranking = this.taggedRanking();
    if (ranking === null) return this.cycle.feasibleNodes();

    const nodes: ClusterNode[] = [];
    const sizes: number[] = [];
    const absoluteTotals: number[] = [];
    ranking.forEachGroup((best, rating, size) => {
      if (!this.passes(best)) return;
      nodes.push(best);
      sizes.push(size);
      absoluteTotals.push(rating);
    });
    return { nodes, sizes, absoluteTotals };
  }

  /** Every present node, feasible or not, by its verdict; null where each must be asked. */
  groups(): NodeGroup[] | null {
    const { checks } = this.cycle;
    const firstCounting = checks.findIndex(({ prepared }) => prepared.tallies);
    if (firstCounting >= 0 && checks.slice(firstCounting).some(({ prepared }) => !prepared.tallies)) return null;
    const ranking = this.taggedRanking();
    if (ranking === null) return null;
    const groups = [...(ranking.refused ??= refusedGroups(this.cycle, ranking))];
    ranking.forEachGroup((node, _rating, size) => groups.push({ node, size }));
    return groups;
  }

  /** The only nodes whose verdicts can change without their pods of lower priority; null where any can. */
  crowdedNodes(): ReadonlySet<ClusterNode> | null {
    const { checks, pod } = this.cycle;
    // A pod that leaves can take along a disk that this one shares, which then counts against the node's limit.
    if (pod.claims.length + pod.shape.inlineDisks.length > 0) return null;
    const countsVictims = (tally: DomainTally): boolean => tally.weighsAnyBelow(pod.shape.priority);
    if (checks.some(({ prepared }) => prepared.tallies?.some(countsVictims))) return null;
    return this.taggedRanking()?.crowded ?? null;
  }

  /** The only nodes on which victims can help; null where they can on any. */
  nodesWorthClearing(): ClusterNode[] | null {
    const crowded = this.crowdedNodes();
    return crowded && [...crowded].filter((node) => this.passesCounts(node));
  }

  private taggedRanking(): Ranking | null {
    const ranking = this.cycle.namedNodes ? null : this.currentRanking();
    if (ranking === null) return null;
    ranking.catchUp();
    this.tagNodes(ranking);
    return ranking;
  }

  /** A ranked node has passed the other checks, unless it must also make room for nominated pods. */
  private passes(node: ClusterNode): boolean {
    return node.nominated.length > 0 ? this.cycle.passes(node) : this.passesCounts(node);
  }

  private passesCounts(node: ClusterNode): boolean {
    for (const check of this.countingChecks) if (check.status(node) !== PASS) return false;
    return true;
  }

  private currentRanking(): Ranking | null {
    if (this.rankedChecks !== this.cycle.checks) {
      const ranking = rankingFor(this.cycle);
      if (ranking !== this.ranking) this.token = {};
      this.ranking = ranking;
      this.countingChecks = this.cycle.checks.map(({ prepared }) => prepared).filter(({ tallies }) => tallies);
      this.nodeTallies = this.cycle.tallies.filter(({ topology }) => topology.unique);
      this.rankedChecks = this.cycle.checks;
    }
    return this.ranking;
  }

  private tagNodes(ranking: Ranking): void {
    const { recounted, cluster, freshCounts } = this.cycle;
    if (ranking.taggedBy !== this.token || freshCounts !== this.freshCounts) {
      this.freshCounts = freshCounts;
      ranking.taggedBy = this.token;
      ranking.clearTags();
      for (const tally of this.nodeTallies) {
        for (const index of tally.domains) {
          const node = cluster.nodes.indexed[index];
          if (node) recounted.add(node);
        }
      }
    }
    if (recounted.size === 0) return;
    for (const node of recounted) ranking.setTag(node, this.tagOf(node));
    recounted.clear();
  }

  private tagOf(node: ClusterNode): Tag {
    const [only, second] = this.nodeTallies;
    if (second === undefined) return only?.at(node) ?? 0;
    const counts = this.nodeTallies.map((tally) => tally.at(node));
    return counts.every((count) => count === 0) ? 0 : counts.join();
  }
}
