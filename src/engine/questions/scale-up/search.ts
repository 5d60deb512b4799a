import type { AddNodes } from '../../contract/changes.js';
import type { Warning } from '../../contract/common.js';
import { zoneOf } from '../../providers/index.js';
import type { Session } from '../../simulation/session.js';
import { applyChanges } from '../changes.js';
import type { Candidate } from './candidates.js';
import type { Failure, Goal } from './goals.js';

/** One real run of the goal, with some nodes added first. */
export interface Attempt {
  readonly count: number;
  readonly zone?: string;
  readonly failure: Failure | null;
  /** The zones in which a new node got nothing but its DaemonSet pods. */
  readonly idleZones: ReadonlySet<string | null>;
  readonly warnings: readonly Warning[];
}

export function shortfallOf({ failure }: Attempt): number {
  return failure?.shortfall ?? 0;
}

export function attempt(session: Session, goal: Goal, additions: readonly AddNodes[], zone?: string): Attempt {
  return session.trial((trial) => {
    const { nodes } = trial.cluster;
    const before = nodes.indexed.length;
    applyChanges(
      trial,
      additions.map((addNodes) => ({ addNodes })),
    );
    const added = nodes.indexed.slice(before);
    const failure = goal(trial);
    const idle = added.filter(({ pods }) => pods.every(({ controller }) => controller.type.perNode));
    const idleZones = new Set(idle.map(({ object }) => zoneOf(object)));
    return { count: added.length, zone, failure, idleZones, warnings: trial.warnings.list() };
  });
}

/** Finds how many nodes of one kind do the most good. It takes it that one more node never makes things worse. */
export class CountSearch {
  constructor(
    private readonly session: Session,
    private readonly goal: Goal,
    private readonly candidate: Candidate,
    /** The goal with no node added, which fails. */
    private readonly baseline: Attempt,
  ) {}

  /** The fewest nodes that succeed, or else the last attempt, after which more nodes would not help or are not allowed. */
  best(): Attempt {
    const { zones, most } = this.candidate;
    let best = this.fewestIn(undefined, most);
    // Spreading wastes nodes where the pods can use only one zone.
    const isWasteful = best.failure === null ? best.idleZones.size > 0 : best.count === most;
    for (const zone of zones.length > 1 && isWasteful ? zones : []) {
      const pinned = this.fewestIn(zone, best.failure === null ? best.count - 1 : most);
      if (pinned.failure === null) best = pinned;
    }
    return best;
  }

  /** The fewest nodes that do as well as `enough`, given that `tooFew` nodes do not. */
  trim(enough: Attempt, tooFew = 0): Attempt {
    // The estimate is usually right or nearly so, and then one step down settles it.
    for (let count = enough.count - 1; count > tooFew; count = Math.floor((tooFew + enough.count) / 2)) {
      const next = this.run(count, enough.zone);
      if (shortfallOf(next) <= shortfallOf(enough)) enough = next;
      else tooFew = count;
    }
    return enough;
  }

  /** Whether nodes stand empty wherever more could go, which proves that more would stand empty too. */
  isSaturated({ idleZones, zone }: Attempt): boolean {
    const zones = zone === undefined ? this.candidate.zones : [zone];
    return idleZones.size > 0 && zones.every((each) => idleZones.has(each));
  }

  private fewestIn(zone: string | undefined, most: number): Attempt {
    let last = this.baseline;
    for (let tries = 0; last.count < most && !this.isSaturated(last); tries++) {
      const next = this.run(Math.min(most, this.estimateAfter(last, tries)), zone);
      if (next.failure === null) return this.trim(next, last.count);
      last = next;
    }
    return last;
  }

  /** Extrapolates from what the nodes so far have achieved. Where that keeps falling short, the steps grow. */
  private estimateAfter(last: Attempt, tries: number): number {
    const helped = shortfallOf(this.baseline) - shortfallOf(last);
    if (helped <= 0) return Math.max(2 * last.count, last.count === 0 ? 1 : this.candidate.zones.length);
    const estimate = Math.ceil((last.count * shortfallOf(this.baseline)) / helped);
    return Math.max(estimate, last.count + 2 ** (tries - 1));
  }

  private run(count: number, zone: string | undefined): Attempt {
    return attempt(this.session, this.goal, this.candidate.additions(count, zone), zone);
  }
}
