import type { Fix } from '../../contract/common.js';
import type { Blocker, DrainRequest } from '../../contract/drain.js';
import { budgetId } from '../../model/budgets.js';
import { groupBy } from '../../base/collections.js';
import type { NodeDrain } from '../../simulation/kubectl/node-drain.js';
import type { Session } from '../../simulation/session.js';
import type { Simulation } from '../../simulation/simulation.js';
import { together } from '../fixes/fix.js';
import { type Effort, Trials } from '../fixes/trials.js';
import { obstaclesOf } from './obstacles.js';
import { disruptedPods, recoveryOf } from './recovery.js';
import { NO_TIMEOUT, remediesFor } from './remedies.js';

type Request = Pick<DrainRequest, 'changes' | 'selector'>;

/** One or more `kubectl drain`s that have run to their end. */
export interface Drained {
  readonly simulation: Simulation;
  readonly drains: readonly NodeDrain[];
}

/** What a run shows. It holds nothing of the cluster's state, so it outlives the run's fork. */
export interface Diagnosis {
  /** The remedies for each cause that stops the drain. */
  readonly causes: ReadonlyMap<string, readonly Fix[]>;
  readonly completed: boolean;
  readonly recovered: boolean;
  readonly slowestNodeSeconds: number;
  readonly effort: Effort;
}

/** The remedy that is being tried for each cause, then those to fall back on. */
type Plan = ReadonlyMap<string, readonly Fix[]>;

const FEWEST_TRIALS = 8;
const TIMEOUT_STEP = 10;

const causeKey = (code: string, budget: string | null): string => `${code} ${budget ?? ''}`;
const fixOf = (plan: Plan): Fix => together([...plan.values()].flatMap((remedies) => remedies.slice(0, 1)));

/** Call it inside the fork in which the drains ran. */
export function diagnose({ simulation, drains }: Drained, { selector }: Request): Diagnosis {
  const drained = new Set(drains.map(({ node }) => node));
  const obstacles = drains.flatMap((drain) => obstaclesOf(simulation, drain));
  const causes = new Map<string, Fix[]>();
  for (const [key, alike] of groupBy(obstacles, ({ code, budget }) => causeKey(code, budget && budgetId(budget)))) {
    const obstacle = alike.find(({ pod }) => !pod.ready) ?? alike[0];
    if (obstacle) causes.set(key, remediesFor({ simulation, selector, drained, obstacle, held: alike.length }));
  }
  const disrupted = disruptedPods(simulation);
  return {
    causes,
    completed: drains.every(({ outcome }) => outcome === 'COMPLETED'),
    recovered: recoveryOf(simulation, new Set([...drained].filter((node) => node.cordoned))).recovered,
    slowestNodeSeconds: drains.reduce(
      (slowest, drain) => Math.max(slowest, (drain.endedAtSeconds ?? 0) - (drain.startedAtSeconds ?? 0)),
      0,
    ),
    effort: { workloads: new Set(disrupted.map((pod) => pod.workload)).size, pods: disrupted.length },
  };
}

/**
 * Gives the blockers a fix with which the whole drain completes or, failing that, one that clears them and says so.
 * The session's cluster must be as it was before the drain; `simulate` runs the question from there.
 */
export function withFixes<Asked extends Request>(
  session: Session,
  request: Asked,
  blockers: readonly Blocker[],
  diagnosis: Diagnosis,
  simulate: (session: Session, request: Asked) => Drained,
): Blocker[] {
  const run = (trial: Session, fixed: Asked): Diagnosis => diagnose(simulate(trial, fixed), fixed);
  const trials = new Trials(session, request, run, diagnosis.effort, FEWEST_TRIALS);
  const resultOf = (plan: Plan): Diagnosis | null => trials.resultOf(fixOf(plan));

  let [plan, result]: [Plan, Diagnosis] = [new Map(), diagnosis];
  while (!result.completed) {
    const next = advanced(plan, result);
    const nextResult = next && resultOf(next);
    if (!next || !nextResult) break;
    [plan, result] = [next, nextResult];
  }

  const adopt = (other: Plan | null, mustRecover: boolean): void => {
    const outcome = other && resultOf(other);
    if (other && outcome?.completed && (outcome.recovered || !mustRecover)) [plan, result] = [other, outcome];
  };
  if (result.completed) {
    adopt(withTimeout(plan, result), result.recovered);
    // A later remedy can make an earlier one needless, and a stronger one can leave no replica behind.
    for (const cause of plan.keys()) adopt(without(plan, cause), result.recovered);
    for (const cause of [...plan.keys()].reverse()) if (!result.recovered) adopt(stronger(plan, cause), true);
  }

  const { description, request: fields } = fixOf(plan);
  const fix = { description: description + caveatOf(result), request: fields };
  return blockers.map((blocker) => ({
    ...blocker,
    fix: result.causes.has(causeKey(blocker.code, blocker.budget)) ? null : fix,
  }));
}

/** All causes move at once: a new one gets its first remedy, and one that is still there its next. Null at the end. */
function advanced(plan: Plan, { causes }: Diagnosis): Plan | null {
  const moves = [...causes]
    .map(([key, remedies]) => [key, plan.get(key)?.slice(1) ?? remedies] as const)
    .filter(([, remedies]) => remedies.length > 0);
  return moves.length > 0 ? new Map([...plan, ...moves]) : null;
}

function without(plan: Plan, cause: string): Plan | null {
  return plan.size > 1 ? new Map([...plan].filter(([key]) => key !== cause)) : null;
}

function stronger(plan: Plan, cause: string): Plan | null {
  const remedies = plan.get(cause)?.slice(1) ?? [];
  return remedies.length > 0 ? new Map([...plan, [cause, remedies]]) : null;
}

/** A run with no timeout shows how long one has to be. */
function withTimeout(plan: Plan, { slowestNodeSeconds }: Diagnosis): Plan | null {
  const [cause] = [...plan].find(([, [remedy]]) => remedy === NO_TIMEOUT) ?? [];
  if (cause === undefined) return null;
  const timeoutSeconds = (Math.floor(slowestNodeSeconds / TIMEOUT_STEP) + 1) * TIMEOUT_STEP;
  const fix = { description: `Raise --timeout to ${timeoutSeconds}s.`, request: { timeoutSeconds } };
  return new Map([...plan, [cause, [fix]]]);
}

function caveatOf({ completed, recovered }: Diagnosis): string {
  if (!completed) return ' Other obstacles remain; ask again with this fix to see them.';
  return recovered ? '' : ' The drain then completes, but not every evicted replica comes back.';
}
