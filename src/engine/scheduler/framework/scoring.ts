import type { ClusterNode } from '../../model/node.js';
import type { AbsoluteScore, Candidates, RelativeScore } from './plugin.js';

export interface Weighted<Prepared> {
  readonly plugin: string;
  readonly weight: number;
  readonly prepared: Prepared;
}

export interface ScoreColumn {
  readonly plugin: string;
  /** Weighted, in the order of the candidates. */
  readonly scores: readonly number[];
}

/** A profile's scores, prepared for one pod. */
export class Scoring {
  constructor(
    readonly scores: readonly Weighted<AbsoluteScore | RelativeScore>[],
    /** Why the scheduler cannot score this pod at all. */
    readonly error: string | null,
  ) {}

  columns(candidates: Candidates): ScoreColumn[] {
    return this.scores.map(({ plugin, weight, prepared }) => ({
      plugin,
      scores: scoresOf(prepared, candidates).map((score) => weight * score),
    }));
  }

  /** The candidate with the highest total; of equals, the first by name. */
  best(candidates: Candidates): ClusterNode | null {
    const { nodes } = candidates;
    if (nodes.length <= 1) return nodes[0] ?? null;
    const totals = this.totals(candidates);
    let best: ClusterNode | null = null;
    let bestTotal = -1;
    nodes.forEach((node, i) => {
      const total = totals[i] ?? 0;
      if (total < bestTotal || (total === bestTotal && best !== null && best.name < node.name)) return;
      best = node;
      bestTotal = total;
    });
    return best;
  }

  private totals(candidates: Candidates): number[] {
    const { nodes, absoluteTotals } = candidates;
    const totals = absoluteTotals?.slice() ?? nodes.map(() => 0);
    for (const { weight, prepared } of this.scores) {
      if (absoluteTotals && 'score' in prepared) continue;
      const scores = scoresOf(prepared, candidates);
      for (let i = 0; i < totals.length; i++) totals[i] = (totals[i] ?? 0) + weight * (scores[i] ?? 0);
    }
    return totals;
  }
}

function scoresOf(prepared: AbsoluteScore | RelativeScore, candidates: Candidates): readonly number[] {
  return 'score' in prepared ? candidates.nodes.map((node) => prepared.score(node)) : prepared.scoreAll(candidates);
}
