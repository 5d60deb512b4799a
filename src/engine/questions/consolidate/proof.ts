import { byName } from '../../base/collections.js';
import type { Change } from '../../contract/changes.js';
import type { PlannedNode } from '../../contract/consolidate.js';
import type { ClusterNode } from '../../model/node.js';
import { describeWorkload } from '../../model/workload.js';
import { capacityTypeOf, instanceTypeOf, type Price, zoneOf } from '../../providers/index.js';
import { Session } from '../../simulation/session.js';
import { settlePendingPods, Simulation } from '../../simulation/simulation.js';
import { applyChanges } from '../changes.js';
import { drainOptionsOf } from '../drain/simulate-drain.js';
import { warnOfLimits } from './caveats.js';
import { addedFlagsOf, holdouts, NO_ROOM, succeeds, whyFailed } from './drains.js';
import { type Guard, guardsOf, simulatePacedDrain } from './pacing.js';
import { type Additions, type Plan, wayOf } from './plan.js';
import { type Draft, type Problem, type Setting, waitingPods } from './problem.js';
import type { Reason } from './scope.js';

/** Each drops the guards that stalled the one before. */
const MOST_PACED_RUNS = 3;

/** A run of a draft, and the guards that did not hold in it: their workload went down, or they waited for ever. */
interface Attempt {
  readonly result: Plan | Reason;
  readonly unmet: readonly Guard[];
}

/** Runs drafts as a drain of their nodes, after their changes, would run. */
export class Prover {
  /** The work so far, in pods moved. It stands in for time, which would make answers differ from run to run. */
  effort = 0;
  private readonly drainOrder: readonly number[];

  /** `autoscalerIn` is for the invariants alone. No drain may count on a node that the plan does not add. */
  constructor(
    private readonly session: Session,
    private readonly problem: Problem,
    private readonly setting: Setting,
    private readonly autoscalerIn: Session['options']['autoscalerIn'],
  ) {
    this.drainOrder = largestPodsFirst(session, problem.nodes);
  }

  /** A plain drain must succeed. If that takes down a workload which a pause would keep up, it is run with the pauses. Each `variant` but 0 drains in another order. */
  prove(draft: Draft, variant = 0): Plan | Reason {
    const removed = shuffled(this.removedIn(draft), variant);
    const plain = this.run(draft, removed, null);
    if ('reason' in plain.result || plain.unmet.length === 0) return plain.result;
    const hopeless = new Set<Guard['workload']>();
    for (let runs = 0; runs < MOST_PACED_RUNS; runs++) {
      const needed = new Set(plain.unmet.map(({ workload }) => workload));
      const paced = this.run(
        draft,
        removed,
        (it) => !hopeless.has(it.workload) && (!it.hasBudget || needed.has(it.workload)),
      );
      if (!('reason' in paced.result)) return paced.result;
      if (paced.unmet.length === 0) break;
      for (const { workload } of paced.unmet) hopeless.add(workload);
    }
    return plain.result;
  }

  private run(draft: Draft, removed: readonly ClusterNode[], isHeeded: ((guard: Guard) => boolean) | null): Attempt {
    this.session.host.checkpoint();
    return this.session.trial((trial) => {
      const added = this.addNodes(trial, draft);
      if (added === null)
        return { result: { reason: NO_ROOM, message: 'Not all of the new nodes can join.' }, unmet: [] };
      const all = guardsOf(trial.cluster, removed);
      const heeded = isHeeded ? all.filter(isHeeded) : [];
      const run = simulatePacedDrain(trial, removed, this.problem.options, heeded);
      const { recorder } = run.simulation;
      this.effort += recorder.departures.size;
      if (!succeeds(run)) return { result: whyFailed(run), unmet: run.stalled };

      const goesDown = ({ workload }: Guard): boolean => recorder.availabilityOf(workload).lowest === 0;
      // Real pods may start more slowly, so the script also has the pauses that this run did not need.
      const guards = isHeeded ? heeded : all.filter((it) => !it.hasBudget && it.pioneer === null && !goesDown(it));
      const addedFlags = addedFlagsOf(run, drainOptionsOf(this.setting.request));
      const plan = { ...added, ...wayOf(run, guards, added.nodesAdded), removed, addedFlags };
      const flaw = this.whoIsForced(plan) ?? this.whoWaits(trial) ?? this.brokenInvariant(trial, removed);
      return { result: flaw ?? plan, unmet: flaw ? [] : all.filter(goesDown) };
    });
  }

  /** The nodes that a draft adds; null if a limit keeps some out. */
  additionsOf(draft: Draft): Additions | null {
    return this.session.trial((trial) => this.addNodes(trial, draft));
  }

  /** The draft, but for the nodes whose drains get stuck in it. */
  repair(draft: Draft): Draft {
    return this.session.trial((trial) => {
      this.addNodes(trial, draft);
      const removed = this.removedIn(draft);
      this.effort += removed.reduce((sum, { pods }) => sum + pods.length, 0);
      const spared = new Set<ClusterNode | undefined>(holdouts(trial, removed, this.problem.options));
      return draft.map((count, i) => (spared.has(this.problem.nodes[i]) ? 1 : count));
    });
  }

  private removedIn(draft: Draft): ClusterNode[] {
    return this.drainOrder.flatMap((i) => (draft[i] === 0 ? (this.problem.nodes[i] ?? []) : []));
  }

  /** Null if a limit keeps some out. */
  private addNodes(trial: Session, draft: Draft): Additions | null {
    const { nodes, offers } = this.problem;
    const table = trial.cluster.nodes;
    const [nodesAdded, changes, prices]: [PlannedNode[], Change[], (Price | null)[]] = [[], [], []];
    const before = table.indexed.length;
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
    warnOfLimits(trial, this.setting.limits, table.indexed.slice(before));
    settlePendingPods(trial);
    return { nodesAdded, changes, prices };
  }

  /** A pod that is Pending today may have come to a node that Karpenter would keep. */
  private whoIsForced({ removed, addedFlags }: Plan): Reason | null {
    const node = removed.find((it) => addedFlags.has(it.name) && !this.problem.doomed.has(it));
    return node ? { reason: 'DRAIN_BLOCKED', message: `kubectl refuses a pod that comes to ${node.name}.` } : null;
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

/** The permutation with this number, in the factorial number system. 0 changes nothing. */
function shuffled<T>(items: readonly T[], variant: number): T[] {
  const left = [...items];
  // A large prime scatters the numbers, so that they do not all differ in the first few places alone.
  let digits = variant * 1_000_003;
  return items.flatMap(() => {
    const { length } = left;
    const taken = left.splice(digits % length, 1);
    digits = Math.floor(digits / length);
    return taken;
  });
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
