import type { DrainFlags, DrainOutcome, DrainRequest } from '../../contract/drain.js';
import { InputError } from '../../base/input-error.js';
import type { Cluster } from '../../model/cluster.js';
import type { ClusterNode } from '../../model/node.js';
import type { Pod } from '../../model/pod.js';
import { parseSelector } from '../../kubernetes/selectors.js';
import type { DrainOptions } from '../../simulation/kubectl/drain-filters.js';
import { startDrain } from '../../simulation/kubectl/kubectl-drain.js';
import { type NodeDrain, podsOn } from '../../simulation/kubectl/node-drain.js';
import type { Session } from '../../simulation/session.js';
import { Simulation, type SimulationOptions } from '../../simulation/simulation.js';

export interface DrainRun {
  readonly simulation: Simulation;
  readonly options: DrainOptions;
  readonly drains: readonly NodeDrain[];
  /** The pods that were on the nodes at the start. */
  readonly pods: readonly Pod[];
}

export function drainOptionsOf(flags: DrainFlags): DrainOptions {
  return { ...flags, pods: parseSelector(flags.podSelector ?? '', 'podSelector') };
}

export function nodesToDrain(
  { nodes: table }: Cluster,
  { nodes, selector }: Pick<DrainRequest, 'nodes' | 'selector'>,
): ClusterNode[] {
  if (selector !== undefined && !nodes?.length) {
    const selected = table.select(selector, 'selector');
    // Nodes are added to make room for a drain. Their copied labels are no wish to drain them too.
    const present = selected.filter(({ isAssumed }) => !isAssumed);
    return present.length > 0 ? present : selected;
  }
  if (selector === undefined && nodes?.length)
    return [...new Set(nodes.map((name, i) => table.require(name, `nodes[${i}]`)))];
  throw InputError.at('INVALID_REQUEST', 'nodes', 'Give either "nodes" or "selector"');
}

/** A simulation in which the pods that wait, start or terminate go on doing so. */
export function resumedSimulation(session: Session, options: SimulationOptions): Simulation {
  const simulation = new Simulation(session, options);
  simulation.queue.resumePending();
  simulation.kubelets.resumeTerminations();
  simulation.kubelets.resumeStarts();
  return simulation;
}

/** Runs one `kubectl drain`, and the cluster after it, until nothing more changes. */
export function simulateDrain(
  session: Session,
  nodes: readonly ClusterNode[],
  options: DrainOptions,
  timeline: boolean,
): DrainRun {
  const simulation = resumedSimulation(session, { timeline });
  const pods = nodes.flatMap(podsOn);
  const drains = startDrain(simulation, nodes, options);
  simulation.run();
  return { simulation, options, drains, pods };
}

/** That of the first node that did not complete. */
export function outcomeOf(drains: readonly NodeDrain[]): DrainOutcome {
  return drains.find(({ outcome }) => outcome !== 'COMPLETED')?.outcome ?? 'COMPLETED';
}
