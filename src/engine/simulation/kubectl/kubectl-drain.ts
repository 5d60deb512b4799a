import type { ClusterNode } from '../../model/node.js';
import { warnIfUnknown } from '../../model/warnings.js';
import type { ControlPlane } from '../control-plane.js';
import { Phase } from '../event-queue.js';
import { Client } from './client.js';
import type { DrainOptions } from './drain-filters.js';
import { NodeDrain } from './node-drain.js';

/**
 * Starts one `kubectl drain`: it cordons all the nodes, then drains them one by one, and goes on after a failure.
 * `onExit` is never called if a node is blocked. `holdBack` stands for a script that pauses before each node.
 */
export function startDrain(
  plane: ControlPlane,
  nodes: readonly ClusterNode[],
  options: DrainOptions,
  onExit?: () => void,
  holdBack = (_node: ClusterNode, start: () => void): void => start(),
): NodeDrain[] {
  const { clock, session } = plane;
  if (!options.disableEviction) warnIfUnknown(session, 'PodDisruptionBudget', 'no budget was taken into account');
  const client = new Client(clock);
  const drains = nodes.map((node) => new NodeDrain(plane, client, options, node));
  const drainFrom = (index: number): void => {
    const next = (): void => clock.after(0, Phase.CLIENT, () => drainFrom(index + 1));
    const drain = drains[index];
    if (drain) holdBack(drain.node, () => drain.start(next));
    else onExit?.();
  };
  clock.after(0, Phase.CLIENT, () => {
    client.sendInTurn(
      'core',
      nodes,
      (node) => plane.nodes.cordon(node),
      () => drainFrom(0),
    );
  });
  return drains;
}
