import type { Warning } from '../../contract/common.js';
import type { UpgradeAnswer, UpgradeRequest } from '../../contract/upgrade.js';
import { InputError } from '../../input-error.js';
import { countOf } from '../../model/collections.js';
import type { Session } from '../../simulation/session.js';
import { settlePendingPods } from '../../simulation/simulation.js';
import { drainOptionsOf, nodesToDrain } from '../drain/simulate-drain.js';
import type { Body, Question } from '../question.js';
import { aroundBlockers, emptiestFirst, inWaves } from './orders.js';
import { reportUpgrade } from './report.js';
import { simulateUpgrade, type Upgrade } from './simulate-upgrade.js';
import type { Order } from './waves.js';

/** With more nodes than this, a plan that works is not compared with the given order, which would double the work. */
const MOST_NODES_COMPARED = 100;

type Plan = Body<UpgradeAnswer>;

interface Attempt {
  readonly plan: Plan;
  readonly warnings: readonly Warning[];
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
  const waveSize = request.maxUnavailable + request.maxSurge;
  if (waveSize === 0) {
    throw InputError.at('INVALID_REQUEST', 'maxUnavailable', '"maxUnavailable" and "maxSurge" cannot both be 0');
  }
  const nodes = nodesToDrain(session.cluster, request);
  const options = { ...request, ...drainOptionsOf(request) };
  settlePendingPods(session);
  const { plan, warnings } = bestAttempt(session, { nodes, options, waveSize });
  session.warnings.merge(warnings);
  return plan;
};

function bestAttempt(session: Session, task: Upgrade): Attempt {
  const { nodes, options, waveSize } = task;
  const attempt = (order: Order): Attempt =>
    session.trial((trial) => {
      const plan = reportUpgrade(simulateUpgrade(trial, task, order), task);
      return { plan, warnings: trial.warnings.list() };
    });
  const given = inWaves(nodes, waveSize);
  if (options.keepOrder || nodes.length === 1) return attempt(given);

  let best = attempt(emptiestFirst(task));
  if (!works(best) || nodes.length <= MOST_NODES_COMPARED) best = cheaper(attempt(given), best);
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
