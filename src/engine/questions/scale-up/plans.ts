import type { PriceSource } from '../../contract/prices.js';
import type { RejectedCandidate, ScaleUpOption } from '../../contract/scale-up.js';
import { compareText, firstBy } from '../../base/collections.js';
import { isUntried } from '../../simulation/node-caveats.js';
import { type Price, sourcesOf, totalOf } from '../../providers/index.js';
import type { Session } from '../../simulation/session.js';
import { applyChanges } from '../changes.js';
import type { Candidate } from './candidates.js';
import type { Failure, Goal } from './goals.js';
import { cheapestMix, type Step } from './mix.js';
import { attempt, type Attempt, CountSearch, shortfallOf } from './search.js';

/** The most kinds of node in one option. */
const MOST_STEPS = 4;

interface Searched extends Step {
  readonly search: CountSearch;
}

export interface Plans {
  /** Best first. */
  readonly options: ScaleUpOption[];
  readonly priceSources: PriceSource[];
  readonly rejected: RejectedCandidate[];
  /** Where there is no option: why. */
  readonly message: string | null;
}

function zonesOf({ isAimed, byZone }: Attempt): string {
  if (!isAimed) return '';
  const zones = [...byZone].map(([zone, count]) => ({ zone: zone ?? '', count }));
  const [only] = zones;
  if (only !== undefined && zones.length === 1) return ` in the zone ${only.zone}`;
  return ` (${zones.map(({ zone, count }) => `${count} in ${zone}`).join(', ')})`;
}

function describe(steps: readonly Step[]): string {
  const phrases = steps.map(({ candidate, attempt: run }) => {
    return `${run.count} ${run.count === 1 ? 'node' : 'nodes'} ${candidate.phrase}${zonesOf(run)}`;
  });
  return phrases.join(' and ');
}

/** Null unless every step has the figure. */
function combine(values: readonly (number | null)[], merge: (a: number, b: number) => number): number | null {
  return values.reduce((a, b) => (a === null || b === null ? null : merge(a, b)));
}

/** One for each node. */
function pricesOf({ candidate, attempt: { byZone } }: Step): (Price | null)[] {
  return [...byZone].flatMap(([zone, count]) => new Array<Price | null>(count).fill(candidate.priceIn(zone)));
}

function optionOf(steps: readonly Step[]): ScaleUpOption {
  const only = steps.length === 1 ? steps[0] : undefined;
  const untried = steps.flatMap((step) => step.attempt.warnings).find((warning) => isUntried([warning]));
  return {
    description: `Add ${describe(steps)}`,
    ...(only?.candidate.names ?? { pool: null, instanceType: null, like: null }),
    nodes: steps.reduce((sum, step) => sum + step.attempt.count, 0),
    hourlyPrice: totalOf(steps.flatMap(pricesOf)),
    provisionSeconds: combine(
      steps.map(({ candidate }) => candidate.provisionSeconds),
      Math.max,
    ),
    doubt: untried ? `${untried.subject ?? ''}: ${untried.message}` : null,
    changes: steps.flatMap((step) => step.attempt.additions).map((addNodes) => ({ addNodes })),
  };
}

/** No saving is worth nodes on which the images may not run. */
function bestFirst(a: ScaleUpOption, b: ScaleUpOption): number {
  const byPrice = a.hourlyPrice === b.hourlyPrice ? 0 : (a.hourlyPrice ?? Infinity) - (b.hourlyPrice ?? Infinity);
  const byDoubt = Number(a.doubt !== null) - Number(b.doubt !== null);
  return byDoubt || byPrice || a.nodes - b.nodes || compareText(a.description, b.description);
}

function whyRejected({ candidate, attempt: last, search }: Searched): string {
  const cause = last.failure?.cause ?? '';
  if (search.isSaturated(last))
    return `New nodes ${candidate.phrase.replace('to the pool', 'in the pool')} stay empty. ${cause}`;
  if (candidate.most === 0) return `No node can be added, because of ${candidate.bound}. ${cause}`;
  return `Adding ${describe([{ candidate, attempt: last }])} is not enough, and reaches ${candidate.bound}. ${cause}`;
}

