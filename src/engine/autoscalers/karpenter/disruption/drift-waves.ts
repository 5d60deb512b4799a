import type { ClusterNode } from '../../../model/node.js';
import { Phase } from '../../../simulation/event-queue.js';
import type { Fleet, Renewal, RenewalWave } from '../../../simulation/scaling/autoscaler.js';
import { DISRUPTED_TAINT } from '../labels.js';
import { orderFor } from '../launch.js';
import { isDeleting } from '../nodes.js';
import type { Planner } from '../planner.js';
import { type Drift, gracePeriodOf } from './ageing.js';
import { blocked, type Hindrance } from './blockers.js';
import { History } from './history.js';
import { Round } from './round.js';
import { Termination } from './termination.js';

/** Budgets with schedules can take turns to keep a pool closed for ever. */
const MOST_IDLE_WAITS = 50;

/** Only the nodes that it is given have drifted, the first of them longest. */
class GivenDrift extends History {
  private readonly drifts = new Map<ClusterNode, Drift>();

  drift(nodes: readonly ClusterNode[]): void {
    for (const [since, node] of nodes.entries()) this.drifts.set(node, { cause: 'Drifted', since });
  }

  override driftOf(node: ClusterNode): Drift | null {
    return this.drifts.get(node) ?? null;
  }
}

/**
 * Karpenter once these nodes have drifted, as with a new image. It starts one command after another without
 * waiting for any, until the pools' budgets are used up: that is a wave. Mirrors pkg/controllers/disruption/drift.go.
 */
export function replaceDrifted(planner: Planner, fleet: Fleet, nodes: readonly ClusterNode[]): Renewal {
  const { clock } = fleet.plane;
  const history = new GivenDrift(fleet.plane, planner.config);
  history.drift(nodes.filter((node) => planner.config.poolOf(node)?.isStatic !== true));
  const termination = new Termination(fleet.plane);
  const waves: RenewalWave[] = [];

  for (let waits = 0; ;) {
    const startedAtSeconds = clock.seconds;
    const { taken, added, hindrances } = startCommands(planner, fleet, history);
    if (taken.length > 0) {
      clock.run();
      waves.push({ nodes: taken, added, startedAtSeconds, drainedFromSeconds: clock.seconds });
      for (const node of taken) termination.start(node, gracePeriodOf(planner.config, node));
      clock.run();
      if (termination.enforceDeadlines()) clock.run();
      waits = 0;
      continue;
    }
    const left = nodes.filter((node) => node.present);
    const next = left.reduce((first, node) => Math.min(first, hindrances.get(node)?.until ?? Infinity), Infinity);
    if (next === Infinity || ++waits > MOST_IDLE_WAITS) {
      const whyKept = (node: ClusterNode): Hindrance =>
        (isDeleting(node) ? history.blockers.on(node, clock.time) : null) ??
        hindrances.get(node) ??
        blocked('Its NodePool is static, and the drift of those is not modelled');
      return { waves, kept: new Map(left.map((node) => [node, whyKept(node)])) };
    }
    clock.after(next - clock.time, Phase.CLUSTER, () => undefined);
    clock.run();
  }
}

interface Started extends Pick<Round, 'hindrances'> {
  readonly taken: readonly ClusterNode[];
  readonly added: readonly ClusterNode[];
}

/** A tainted node counts against its pool's budget, and its pods against the room that the next plan finds. */
function startCommands(planner: Planner, fleet: Fleet, history: History): Started {
  const [taken, added]: [ClusterNode[], ClusterNode[]] = [[], []];
  for (;;) {
    const round = new Round(planner, fleet, history);
    const command = round.drift();
    if (command === null) return { taken, added, hindrances: round.hindrances };
    for (const { node } of command.candidates) {
      fleet.plane.nodes.setTaints(node, [...node.taints, DISRUPTED_TAINT]);
      taken.push(node);
    }
    added.push(...fleet.launch(command.replacements.flatMap((request) => orderFor(planner, request))));
  }
}
