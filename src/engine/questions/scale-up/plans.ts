import type { AddNodes } from '../../contract/changes.js';
import type { RejectedCandidate, ScaleUpOption } from '../../contract/scale-up.js';
import { compareText, firstBy } from '../../base/collections.js';
import { isUntried } from '../../simulation/node-caveats.js';
import type { Session } from '../../simulation/session.js';
import { applyChanges } from '../changes.js';
import type { Candidate } from './candidates.js';
import type { Failure, Goal } from './goals.js';
import { attempt, type Attempt, CountSearch, shortfallOf } from './search.js';

/** The most kinds of node in one option. */
const MOST_STEPS = 4;

interface Step {
  readonly candidate: Candidate;
  readonly attempt: Attempt;
}

interface Searched extends Step {
  readonly search: CountSearch;
}

export interface Plans {
  /** Best first. */
  readonly options: ScaleUpOption[];
  readonly rejected: RejectedCandidate[];
  /** Where there is no option: why. */
  readonly message: string | null;
}

function additionsOf({ candidate, attempt: { count, zone } }: Step): AddNodes[] {
  return candidate.additions(count, zone);
}

function describe(steps: readonly Step[]): string {
  const phrases = steps.map(({ candidate, attempt: { count, zone } }) => {
    return `${count} ${count === 1 ? 'node' : 'nodes'} ${candidate.phrase}${zone === undefined ? '' : ` in the zone ${zone}`}`;
  });
  return phrases.join(' and ');
}

/** Null unless every step has the figure. */
function combine(values: readonly (number | null)[], merge: (a: number, b: number) => number): number | null {
  return values.reduce((a, b) => (a === null || b === null ? null : merge(a, b)));
}

function priceOf({ candidate: { hourlyPrice }, attempt: { count } }: Step): number | null {
  return hourlyPrice === null ? null : hourlyPrice * count;
}

function optionOf(steps: readonly Step[]): ScaleUpOption {
  const only = steps.length === 1 ? steps[0] : undefined;
  const price = combine(steps.map(priceOf), (a, b) => a + b);
  return {
    description: `Add ${describe(steps)}`,
    ...(only?.candidate.names ?? { pool: null, instanceType: null, like: null }),
    nodes: steps.reduce((sum, step) => sum + step.attempt.count, 0),
    hourlyPrice: price === null ? null : Number(price.toPrecision(12)),
    provisionSeconds: combine(
      steps.map(({ candidate }) => candidate.provisionSeconds),
      Math.max,
    ),
    changes: steps.flatMap(additionsOf).map((addNodes) => ({ addNodes })),
  };
}

function bestFirst(a: ScaleUpOption, b: ScaleUpOption): number {
  const byPrice = a.hourlyPrice === b.hourlyPrice ? 0 : (a.hourlyPrice ?? Infinity) - (b.hourlyPrice ?? Infinity);
  return byPrice || a.nodes - b.nodes || compareText(a.description, b.description);
}

/** No saving is worth nodes on which the images may not run. */
function safestFirst(a: readonly Step[], b: readonly Step[]): number {
  const risk = (steps: readonly Step[]): number => Number(steps.some((step) => isUntried(step.attempt.warnings)));
  return risk(a) - risk(b) || bestFirst(optionOf(a), optionOf(b));
}

function whyRejected({ candidate, attempt: last, search }: Searched): string {
  const cause = last.failure?.cause ?? '';
  if (search.isSaturated(last)) return `New nodes ${candidate.phrase.replace(/^to/, 'in')} stay empty. ${cause}`;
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
  const step = firstBy(equals, (a, b) => safestFirst([a], [b]));
  if (step === undefined) return [];
  if (least === 0 || room === 1) return [step];

  return session.trial((trial) => {
    applyChanges(
      trial,
      additionsOf(step).map((addNodes) => ({ addNodes })),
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

/** Every way that was found to turn a failure into success. The runs behind them add their warnings to the session. */
export function plansFor(session: Session, goal: Goal, candidates: readonly Candidate[], baseline: Attempt): Plans {
  if (baseline.failure === null) return { options: [], rejected: [], message: null };
  const searched = searchAll(session, goal, candidates, baseline);
  const singles = searched.filter((each) => each.attempt.failure === null).map((each) => [each]);
  const mix = singles.length > 0 ? [] : mixKinds(session, goal, searched, baseline, MOST_STEPS);
  const plans = mix.at(-1)?.attempt.failure === null ? [mix] : singles;
  for (const step of plans.flat()) session.warnings.merge(step.attempt.warnings);
  return {
    options: plans.sort(safestFirst).map(optionOf),
    rejected: searched
      .filter((each) => each.attempt.failure !== null)
      .map((each) => ({ ...each.candidate.names, message: whyRejected(each) })),
    message: plans.length > 0 ? null : whyNone(mix, searched, baseline.failure),
  };
}
