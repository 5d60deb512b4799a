import type { DrainabilityAnswer, DrainabilityRequest, NodeDrainability } from '../../contract/drain.js';
import type { ClusterNode } from '../../model/node.js';
import { settlePendingPods } from '../../simulation/simulation.js';
import { AddedPrices } from '../added-nodes.js';
import type { Question } from '../question.js';
import { Scenarios } from '../scenarios.js';
import { sweep } from '../sweep.js';
import { lossesOf } from './losses.js';
import { obstaclesOf, toBlocker } from './obstacles.js';
import { recoveryOf } from './recovery.js';
import { drainOptionsOf, outcomeOf, simulateDrain } from './simulate-drain.js';

/** For every node, what would draining it alone do? */
export const drainability: Question<DrainabilityRequest, DrainabilityAnswer> = (session, request) => {
  const { cluster } = session;
  const nodes = request.selector === undefined ? cluster.nodes.all : cluster.nodes.select(request.selector, 'selector');
  const options = drainOptionsOf(request);
  settlePendingPods(session);
  const prices = new AddedPrices();
  const judge = (node: ClusterNode): NodeDrainability => {
    const { simulation, drains } = simulateDrain(session, [node], options, false);
    return {
      name: node.name,
      outcome: outcomeOf(drains),
      durationSeconds: drains[0]?.endedAtSeconds ?? null,
      recovered: recoveryOf(simulation, new Set([node])).recovered,
      ...lossesOf(simulation),
      nodesAdded: prices.nodesAddedBy(simulation),
      blockers: drains.flatMap((drain) => obstaclesOf(simulation, drain)).map(toBlocker),
    };
  };
  const scenarios = new Scenarios(session);
  return {
    nodes: sweep(session, nodes, (node) => scenarios.run([node], () => judge(node))),
    priceSources: prices.sources,
  };
};
