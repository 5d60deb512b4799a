import { counted } from '../../../base/words.js';
import type { ClusterNode } from '../../../model/node.js';
import { catalogueOf } from '../../../providers/index.js';
import { Phase, toMilliseconds } from '../../../simulation/event-queue.js';
import type { Fate, Fleet } from '../../../simulation/scaling/autoscaler.js';
import { Simulation } from '../../../simulation/simulation.js';
import { DISRUPTED_TAINT } from '../labels.js';
import { orderFor } from '../launch.js';
import { isDeleting, isManaged } from '../nodes.js';
import type { Planner } from '../planner.js';
import { provision } from '../provisioning.js';
import { gracePeriodOf } from './ageing.js';
import { blocked, moment } from './blockers.js';
import type { Command } from './consolidation.js';
import { History } from './history.js';
import { Round } from './round.js';
import { Termination } from './termination.js';

/** Emptiness and consolidation are checked again after this long, before anything is done. */
const VALIDATION = 15_000;
/**
 * In a cluster of more nodes, a plan that has failed is not made again after every command, but only once nothing else
 * is left to do. That can change the order of commands, but never leaves out one that Karpenter would find in the end.
 */
const MOST_NODES_REPLANNED = 50;
/** Karpenter and kube-scheduler can undo each other's work for ever. */
const MOST_LAUNCHED_AND_REMOVED = 50;

/** Karpenter left alone: one command after another, each run to its end in the simulation. */
export class Disruption {
  private readonly history: History;
  private readonly simulation: Simulation;
  private readonly termination: Termination;
  private readonly fates = new Map<ClusterNode, Fate>();
  private readonly initial: ReadonlySet<ClusterNode>;
  private churn = 0;
  /** Whether the budgets had room for another command while the last one ran. */
  private couldOverlap = false;

  constructor(
    private readonly planner: Planner,
    /** How long a timer, such as `consolidateAfter`, is waited for. */
    private readonly patienceSeconds: number,
  ) {
    this.simulation = new Simulation(planner.session);
    this.history = new History(this.simulation, planner.config);
    this.termination = new Termination(this.simulation);
    this.initial = new Set(this.simulation.cluster.nodes.all);
    const { events, clock } = this.simulation;
    events.nodeRemoved.on((node) => {
      const fate = this.fates.get(node);
      if (fate) this.fates.set(node, { ...fate, goneAtSeconds: clock.seconds });
      if (!this.initial.has(node)) this.churn++;
    });
  }

  run(): ReadonlyMap<ClusterNode, Fate> {
    const { queue, kubelets, scaler, cluster } = this.simulation;
    if (scaler === null) return this.fates;
    queue.resumePending();
    queue.wake();
    kubelets.resumeTerminations();
    kubelets.resumeStarts();
    this.simulation.run();
    const leaving = cluster.nodes.all.filter((node) => isManaged(node) && isDeleting(node));
    this.forceOut(scaler, leaving, 'Deleting', () => 'It is being deleted already');

    for (let isFresh = true; ;) {
      this.expire(scaler);
      const round = new Round(this.planner, scaler, this.history);
      const command = this.isGoingInCircles(scaler) ? null : round.next();
      if (command && this.couldOverlap) this.warnOfLateTimes();
      this.couldOverlap = command !== null && round.leavesRoomBeside(command);
      if (command) this.execute(scaler, command);
      else if (isFresh && !this.waitForTimer(round)) return this.report(round);
      isFresh = command === null || this.initial.size <= MOST_NODES_REPLANNED;
      if (isFresh) this.history.forgetVerdicts();
    }
  }

  /** Expiry asks no budget, and waits for no replacement. */
  private expire(fleet: Fleet): void {
    const { cluster, clock } = this.simulation;
    const expired = new Map(
      cluster.nodes.all
        .map((node) => [node, this.history.expiresAt(node)] as const)
        .filter(([, at]) => at <= clock.time),
    );
    this.forceOut(fleet, [...expired.keys()], 'Expired', (node) => `It expired at ${moment(expired.get(node) ?? 0)}`);
  }

  private forceOut(
    fleet: Fleet,
    nodes: readonly ClusterNode[],
    reason: string,
    messageOf: (node: ClusterNode) => string,
  ): void {
    if (nodes.length === 0) return;
    for (const node of nodes) this.taint(node);
    provision(this.planner, fleet, []);
    for (const node of nodes) {
      const isReplaced = fleet.upcoming.size > 0 && node.pods.some((pod) => !pod.belongsToNode);
      this.fates.set(node, { action: isReplaced ? 'REPLACE' : 'DELETE', reason, message: messageOf(node) });
    }
    this.drain(nodes);
  }

