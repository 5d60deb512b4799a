import { byName } from '../../base/collections.js';
import type { ConsolidationPlan } from '../../commands/consolidation.js';
import type { Change } from '../../contract/changes.js';
import type { Warning } from '../../contract/common.js';
import type { ConsolidateAnswer, ConsolidateRequest, PlannedNode } from '../../contract/consolidate.js';
import type { ClusterNode } from '../../model/node.js';
import { byPodId } from '../../model/pod.js';
import { describeWorkload } from '../../model/workload.js';
import { capacityTypeOf, instanceTypeOf, type Price, zoneOf } from '../../providers/index.js';
import type { DrainOptions } from '../../simulation/kubectl/drain-filters.js';
import { Session } from '../../simulation/session.js';
import { settlePendingPods, Simulation } from '../../simulation/simulation.js';
import { applyChanges } from '../changes.js';
import { lossesOf } from '../drain/losses.js';
import { disruptedPods, recoveryOf } from '../drain/recovery.js';
import { warnAboutFailingPods } from '../drain/report.js';
import { type DrainRun, drainOptionsOf, simulateDrain } from '../drain/simulate-drain.js';
import { holdouts, NO_ROOM, succeeds, whyFailed } from './drains.js';
import { type Draft, type Problem, waitingPods } from './problem.js';
import type { Reason } from './scope.js';
import { stepsOf } from './steps.js';

/** A draft that the simulation has seen succeed. */
export interface Plan
  extends ConsolidationPlan, Pick<ConsolidateAnswer, 'outages' | 'lostPods' | 'lostEmptyDirs' | 'timing'> {
  readonly removed: readonly ClusterNode[];
  readonly changes: readonly Change[];
  /** One for each node that is added. */
  readonly prices: readonly (Price | null)[];
  readonly warnings: readonly Warning[];
}

/** Runs drafts as a drain of their nodes, after their changes, would run. */
export class Prover {
  /** The work so far, in pods moved. It stands in for time, which would make answers differ from run to run. */
  effort = 0;
  private readonly options: DrainOptions;
  private readonly drainOrder: readonly number[];

  /** `autoscalerIn` is for the invariants alone. No drain may count on a node that the plan does not add. */
  constructor(
    private readonly session: Session,
    private readonly problem: Problem,
    request: ConsolidateRequest,
    private readonly autoscalerIn: Session['options']['autoscalerIn'],
  ) {
    this.options = drainOptionsOf(request);
    this.drainOrder = largestPodsFirst(session, problem.nodes);
  }

  prove(draft: Draft): Plan | Reason {
    this.session.host.checkpoint();
    return this.session.trial((trial) => {
      const added = this.addNodes(trial, draft);
      if (added === null) return { reason: NO_ROOM, message: 'Not all of the new nodes can join.' };
      const removed = this.removedIn(draft);
      const run = simulateDrain(trial, removed, this.options, false);
      this.effort += run.simulation.recorder.departures.size;
      if (!succeeds(run)) return whyFailed(run);
      const plan = { ...added, ...report(run, added.nodesAdded), removed };
      return this.whoWaits(trial) ?? this.brokenInvariant(trial, removed) ?? plan;
    });
  }

  /** The draft, but for the nodes whose drains get stuck in it. */
  repair(draft: Draft): Draft {
    return this.session.trial((trial) => {
      this.addNodes(trial, draft);
      const removed = this.removedIn(draft);
      this.effort += removed.reduce((sum, { pods }) => sum + pods.length, 0);
      const spared = new Set<ClusterNode | undefined>(holdouts(trial, removed, this.options));
      return draft.map((count, i) => (spared.has(this.problem.nodes[i]) ? 1 : count));
    });
  }

  private removedIn(draft: Draft): ClusterNode[] {
    return this.drainOrder.flatMap((i) => (draft[i] === 0 ? (this.problem.nodes[i] ?? []) : []));
  }

