import { groupBy } from '../../base/collections.js';
import type { Solver } from '../../inputs.js';
import { instanceTypeOf, zoneOf } from '../../providers/index.js';
import { cheapestCover, suppliedBy, withMargin, withNothingFree } from '../packing/cover.js';
import type { Need } from '../packing/needs.js';
import type { Plan } from './plan.js';
import type { Draft, Problem } from './problem.js';
import type { Prover } from './proof.js';
import type { Reason } from './scope.js';

/** Room beyond the pods' sum, for what the scheduler leaves in pieces. */
const MARGINS = [0, 0.01, 0.03, 0.06, 0.12, 0.25, 0.5, 1];
const FIRST_MARGIN = MARGINS.indexOf(0.03);
/** The search starts no proof once it has moved each pod this often. A small cluster gets the floor. */
const EFFORT = { perPod: 1.5, floor: 6000 };
/** It goes on for this many times as long while the best plan is further than `CLOSE` from the bound. */
const PERSISTENCE = 3;
const CLOSE = 1.1;
/** Within this of the bound, only the floor is spent: the scheduler's pieces leave little more to gain. */
const VERY_CLOSE = 1.02;
/** Replacing a node is work and risk, so the solver takes a new one to cost this much more than it does. */
const CHURN = 1.01;
const MOST_ORDERS = 120;
const EPSILON = 1e-9;

/** Gives up one node, and perhaps takes a cheaper one for it. Both are positions among the choices. */
interface Move {
  readonly out: number;
  readonly into?: number;
  readonly saving: number;
}

/**
 * Looks for the cheapest draft that the simulation proves. The solver proposes, and the scheduler disposes:
 *
 * 1. The cheapest nodes with 3% to spare are drained. If that works, 1% is tried, and then none; if not, 6%, 12%, ….
 * 2. The first draft that fails is also repaired, by sparing the nodes whose drains get stuck.
 * 3. The best plan then gives up or swaps one node at a time. At the same cost, less downtime is better.
 *
 * `best` is a proved plan at every moment, so the search can be stopped at any.
 */
export class Search {
  best: { readonly draft: Draft; readonly plan: Plan; readonly cost: number } | null = null;
  /** Why the cluster as it is does not count as a plan. */
  unmet: Reason | null = null;
  private readonly failures = new Map<string, Reason>();
  private readonly allowance: number;
  private readonly present: Draft;
  private hasImproved = false;

  constructor(
    private readonly problem: Problem,
    private readonly prover: Prover,
    private readonly solver: Solver,
    private readonly bound: number,
    private readonly onProgress: (share: number) => void,
  ) {
    this.allowance = Math.max(EFFORT.floor, EFFORT.perPod * problem.pods);
    this.present = problem.choices.map((_, i) => Number(i < problem.nodes.length));
  }

  /** `rival` is a draft that the result must not be dearer than, if it works. */
  run(rival: Draft | null): void {
    this.attempt(this.present);
    this.unmet = this.failureOf(this.present) ?? null;
    this.hasImproved = false;
    for (const guide of this.problem.guides) this.descend(guide);
    if (rival) this.attempt(rival);
    this.polish();
    if (rival && this.match(rival)) this.polish();
  }

  /** Karpenter packs in many rounds. One drain may get the same nodes as full, if it takes them in another order. */
  private match(rival: Draft): boolean {
    const end = this.prover.effort + EFFORT.floor;
    for (let variant = 1; variant <= MOST_ORDERS && this.prover.effort < end; variant++) {
      if (this.attempt(rival, variant)) return true;
    }
    return false;
  }

  /** Takes a plan that something else has proved, if it is cheaper and keeps the pools' bounds. */
  consider(draft: Draft, planOf: () => Plan | null): void {
    const cost = this.costOf(draft);
    const plan = cost < (this.best?.cost ?? Infinity) - EPSILON && this.keepsLimits(draft) ? planOf() : null;
    if (plan) this.best = { draft, plan, cost };
  }

  failureOf(draft: Draft): Reason | undefined {
    return this.failures.get(draft.join());
  }

  private mayGoOn(): boolean {
    const cost = this.best?.cost ?? Infinity;
    if (cost <= this.bound * VERY_CLOSE) return this.prover.effort < EFFORT.floor;
    return this.prover.effort < this.allowance * (cost <= this.bound * CLOSE ? 1 : PERSISTENCE);
  }

