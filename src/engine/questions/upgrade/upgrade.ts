import type { Warning } from '../../contract/common.js';
import type { UpgradeAnswer, UpgradeRequest } from '../../contract/upgrade.js';
import { countOf, inGroupsOf } from '../../base/collections.js';
import { MANAGED_UPGRADES } from '../../providers/index.js';
import type { Session } from '../../simulation/session.js';
import { settlePendingPods } from '../../simulation/simulation.js';
import { diagnose, type Diagnosis, withFixes } from '../drain/fixes.js';
import { drainOptionsOf, nodesToDrain } from '../drain/simulate-drain.js';
import type { Body, Question } from '../question.js';
import { cloudUpgrade } from './managed/cloud-upgrade.js';
import { driftUpgrade } from './managed/drift-upgrade.js';
import { refuseOtherFields, requireProgress } from './managed/settings.js';
import { aroundBlockers, emptiestFirst } from './orders.js';
import { warnOfLostQuorum } from './quorum.js';
import { reportUpgrade } from './report.js';
import { MOST_NODES_FOR_TRIALS, simulateUpgrade, type Upgrade } from './simulate-upgrade.js';
import { limitOnSurge } from './surge-limit.js';
import type { Order } from './waves.js';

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
  const { strategy } = request;
  if (strategy === 'IN_PLACE' || strategy === 'REPLACE') return kubectlUpgrade(session, request);
  if (strategy === 'KARPENTER_DRIFT') return driftUpgrade(session, request);
  return cloudUpgrade(session, request, MANAGED_UPGRADES[strategy]);
};

/** Here the order is the user's to choose, so the best is looked for. */
function kubectlUpgrade(session: Session, request: UpgradeRequest): Plan {
  refuseOtherFields(request, (field) => field !== 'cloud');
  const { plan, warnings, diagnosis } = session.cluster.fork(() => bestAttempt(session, taskOf(session, request)));
  session.warnings.merge(warnings);
  warnOfLostQuorum(session, plan.waves, request);
  if (diagnosis === null || plan.nodes.length > MOST_NODES_FOR_TRIALS) return plan;

  // Asking again starts with this same order, so a fix that works here works there.
  const blockers = withFixes(session, request, plan.blockers, diagnosis, (trial, fixed) => {
    const task = taskOf(trial, fixed);
    return simulateUpgrade(trial, task, fixed.keepOrder ? inGroupsOf(task.nodes, task.waveSize) : emptiestFirst(task));
  });
  return { ...plan, blockers, firstBlocker: blockers[0] ?? null };
}

function taskOf(session: Session, request: UpgradeRequest): Upgrade {
  requireProgress(request);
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
  const given = inGroupsOf(nodes, waveSize);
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
