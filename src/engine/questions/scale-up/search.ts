import { groupBy } from '../../base/collections.js';
import type { AddNodes } from '../../contract/changes.js';
import type { Warning } from '../../contract/common.js';
import type { PodSpec } from '../../kubernetes/index.js';
import type { ClusterNode } from '../../model/node.js';
import { zoneOf } from '../../providers/index.js';
import type { Session } from '../../simulation/session.js';
import { applyChanges } from '../changes.js';
import type { Candidate } from './candidates.js';
import { type Failure, type Goal, wantsRoom } from './goals.js';

type ByZone = ReadonlyMap<string | null, number>;

/** One real run of the goal, with some nodes added first. */
export interface Attempt {
  readonly additions: readonly AddNodes[];
  readonly count: number;
  readonly byZone: ByZone;
  /** Whether the nodes were sent to their zones, and not just spread over all. */
  readonly isAimed: boolean;
  readonly failure: Failure | null;
  /** The zones in which a new node got nothing but its own daemons. */
  readonly idleZones: ReadonlySet<string | null>;
  /** The pods that are left without a node, one of each shape. */
  readonly waiting: readonly PodSpec[];
  readonly warnings: readonly Warning[];
}

export function shortfallOf({ failure }: Attempt): number {
  return failure?.shortfall ?? 0;
}

const zoneOfNode = ({ object }: ClusterNode): string | null => zoneOf(object);

export function attempt(session: Session, goal: Goal, additions: readonly AddNodes[], isAimed = false): Attempt {
  const { cluster } = session;
  return session.trial((trial) => {
    const before = cluster.nodes.indexed.length;
    applyChanges(
      trial,
      additions.map((addNodes) => ({ addNodes })),
    );
    const added = cluster.nodes.indexed.slice(before);
    const failure = goal(trial);
    const pending = [...cluster.pending].filter((pod) => wantsRoom(trial, pod));
    return {
      additions,
      isAimed,
      count: added.length,
      byZone: new Map([...groupBy(added, zoneOfNode)].map(([zone, nodes]) => [zone, nodes.length])),
      failure,
      idleZones: new Set(added.filter(({ pods }) => pods.every((pod) => pod.belongsToNode)).map(zoneOfNode)),
      waiting: [...new Set(pending.map(({ shape }) => shape.spec))],
      warnings: trial.warnings.list(),
    };
  });
}

/**
 * Finds how many nodes of one kind do the most good. It takes it that one more node never makes things worse.
 *
 * It spreads nodes over the zones, and then takes back from each what that does not need. Pods that want three nodes in
 * the zone a and one in b are first served by 3 + 2 + 2 nodes in a, b and c, and in the end by 3 + 1 + 0.
 */
export class CountSearch {
  constructor(
    private readonly session: Session,
    private readonly goal: Goal,
    private readonly candidate: Candidate,
    /** The goal with no node added, which fails. */
    private readonly baseline: Attempt,
  ) {}

  /** The fewest nodes that succeed, or else the last attempt, after which more would not help or are not allowed. */
  best(): Attempt {
    const { most, zones } = this.candidate;
    let last = this.baseline;
    for (let tries = 0; last.count < most && !this.isSaturated(last); tries++) {
      const next = this.spread(Math.min(most, this.estimateAfter(last, tries)));
      if (next.failure === null) return this.trim(next, last.count);
      last = next;
    }
    return (last.count === most && zones.length > 1 ? this.regroup(last) : null) ?? last;
  }

  /** The fewest nodes that do as well as `enough`, given that `tooFew` nodes do not when they are spread. */
  trim(enough: Attempt, tooFew = 0): Attempt {
    const spread = fewest(enough, enough.count, tooFew, (count) => this.spread(count));
    return spread.count > 1 && this.candidate.zones.length > 1 ? this.trimZones(spread) : spread;
  }

  /** Whether nodes stand empty wherever more could go, which proves that more would stand empty too. */
  isSaturated({ idleZones }: Attempt): boolean {
    return idleZones.size > 0 && this.candidate.zones.every((zone) => idleZones.has(zone));
  }

  private trimZones(enough: Attempt): Attempt {
    return this.candidate.zones.reduce((best, zone) => {
      return fewest(best, best.byZone.get(zone) ?? 0, -1, (count) => this.aimed(best.byZone, zone, count));
    }, enough);
  }

  /** Where no more nodes are allowed: moves those that do no good to a zone where they do. Null if that fails. */
  private regroup(full: Attempt): Attempt | null {
    const { most, zones } = this.candidate;
    let best = this.trimZones(full);
    for (const zone of zones) {
      if (best.count === most) break;
      const next = this.aimed(best.byZone, zone, (best.byZone.get(zone) ?? 0) + most - best.count);
      if (shortfallOf(next) < shortfallOf(best)) best = this.trimZones(next);
      if (best.failure === null) return best;
    }
    return null;
  }

  /** Extrapolates from what the nodes so far have achieved. Where that keeps falling short, the steps grow. */
  private estimateAfter(last: Attempt, tries: number): number {
    const helped = shortfallOf(this.baseline) - shortfallOf(last);
    if (helped <= 0) return Math.max(2 * last.count, last.count === 0 ? 1 : this.candidate.zones.length);
    const estimate = Math.ceil((last.count * shortfallOf(this.baseline)) / helped);
    return Math.max(estimate, last.count + 2 ** (tries - 1));
  }

  private spread(count: number): Attempt {
    return attempt(this.session, this.goal, this.candidate.additions(count));
  }

  /** With another count in one zone. */
  private aimed(byZone: ByZone, changed: string, count: number): Attempt {
    const additions = this.candidate.zones.flatMap((zone) => {
      const wanted = zone === changed ? count : (byZone.get(zone) ?? 0);
      return wanted === 0 ? [] : this.candidate.additions(wanted, zone);
    });
    return attempt(this.session, this.goal, additions, true);
  }
}

/** Bisects for the least count that does as well as `enough`. That is usually its own, so one step down comes first. */
function fewest(enough: Attempt, itsCount: number, tooFew: number, run: (count: number) => Attempt): Attempt {
  for (let count = itsCount - 1; count > tooFew; count = Math.floor((tooFew + itsCount) / 2)) {
    const next = run(count);
    if (shortfallOf(next) <= shortfallOf(enough)) [enough, itsCount] = [next, count];
    else tooFew = count;
  }
  return enough;
}
