import type { UpgradeRequest } from '../../contract/upgrade.js';
import type { ClusterNode } from '../../model/node.js';
import type { Simulation } from '../../simulation/simulation.js';
import { prepareCopies } from '../new-nodes.js';

/** The nodes of each wave. A generator is asked for a wave only when its time has come. */
export type Order = Iterable<readonly ClusterNode[]>;

export interface Step {
  readonly node: ClusterNode;
  /** What the wave waits for once the node is drained: the node itself, a new one, or nothing. */
  readonly successor: ClusterNode | null;
  /** A node that someone had cordoned before the upgrade stays so. */
  readonly uncordons: boolean;
}

export interface WavePlan {
  /** The nodes that join before any is drained. */
  readonly surge: readonly ClusterNode[];
  readonly steps: readonly Step[];
}

/** Turns groups of nodes into waves, with the new nodes that the strategy needs. */
export class WaveMaker {
  /** Under REPLACE, each node's replacement. */
  private readonly copies = new Map<ClusterNode, ClusterNode>();
  /** Under IN_PLACE, the surge: it joins before the first wave, and goes in a wave of its own at the end. */
  readonly spares: readonly ClusterNode[] = [];

  constructor(
    simulation: Simulation,
    nodes: readonly ClusterNode[],
    private readonly request: Pick<UpgradeRequest, 'strategy' | 'maxSurge'>,
  ) {
    if (request.strategy === 'REPLACE') this.copies = prepareCopies(simulation, nodes, 'new');
    else this.spares = [...prepareCopies(simulation, nodes.slice(0, request.maxSurge), 'surge').values()];
  }

  wave(nodes: readonly ClusterNode[]): WavePlan {
    const surge: ClusterNode[] = [];
    const steps = nodes.map((node): Step => {
      const copy = this.copies.get(node);
      if (copy === undefined) return { node, successor: node, uncordons: !node.cordoned };
      if (surge.length === this.request.maxSurge) return { node, successor: copy, uncordons: false };
      surge.push(copy);
      return { node, successor: null, uncordons: false };
    });
    return { surge, steps };
  }

  *waves(order: Order): Generator<WavePlan> {
    let unjoined = this.spares;
    for (const nodes of order) {
      const { surge, steps } = this.wave(nodes);
      yield { surge: [...unjoined, ...surge], steps };
      unjoined = [];
    }
    if (this.spares.length === 0) return;
    yield { surge: [], steps: this.spares.map((node) => ({ node, successor: null, uncordons: false })) };
  }
}