  private execute(fleet: Fleet, { reason, candidates, replacements }: Command): void {
    const nodes = candidates.map(({ node }) => node);
    if (reason !== 'Drifted') this.wait(VALIDATION);
    for (const node of nodes) this.taint(node);
    const launched = fleet.launch(replacements.flatMap((request) => orderFor(this.planner, request)));
    this.simulation.run();

    const types = [...new Set(launched.map(({ labels }) => labels['node.kubernetes.io/instance-type']))].join(', ');
    const company = nodes.length > 1 ? `, with those of ${counted(nodes.length - 1, 'other node')},` : '';
    const outcome = launched.length > 0 ? `go to a new ${types}` : 'fit on the other nodes';
    for (const { node, offering, pods } of candidates) {
      const cause = reason === 'Drifted' ? `It has drifted (${this.history.driftOf(node)?.cause ?? ''}). ` : '';
      const message =
        cause + (reason === 'Empty' || pods.length === 0 ? 'It has no pod to move' : `Its pods${company} ${outcome}`);
      this.fates.set(node, { action: launched.length > 0 ? 'REPLACE' : 'DELETE', reason, message });
      if (reason === 'Underutilized' && launched.length > 0 && offering?.isGuessed !== false)
        this.warnOfGuessedPrices();
    }
    if (
      reason === 'Underutilized' &&
      launched.some(({ labels }) => catalogueOf(fleet.plane.cluster).priceOf(labels) === null)
    ) {
      this.warnOfGuessedPrices();
    }
    this.drain(nodes);
  }

  private warnOfLateTimes(): void {
    const message =
      "Karpenter's commands are simulated one after another. The budgets let it overlap them, so nodes will come and " +
      'go sooner than the times say.';
    this.planner.session.warnings.add('SCALE_DOWN_TIMES_LATE', null, message, 'INFO');
  }

  private warnOfGuessedPrices(): void {
    const message =
      'Whether a replacement is cheaper rests on a guess where a price is unknown: half of on-demand for spot, and ' +
      "otherwise by size. The cluster's settings can give the prices.";
    this.planner.session.warnings.add('PRICES_GUESSED', null, message);
  }

  private taint(node: ClusterNode): void {
    const others = node.taints.filter(({ key }) => key !== DISRUPTED_TAINT.key);
    this.simulation.nodes.setTaints(node, [...others, DISRUPTED_TAINT]);
  }

  private drain(nodes: readonly ClusterNode[]): void {
    for (const node of nodes) this.termination.start(node, gracePeriodOf(this.planner.config, node));
    this.simulation.run();
    if (this.termination.enforceDeadlines()) this.simulation.run();
  }

  private wait(milliseconds: number): void {
    this.simulation.clock.after(milliseconds, Phase.CLUSTER, () => undefined);
    this.simulation.run();
  }

  /** Moves on to the next time at which something ends by itself. False if none is near. */
  private waitForTimer({ hindrances }: Round): boolean {
    const { cluster, clock } = this.simulation;
    const patience = toMilliseconds(this.patienceSeconds);
    // What our own commands set off is waited for whenever it comes; what the calendar brings, only at the start.
    const soon = cluster.nodes.all.flatMap((node) => [
      ...[this.history.settledAt(node)].filter((at) => at <= clock.time + patience),
      ...[hindrances.get(node)?.until ?? Infinity, this.history.expiresAt(node)].filter(
        (at) => at <= cluster.takenAt + patience,
      ),
    ]);
    const next = soon.reduce((first, at) => (at > clock.time ? Math.min(first, at) : first), Infinity);
    if (next !== Infinity) this.wait(next - clock.time);
    return next !== Infinity;
  }

  private isGoingInCircles({ room }: Fleet): boolean {
    if (room > 0 && this.churn <= MOST_LAUNCHED_AND_REMOVED + this.initial.size) return false;
    const message =
      'Karpenter would go on replacing nodes. The answer is the cluster at the point where the simulation stopped.';
    this.planner.session.warnings.add('SCALE_DOWN_DOES_NOT_END', null, message);
    return true;
  }

  private report({ hindrances }: Round): ReadonlyMap<ClusterNode, Fate> {
    const { cluster, clock } = this.simulation;
    for (const node of cluster.nodes.all.filter(isManaged)) {
      const begun = this.fates.get(node);
      const hindrance =
        (begun && this.history.blockers.on(node, clock.time)) ??
        hindrances.get(node) ??
        blocked('The simulation stopped before its turn');
      const stuck = begun && {
        reason: 'FailedDraining',
        message: `${begun.message}, but its drain hangs: ${hindrance.message}`,
      };
      this.fates.set(node, { ...hindrance, ...stuck });
    }
    return this.fates;
  }
}
