import { drainCommand } from '../../commands/drain.js';
import type { DrainAnswer, DrainRequest } from '../../contract/drain.js';
import type { Session } from '../../simulation/session.js';
import { settlePendingPods } from '../../simulation/simulation.js';
import type { Question } from '../question.js';
import { mendedHints, refusedReplacements } from './autoscaler-hints.js';
import { diagnose, withFixes } from './fixes.js';
import { reportDrain } from './report.js';
import { drainOptionsOf, type DrainRun, nodesToDrain, simulateDrain } from './simulate-drain.js';

function simulate(session: Session, request: DrainRequest, timeline = false): DrainRun {
  const nodes = nodesToDrain(session.cluster, request);
  const options = drainOptionsOf(request);
  settlePendingPods(session);
  return simulateDrain(session, nodes, options, timeline);
}

/** What happens, second by second, if these nodes are drained? */
export const drain: Question<DrainRequest, DrainAnswer> = (session, request) => {
  const { answer, diagnosis, refused } = session.cluster.fork(() => {
    const run = simulate(session, request, true);
    const { outcome, ...report } = reportDrain(run);
    const names = report.nodes.map(({ name }) => name);
    return {
      answer: { outcome, command: drainCommand(names, request), ...report },
      diagnosis: outcome === 'COMPLETED' ? null : diagnose(run, request),
      refused: refusedReplacements(session),
    };
  });
  const hints = [...answer.hints, ...mendedHints(session, request, refused, simulate)];
  if (diagnosis === null) return { ...answer, hints };
  return { ...answer, hints, blockers: withFixes(session, request, answer.blockers, diagnosis, simulate) };
};
