import type { ClusterNode } from '../../model/node.js';
import type { NodeLimit } from '../../providers/index.js';
import { podsOn } from '../../simulation/kubectl/node-drain.js';
import type { Session } from '../../simulation/session.js';
import { type DrainRun, resumedSimulation } from '../drain/simulate-drain.js';
import { RollingUpgrade, taintAsWaiting, type UpgradeOptions, type WaveRun } from './rolling-upgrade.js';
import { type Order, WaveMaker } from './waves.js';

/** Beyond this, a plan that works is not compared with the given order, and no fix is tried: each costs a whole run. */
export const MOST_NODES_FOR_TRIALS = 100;

export interface Upgrade {
  /** As the request gives them. */
  readonly nodes: readonly ClusterNode[];
  readonly options: UpgradeOptions;
  readonly waveSize: number;
  /** What keeps it from starting: it needs a surge, and no node can be added. */
  readonly stoppedBy: NodeLimit | null;
}

/** Its `drains` are those that were started. */
export interface UpgradeRun extends DrainRun {
  readonly waves: readonly WaveRun[];
}

/** Runs the waves, and the cluster after them, until nothing more changes. */
export function simulateUpgrade(session: Session, task: Upgrade, order: Order): UpgradeRun {
  const { nodes, options, stoppedBy } = task;
  const simulation = resumedSimulation(session, { timeline: true });
  const pods = nodes.flatMap(podsOn);
  const plans = new WaveMaker(simulation, nodes, options).waves(order);
  let done = 0;
  const upgrade = new RollingUpgrade(simulation, options, plans, ({ drains }) => {
    // A last wave drains the spare nodes too.
    done = Math.min(done + drains.length, nodes.length);
    session.host.progress(done, nodes.length);
  });
  if (options.taintWaitingNodes) taintAsWaiting(simulation, nodes);
  if (stoppedBy === null) upgrade.run();
  else upgrade.planRest();
  const { waves } = upgrade;
  return { simulation, options, pods, waves, drains: waves.flatMap(({ drains }) => drains) };
}