  /** Null if a limit keeps some out. */
  private addNodes(trial: Session, draft: Draft): Pick<Plan, 'nodesAdded' | 'changes' | 'prices'> | null {
    const { nodes, offers } = this.problem;
    const table = trial.cluster.nodes;
    const [nodesAdded, changes, prices]: [PlannedNode[], Change[], (Price | null)[]] = [[], [], []];
    this.effort += nodes.length;
    for (const [i, { kind, zone, pool, price }] of offers.entries()) {
      const count = draft[nodes.length + i] ?? 0;
      if (count === 0) continue;
      const [first, own] = [table.indexed.length, kind.additions(count, zone).map((addNodes) => ({ addNodes }))];
      applyChanges(trial, own);
      if (table.indexed.length - first < count) return null;
      changes.push(...own);
      for (const { name, object, labels } of table.indexed.slice(first)) {
        const facts = { instanceType: instanceTypeOf(object), zone: zoneOf(object), like: kind.names.like };
        nodesAdded.push({
          name,
          pool,
          ...facts,
          capacityType: capacityTypeOf(labels),
          hourlyPrice: price?.hourly ?? null,
        });
        prices.push(price);
      }
    }
    settlePendingPods(trial);
    return { nodesAdded, changes, prices };
  }

  /** A pod that was about to get a node is no part of any drain, and must not be left without one. */
  private whoWaits(trial: Session): Reason | null {
    const [loser] = [...waitingPods(trial)].find(([it, count]) => count > (this.problem.waiting.get(it) ?? 0)) ?? [];
    return loser ? { reason: NO_ROOM, message: `A pod of ${describeWorkload(loser.ref)} is left Pending.` } : null;
  }

  private brokenInvariant(trial: Session, removed: readonly ClusterNode[]): Reason | null {
    const { invariants, pods } = this.problem;
    if (invariants.length === 0) return null;
    const simulation = new Simulation(trial);
    for (const node of removed) simulation.nodes.remove(node);
    simulation.run();
    const { cluster, host, options, touched } = trial;
    for (const invariant of invariants) {
      this.effort += pods / 2;
      const session = new Session(cluster, host, { ...options, autoscalerIn: this.autoscalerIn }, touched);
      const reason = cluster.fork(() => invariant.check(session));
      if (reason) return reason;
    }
    return null;
  }
}

/** Positions of the nodes. Those with the largest pods are drained while there is still room in one piece. */
function largestPodsFirst({ cluster }: Session, nodes: readonly ClusterNode[]): number[] {
  const totals = ['cpu', 'memory'].map((name) => {
    const { allocatable } = cluster.nodes.resources.get(name);
    return { name, total: nodes.reduce((sum, node) => sum + allocatable.at(node), 1) };
  });
  const sizeOf = ({ pods }: ClusterNode): number =>
    Math.max(0, ...pods.flatMap(({ shape }) => totals.map(({ name, total }) => shape.request(name) / total)));
  return nodes
    .map((node, position) => ({ name: node.name, position, size: sizeOf(node) }))
    .sort((a, b) => b.size - a.size || byName(a, b))
    .map(({ position }) => position);
}

function report(
  run: DrainRun,
  added: readonly PlannedNode[],
): Omit<Plan, 'removed' | 'nodesAdded' | 'changes' | 'prices'> {
  const { simulation, drains } = run;
  const { session } = simulation;
  const disrupted = disruptedPods(simulation);
  const ids = (pods: typeof disrupted): string[] => [...new Set(pods.sort(byPodId).map(({ id }) => id))];
  warnAboutFailingPods(simulation, disrupted);
  const { recoveredAtSeconds } = recoveryOf(simulation, new Set());
  const durationSeconds = Math.max(recoveredAtSeconds ?? 0, drains.at(-1)?.endedAtSeconds ?? 0);
  const names = added.map(({ name }) => name);
  return {
    steps: stepsOf(run, names, durationSeconds),
    durationSeconds,
    podsLeftPending: session.cluster.pending.size,
    ...lossesOf(simulation),
    lostEmptyDirs: ids(disrupted.filter((pod) => pod.shape.hasEmptyDir && pod.phase !== 'Pending')),
    timing: session.timing.report(),
    warnings: session.warnings.list(),
  };
}
