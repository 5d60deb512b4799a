import { groupBy } from '../../../base/collections.js';
import type { Pod } from '../../../model/pod.js';
import { capacityTypeOf } from '../../../providers/index.js';
import type { DisruptionReason } from '../budgets.js';
import { CAPACITY_TYPE } from '../labels.js';
import { CAPACITY_ORDER, choiceFor, type Request } from '../launch.js';
import type { Machine, Market } from '../offer.js';
import type { Options } from '../options.js';
import { isDeleting } from '../nodes.js';
import type { Plan } from '../plan.js';
import { withFlag } from '../remedies.js';
import { Requirement } from '../requirement.js';
import { narrowed, type Refusal } from '../requirements.js';
import { shortfalls } from '../template.js';
import { type Hindrance, unconsolidatable } from './blockers.js';
import { type Candidate, totalCost } from './candidate.js';

// Mirrors pkg/controllers/disruption/consolidation.go and balanced.go.

const FEWEST_FOR_SPOT = 15;
const BALANCED_THRESHOLD = 0.5;
const MOST_ERRORS = 5;
export const NOT_CHEAPER = "Can't replace with a cheaper node";

export interface Command {
  readonly reason: DisruptionReason;
  readonly candidates: readonly Candidate[];
  readonly replacements: readonly Request[];
}

/** Why the pods that have a node now would not all get one; null if they would. */
export function whyNotAllSchedule(plan: Plan, isInitialized: (node: Candidate['node']) => boolean): string | null {
  // A pod of a node that is going already has its place on that node's replacement.
  const early = [...plan.placed].flatMap(([pod, node]): [Pod, Refusal][] =>
    isInitialized(node) || (pod.node && isDeleting(pod.node))
      ? []
      : [[pod, (): string => `would schedule against uninitialized node/${node.name}`]],
  );
  const errors = [...plan.refused, ...early].filter(([pod]) => pod.bound);
  if (errors.length === 0) return null;
  const shown = errors.slice(0, MOST_ERRORS).map(([{ id }, refusal]) => `${id} => ${refusal()} `);
  const rest = errors.length > MOST_ERRORS ? ` and ${errors.length - MOST_ERRORS} other(s)` : '';
  return `Not all pods would schedule, ${shown.join('')}${rest}`;
}

/** The dearest offering of the capacity type that would be launched. */
function worstCost({ offerings }: Machine, markets: ReadonlySet<Market>): number {
  for (const capacityType of CAPACITY_ORDER) {
    let worst = -1;
    for (const { market, cost } of offerings) {
      if (market.capacityType === capacityType && markets.has(market)) worst = Math.max(worst, cost);
    }
    if (worst >= 0) return worst;
  }
  return Infinity;
}

function cheaperThan({ template, options, requirements }: Request, cost: number): Request | Hindrance {
  const markets = template.offer.marketsFor(requirements);
  const cheaper = options.filter(({ machine }) => machine.lowestCost < cost && worstCost(machine, markets) < cost);
  const short = [...shortfalls(cheaper, requirements).keys()].join(' ');
  if (short !== '') {
    return unconsolidatable(`Filtering by price: minValues requirement is not met for label(s) (label(s)=[${short}])`);
  }
  return cheaper.length === 0 ? unconsolidatable(NOT_CHEAPER) : { template, options: cheaper, requirements };
}

function onSpot({ template, options, requirements }: Request): Request {
  return { template, options, requirements: narrowed(requirements, [Requirement.oneOf(CAPACITY_TYPE, ['spot'])]) };
}

/** A single spot node is replaced only from a wide choice, or the cloud's pick would be replaced again and again. */
function spotForSpot(candidates: readonly Candidate[], claim: Request, { spotToSpot }: Options): Request | Hindrance {
  if (!spotToSpot) {
    const remedies = [withFlag('--feature-gates=SpotToSpotConsolidation=true')];
    return unconsolidatable("SpotToSpotConsolidation is disabled, can't replace a spot node with a spot node", {
      remedies,
    });
  }
  const cheaper = cheaperThan(onSpot(claim), totalCost(candidates));
  if ('action' in cheaper || candidates.length > 1 || cheaper.options.length >= FEWEST_FOR_SPOT) return cheaper;
  return unconsolidatable(
    `SpotToSpotConsolidation requires ${FEWEST_FOR_SPOT} cheaper instance type options than the current candidate to consolidate, got ${cheaper.options.length}`,
  );
}

function replacementFor(candidates: readonly Candidate[], claim: Request, options: Options): Request | Hindrance {
  const allows = (capacityType: string): boolean => claim.requirements.get(CAPACITY_TYPE)?.has(capacityType) ?? true;
  if (allows('spot') && candidates.every(({ node }) => capacityTypeOf(node.labels) === 'spot')) {
    return spotForSpot(candidates, claim, options);
  }
  const cheaper = cheaperThan(claim, totalCost(candidates));
  if ('action' in cheaper || !allows('spot') || !allows('on-demand')) return cheaper;
  // It is cheaper only on spot, so it must not fall back. A type that is not sold on spot cannot be pinned to it.
  return choiceFor(onSpot(cheaper)) ? onSpot(cheaper) : cheaper;
}

/** Replacing several nodes by one of their own types would be deleting the others, which is tried by itself. */
function undercutting(candidates: readonly Candidate[], request: Request): Request | Hindrance {
  const names = new Set(request.options.map(({ machine }) => machine.type.name));
  const costs = candidates.flatMap(({ machine, cost }) => (machine && names.has(machine.type.name) ? cost : []));
  return costs.length === 0 ? request : cheaperThan(request, Math.min(...costs));
}

/**
 * What comes of a plan in which all the candidates' pods have a place: no new claim deletes them, and one replaces
 * them.
 */
export function commandFor(candidates: readonly Candidate[], { claims }: Plan, options: Options): Command | Hindrance {
  const [claim] = claims;
  if (claim === undefined) return { reason: 'Underutilized', candidates, replacements: [] };
  if (claims.length > 1) return unconsolidatable(`Can't remove without creating ${claims.length} candidates`);
  const cheaper = replacementFor(candidates, claim, options);
  const request = 'action' in cheaper || candidates.length === 1 ? cheaper : undercutting(candidates, cheaper);
  return 'action' in request ? request : { reason: 'Underutilized', candidates, replacements: [request] };
}

/**
 * Under the policy Balanced, a move must save at least half as large a share of a pool's cost as it disrupts of its
 * pods.
 */
export function whyUnbalanced({ candidates, replacements }: Command, all: readonly Candidate[]): Hindrance | null {
  const before = totalCost(candidates);
  const burdenOf = (some: readonly Candidate[]): number => some.reduce((sum, { burden }) => sum + burden, 0);
  for (const [pool, own] of groupBy(candidates, (candidate) => candidate.pool)) {
    if (pool.policy !== 'Balanced') continue;
    const savings = replacements.reduce((left, request) => left - (choiceFor(request)?.cost ?? 0), before);
    const members = all.filter((candidate) => candidate.pool === pool);
    const score = (savings * totalCost(own)) / before / totalCost(members) / (burdenOf(own) / burdenOf(members)) || 0;
    if (score < BALANCED_THRESHOLD) {
      return unconsolidatable(
        `Under the policy Balanced the move scores ${score.toFixed(2)}, which is below ${BALANCED_THRESHOLD}`,
      );
    }
  }
  return null;
}
