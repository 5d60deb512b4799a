import type { DrainAnswer, DrainRequest } from '../../contract/drain.js';
import { drainCommand } from '../../simulation/kubectl/command.js';
import { settlePendingPods } from '../../simulation/simulation.js';
import type { Question } from '../question.js';
import { reportDrain } from './report.js';
import { drainOptionsOf, nodesToDrain, simulateDrain } from './simulate-drain.js';

/** What happens, second by second, if these nodes are drained? */
export const drain: Question<DrainRequest, DrainAnswer> = (session, request) => {
  const nodes = nodesToDrain(session.cluster, request);
  const options = drainOptionsOf(request);
  settlePendingPods(session);
  const targets = request.selector === undefined ? nodes.map(({ name }) => name) : ['-l', request.selector];
  const { outcome, ...report } = reportDrain(simulateDrain(session, nodes, options, true));
  return { outcome, command: drainCommand(targets, request), ...report };
};