  private descend(guide: readonly Need[]): void {
    const { choices, nodes } = this.problem;
    const weighted = withNothingFree(choices).map((choice, i) =>
      i < nodes.length ? choice : { ...choice, cost: choice.cost * CHURN },
    );
    const draftAt = (margin: number): Draft | undefined =>
      cheapestCover(this.solver, weighted, withMargin(guide, choices, margin))?.counts;

    let failed: Draft | undefined;
    for (const margin of MARGINS.slice(0, FIRST_MARGIN + 1).reverse()) {
      if (!this.mayGoOn()) return;
      const draft = draftAt(margin);
      if (draft === undefined || this.attempt(draft)) continue;
      if (margin < (MARGINS[FIRST_MARGIN] ?? 0) && this.hasImproved) return;
      failed = draft;
      break;
    }
    if (failed === undefined || !this.mayGoOn()) return;
    this.attempt(this.prover.repair(failed));
    for (const margin of MARGINS.slice(FIRST_MARGIN + 1)) {
      const draft = this.mayGoOn() ? draftAt(margin) : undefined;
      if (draft === undefined || this.attempt(draft)) return;
    }
  }

  private polish(): void {
    // A node that could not go before most likely still cannot, so the others come first.
    const stubborn = new Set<number>();
    for (let start: Search['best'] = null; this.best !== null && this.best !== start;) {
      start = this.best;
      const moves = this.movesFrom(start.draft).sort(
        (a, b) =>
          Number(a.into !== undefined) - Number(b.into !== undefined) ||
          Number(stubborn.has(a.out)) - Number(stubborn.has(b.out)) ||
          b.saving - a.saving ||
          b.out - a.out,
      );
      for (const { out, into } of moves) {
        if (!this.mayGoOn()) return;
        if (this.attempt(start.draft.map((count, i) => count - Number(i === out) + Number(i === into)))) break;
        stubborn.add(out);
      }
    }
  }

  /** The moves that save cost or downtime, and after which every need is still met. */
  private movesFrom(draft: Draft): Move[] {
    const { choices, needs, nodes, downtimes } = this.problem;
    const spare = needs.map((need) => suppliedBy(draft, need) - need.amount);
    const meetsNeeds = ({ out, into = -1 }: Move): boolean =>
      needs.every(({ supply }, n) => !((spare[n] ?? 0) + (supply[into] ?? 0) - (supply[out] ?? 0) < -EPSILON));
    const isGentler = ({ out, into = -1, saving }: Move): boolean =>
      saving > -EPSILON && (downtimes[into] ?? 0) > (downtimes[out] ?? 0);
    const counted = choices.map((choice, position) => ({ ...choice, position, count: draft[position] ?? 0 }));
    const kindOf = ({ position, cost }: (typeof counted)[number]): string => {
      const object = nodes[position]?.object;
      return object ? `${cost} ${instanceTypeOf(object)} ${zoneOf(object)}` : String(position);
    };
    const available = counted.filter(({ count, most }) => count < most);
    const substitutes = [...groupBy(available, kindOf).values()].flatMap((alike) => alike.slice(0, 1));
    return counted
      .filter(({ count, least }) => count > least)
      .flatMap(({ position: out, cost }): Move[] => [
        { out, saving: cost },
        ...substitutes.map((other) => ({ out, into: other.position, saving: cost - other.cost })),
      ])
      .filter((move) => (move.saving > EPSILON || isGentler(move)) && meetsNeeds(move));
  }

  private costOf(draft: Draft): number {
    return this.problem.choices.reduce((sum, { cost }, i) => sum + cost * (draft[i] ?? 0), 0);
  }

  private downtimeOf(draft: Draft): number {
    return this.problem.downtimes.reduce((sum, each, i) => (draft[i] === 0 ? sum + each : sum), 0);
  }

  /** The simulation knows nothing of pools' sizes and limits, and not every draft comes from the solver. */
  private keepsLimits(draft: Draft): boolean {
    return this.problem.needs.every((need) => !need.isLimit || suppliedBy(draft, need) >= need.amount - EPSILON);
  }

  /** Whether the best plan is now at least as good as the draft. */
  private attempt(draft: Draft, variant = 0): boolean {
    const cost = this.costOf(draft);
    if (this.best && this.best.cost <= cost + EPSILON) {
      const isTie = cost <= this.best.cost + EPSILON;
      if (!isTie || this.downtimeOf(this.best.draft) <= this.downtimeOf(draft)) return true;
    }
    if ((variant === 0 && this.failureOf(draft)) || !this.keepsLimits(draft)) return false;
    const result = this.prover.prove(draft, variant);
    this.onProgress(Math.min(1, this.prover.effort / (this.allowance * PERSISTENCE)));
    if ('reason' in result) {
      this.failures.set(draft.join(), result);
      return false;
    }
    this.best = { draft, plan: result, cost };
    this.hasImproved = true;
    return true;
  }
}