function searchAll(session: Session, goal: Goal, candidates: readonly Candidate[], baseline: Attempt): Searched[] {
  return candidates.map((candidate) => {
    const search = new CountSearch(session, goal, candidate, baseline);
    return { candidate, search, attempt: search.best() };
  });
}

/** Where no one kind of node is enough: takes the kind that helps the most, and then looks for one for the rest. */
function mixKinds(session: Session, goal: Goal, searched: readonly Searched[], before: Attempt, room: number): Step[] {
  const helpful = searched.filter((each) => shortfallOf(each.attempt) < shortfallOf(before));
  const least = Math.min(...helpful.map((each) => shortfallOf(each.attempt)));
  const equals = helpful
    .filter((each) => shortfallOf(each.attempt) === least)
    .map(({ candidate, search, attempt: last }) => ({ candidate, attempt: least === 0 ? last : search.trim(last) }));
  const step = firstBy(equals, (a, b) => bestFirst(optionOf([a]), optionOf([b])));
  if (step === undefined) return [];
  if (least === 0 || room === 1) return [step];

  return session.trial((trial) => {
    applyChanges(
      trial,
      step.attempt.additions.map((addNodes) => ({ addNodes })),
    );
    const others = searched.map(({ candidate }) => candidate).filter((candidate) => candidate !== step.candidate);
    const baseline = attempt(trial, goal, []);
    return [step, ...mixKinds(trial, goal, searchAll(trial, goal, others, baseline), baseline, room - 1)];
  });
}

function whyNone(steps: readonly Step[], searched: readonly Searched[], failure: Failure): string {
  const left = steps.at(-1)?.attempt.failure;
  if (left) return `No candidate is enough. Adding ${describe(steps)} helps, but this is left: ${left.cause}`;
  if (searched.length === 0) return `There is no pool or node to copy; set "candidates". ${failure.cause}`;
  const bounded = searched.find(({ search, attempt: last }) => !search.isSaturated(last));
  return bounded ? whyRejected(bounded) : `No number of new nodes would help, as they stay empty. ${failure.cause}`;
}

/** A mix that undercuts every other plan. It takes no kind that raises a doubt by itself. */
function cheaperThan(plans: readonly Step[][], session: Session, goal: Goal, searched: readonly Searched[]): Step[][] {
  const { solver } = session.host;
  const kinds = searched.filter((each) => !isUntried(each.attempt.warnings)).map(({ candidate }) => candidate);
  const priced = kinds.filter((kind) => kind.priceIn(kind.zones[0] ?? null) !== null);
  // A hint about the autoscaler has no solver, and offers one pool at a time.
  if (!solver || priced.length < 2) return [];
  const prices = plans.map(optionOf).flatMap(({ doubt, hourlyPrice }) => (doubt === null ? (hourlyPrice ?? []) : []));
  const mix = cheapestMix(session, solver, goal, priced, Math.min(...prices));
  return mix ? [mix] : [];
}

/** Every way that was found to turn a failure into success. The runs behind them add their warnings to the session. */
export function plansFor(session: Session, goal: Goal, candidates: readonly Candidate[], baseline: Attempt): Plans {
  if (baseline.failure === null) return { options: [], priceSources: [], rejected: [], message: null };
  const searched = searchAll(session, goal, candidates, baseline);
  const singles = searched.filter((each) => each.attempt.failure === null).map((each) => [each]);
  const mix = singles.length > 0 ? [] : mixKinds(session, goal, searched, baseline, MOST_STEPS);
  const found: Step[][] = mix.at(-1)?.attempt.failure === null ? [mix] : singles;
  const plans = [...found, ...cheaperThan(found, session, goal, searched)];
  for (const step of plans.flat()) session.warnings.merge(step.attempt.warnings);
  return {
    options: plans.map(optionOf).sort(bestFirst),
    priceSources: sourcesOf(plans.flat().flatMap(pricesOf)),
    rejected: searched
      .filter((each) => each.attempt.failure !== null)
      .map((each) => ({ ...each.candidate.names, message: whyRejected(each) })),
    message: plans.length > 0 ? null : whyNone(mix, searched, baseline.failure),
  };
}
