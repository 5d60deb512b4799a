import type { Warning } from '../../contract/common.js';
import type { UpgradeAnswer, UpgradeRequest } from '../../contract/upgrade.js';
import { InputError } from '../../base/input-error.js';
import { countOf } from '../../base/collections.js';
import type { Session } from '../../simulation/session.js';
import { settlePendingPods } from '../../simulation/simulation.js';
import { diagnose, type Diagnosis, withFixes } from '../drain/fixes.js';
import { drainOptionsOf, nodesToDrain } from '../drain/simulate-drain.js';
import type { Body, Question } from '../question.js';
import { aroundBlockers, emptiestFirst, inWaves } from './orders.js';
import { reportUpgrade } from './report.js';
import { simulateUpgrade, type Upgrade } from './simulate-upgrade.js';
import { limitOnSurge } from './surge-limit.js';
import type { Order } from './waves.js';

/** Beyond this, a plan that works is not compared with the given order, and no fix is tried: each costs a whole run. */
const MOST_NODES_FOR_TRIALS = 100;

type Plan = Body<UpgradeAnswer>;

interface Attempt {
  readonly plan: Plan;
  readonly warnings: readonly Warning[];
  readonly diagnosis: Diagnosis | null;
}

/** What a plan costs, the weightiest first. */
const COSTS: readonly ((plan: Plan) => number)[] = [
  ({ nodes }): number => countOf(nodes, ({ outcome }) => outcome !== 'COMPLETED'),
  ({ recovered }): number => Number(!recovered),
  ({ workloads }): number => countOf(workloads, ({ initialReady, minReady }) => initialReady > 0 && minReady === 0),
  ({ totalMoves }): number => totalMoves,
  ({ durationSeconds }): number => durationSeconds ?? 0,
];

/** In which waves should these nodes be upgraded, and what happens then? */
export const upgrade: Question<UpgradeRequest, UpgradeAnswer> = (session, request) => {
  const { plan, warnings, diagnosis } = session.cluster.fork(() => bestAttempt(session, taskOf(session, request)));
  session.warnings.merge(warnings);
  if (diagnosis === null || plan.nodes.length > MOST_NODES_FOR_TRIALS) return plan;

  // Asking again starts with this same order, so a fix that works here works there.
  const blockers = withFixes(session, request, plan.blockers, diagnosis, (trial, fixed) => {
    const task = taskOf(trial, fixed);
    return simulateUpgrade(trial, task, fixed.keepOrder ? inWaves(task.nodes, task.waveSize) : emptiestFirst(task));
  });
  return { ...plan, blockers, firstBlocker: blockers[0] ?? null };
};

function taskOf(session: Session, request: UpgradeRequest): Upgrade {
  if (request.maxUnavailable + request.maxSurge === 0) {
    throw InputError.at('INVALID_REQUEST', 'maxUnavailable', '"maxUnavailable" and "maxSurge" cannot both be 0');
  }
  const nodes = nodesToDrain(session.cluster, request);
  const limit = limitOnSurge(session, nodes, request.maxSurge);
  const stoppedBy = limit?.room === 0 && request.maxUnavailable === 0 ? limit : null;
  const maxSurge = limit === null || stoppedBy !== null ? request.maxSurge : limit.room;
  const options = { ...request, ...drainOptionsOf(request), maxSurge };
  settlePendingPods(session);
  return { nodes, options, waveSize: request.maxUnavailable + maxSurge, stoppedBy };
}

function bestAttempt(session: Session, task: Upgrade): Attempt {
  const { nodes, options, waveSize } = task;
  const attempt = (order: Order): Attempt =>
    session.trial((trial) => {
      const run = simulateUpgrade(trial, task, order);
      const plan = reportUpgrade(run, task);
      const warnings = trial.warnings.list();
      const isStuck = plan.outcome !== 'COMPLETED' && task.stoppedBy === null;
      return { plan, warnings, diagnosis: isStuck ? diagnose(run, options) : null };
    });
  const given = inWaves(nodes, waveSize);
  if (options.keepOrder || nodes.length === 1 || task.stoppedBy !== null) return attempt(given);

  let best = attempt(emptiestFirst(task));
  if (!works(best) || nodes.length <= MOST_NODES_FOR_TRIALS) best = cheaper(attempt(given), best);
  if (works(best)) return best;
  return cheaper(best, attempt(session.trial((trial) => aroundBlockers(trial, task))));
}

function works({ plan }: Attempt): boolean {
  return plan.outcome === 'COMPLETED' && plan.recovered;
}

/** Of equals, the first. */
function cheaper(a: Attempt, b: Attempt): Attempt {
  const differing = COSTS.find((cost) => cost(a.plan) !== cost(b.plan));
  return differing && differing(b.plan) < differing(a.plan) ? b : a;
}
