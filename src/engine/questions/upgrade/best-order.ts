import { countOf, firstBy } from '../../model/collections.js';
import type { Session } from '../../simulation/session.js';
import { disruptedPods, impactsOf, recoveryOf } from '../drain/recovery.js';
import { aroundBlockers, emptiestFirst, inWaves } from './orders.js';
import { simulateUpgrade, type Upgrade } from './simulate-upgrade.js';
import type { Order } from './waves.js';

/** What an order costs, the weightiest first. */
const COSTS = ['unfinishedNodes', 'unrecovered', 'outages', 'moves', 'seconds'] as const;

/** Gives the same waves each time, if the cluster goes through the same states. */
type Planner = () => Order;

type Judged = { readonly planner: Planner } & Readonly<Record<(typeof COSTS)[number], number>>;

function judge(session: Session, upgrade: Upgrade, planner: Planner): Judged {
  return session.trial((trial) => {
    const { simulation, waves } = simulateUpgrade(trial, upgrade, planner(), false);
    return {
      planner,
      unfinishedNodes: waves.flatMap(({ plan, endedAtSeconds }) => (endedAtSeconds === null ? plan.steps : [])).length,
      unrecovered: Number(!recoveryOf(simulation, new Set()).recovered),
      outages: countOf(impactsOf(simulation), ({ initialReady, minReady }) => initialReady > 0 && minReady === 0),
      moves: disruptedPods(simulation).length,
      seconds: waves.at(-1)?.endedAtSeconds ?? 0,
    };
  });
}

function byCost(a: Judged, b: Judged): number {
  const cost = COSTS.find((name) => a[name] !== b[name]);
  return cost === undefined ? 0 : a[cost] - b[cost];
}

/** Simulates a few orders, the given one among them, so the result is never worse than that. */
export function bestOrder(session: Session, upgrade: Upgrade): Order {
  const given = inWaves(upgrade.nodes, upgrade.waveSize);
  if (upgrade.options.keepOrder || upgrade.nodes.length === 1) return given;
  const planners: Planner[] = [(): Order => given, (): Order => emptiestFirst(upgrade)];
  const tried = planners.map((planner) => judge(session, upgrade, planner));
  if (tried.every(({ unfinishedNodes, unrecovered }) => unfinishedNodes + unrecovered > 0)) {
    const searched = session.trial((trial) => aroundBlockers(trial, upgrade));
    tried.push(judge(session, upgrade, () => searched));
  }
  return firstBy(tried, byCost)?.planner() ?? given;
}
