import { groupBy } from '../../base/collections.js';
import type { Solver } from '../../inputs.js';
import { zoneOf } from '../../providers/index.js';
import type { Session } from '../../simulation/session.js';
import { cheapestCover, withMargin, withNothingFree } from '../packing/cover.js';
import { loadsOf } from '../packing/loads.js';
import { needsOf, roomsOf } from '../packing/needs.js';
import { growthLimits, sampleOffers } from '../packing/offers.js';
import type { Candidate } from './candidates.js';
import { type Goal, wantsRoom } from './goals.js';
import { attempt, type Attempt } from './search.js';

/** The pods that wait are not all there is: a blocked drain has more to come, and nodes fill in pieces. */
const MARGINS = [0, 0.05, 0.1, 0.2, 0.4, 0.7, 1];
const EPSILON = 1e-9;

/** Some nodes of one kind, and the run that they were part of. */
export interface Step {
  readonly candidate: Candidate;
  readonly attempt: Attempt;
}

/**
 * The cheapest mix of kinds that holds the waiting pods and is seen to succeed, if that costs less than `toBeat`.
 * For 9 cores it finds one node of 8 and one of 2, where either kind alone would take 16 or 10.
 */
export function cheapestMix(
  session: Session,
  solver: Solver,
  goal: Goal,
  candidates: readonly Candidate[],
  toBeat: number,
): Step[] | null {
  const { cluster } = session;
  const { offers, needs } = session.trial((trial) => {
    goal(trial);
    const waiting = [...cluster.pending].filter((pod) => wantsRoom(trial, pod));
    const priced = sampleOffers(trial, candidates).filter(({ price }) => price !== null);
    const samples = priced.map(({ sample }) => sample);
    const rooms = roomsOf(cluster, samples, (pod) => pod.belongsToNode);
    const loads = needsOf(loadsOf(trial, waiting, samples), samples, rooms);
    return { offers: priced, needs: [...loads, ...growthLimits(priced, 0)] };
  });
  const choices = withNothingFree(
    offers.map(({ price, kind }) => ({ cost: price?.hourly ?? 0, least: 0, most: kind.most })),
  );

  for (const margin of MARGINS) {
    const counts = cheapestCover(solver, choices, withMargin(needs, choices, margin))?.counts ?? [];
    const taken = offers.map((offer, i) => ({ ...offer, count: counts[i] ?? 0 })).filter(({ count }) => count > 0);
    const cost = taken.reduce((sum, { price, count }) => sum + count * (price?.hourly ?? 0), 0);
    if (taken.length === 0 || cost > toBeat - EPSILON) return null;
    const additionsOf = (some: typeof taken): Attempt['additions'] =>
      some.flatMap(({ kind, count, zone }) => kind.additions(count, zone));
    const run = attempt(session, goal, additionsOf(taken));
    if (run.failure !== null) continue;
    return [...groupBy(taken, ({ kind }) => kind)].map(([candidate, own]) => ({
      candidate,
      attempt: {
        ...run,
        additions: additionsOf(own),
        count: own.reduce((sum, { count }) => sum + count, 0),
        byZone: new Map(own.map(({ sample, count }) => [zoneOf(sample.object), count])),
        isAimed: candidate.zones.length > 1,
      },
    }));
  }
  return null;
}
