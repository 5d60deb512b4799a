import { compareText, groupBy } from '../../../base/collections.js';
import type { ClusterNode } from '../../../model/node.js';
import type { Pod } from '../../../model/pod.js';
import type { Fleet } from '../../../simulation/scaling/autoscaler.js';
import { wantsNode } from '../../../simulation/scaling/scaler.js';
import { POOL } from '../labels.js';
import { isDeleting, isInitialized, isManaged } from '../nodes.js';
import { nodesInLine, Plan } from '../plan.js';
import type { Planner } from '../planner.js';
import { podsOfDeletingNodes } from '../provisioning.js';
import { gracePeriodOf } from './ageing.js';
import { Allowance } from './allowance.js';
import { blocked, type Hindrance, isCurrentlyReschedulable, nodeBlocker } from './blockers.js';
import type { Candidate } from './candidate.js';
import { type Command, commandFor, NOT_CHEAPER, whyNotAllSchedule, whyUnbalanced } from './consolidation.js';
import type { History } from './history.js';
import { mergingRemedy, whyNotConsolidatable } from './policy.js';

const MOST_AT_ONCE = 100;

/** One pass over the methods, up to the first that finds something to do. Mirrors disruption/controller.go. */
export class Round {
  /** Why each node stays. It is complete only if the round finds no command. */
  readonly hindrances = new Map<ClusterNode, Hindrance>();
  private readonly time: number;
  private readonly all: Candidate[] = [];
  /** Those that no pod or annotation blocks, and those that drift may take despite their pods. */
  private readonly free: Candidate[] = [];
  private readonly driftable: Candidate[] = [];
  private readonly allowance: Allowance;
  private readonly line: readonly ClusterNode[];
  private readonly waiting: readonly Pod[];

  constructor(
    private readonly planner: Planner,
    private readonly fleet: Fleet,
    private readonly history: History,
  ) {
    const { cluster, clock } = fleet.plane;
    this.time = clock.time;
    this.allowance = new Allowance(planner.config, cluster.nodes.all, this.time);
    this.line = nodesInLine(planner, fleet);
    this.waiting = [...[...cluster.pending].filter(wantsNode), ...podsOfDeletingNodes(fleet)];
    for (const node of cluster.nodes.all.filter(isManaged)) this.consider(node);
    this.free.sort((a, b) => a.rank - b.rank);
  }

  next(): Command | null {
    const eligible = this.free.filter((candidate) => this.isConsolidatable(candidate));
    const busy = eligible.filter(({ isEmpty }) => !isEmpty);
    return (
      this.emptiness(eligible.filter(({ isEmpty }) => isEmpty)) ??
      this.drift() ??
      this.several(busy) ??
      this.single(busy)
    );
  }

  leavesRoomBeside({ reason, candidates }: Command): boolean {
    const taken = groupBy(candidates, ({ pool }) => pool);
    return this.free.some(({ pool }) => this.allowance.of(pool, reason) > (taken.get(pool)?.length ?? 0));
  }

  private consider(node: ClusterNode): void {
    const { config, session } = this.planner;
    const pool = config.poolOf(node);
    const candidate = pool && this.history.candidateOf(node, pool);
    if (candidate) this.all.push(candidate);
    let hindrance = nodeBlocker(session.cluster, node);
    if (isDeleting(node)) hindrance = blocked('Node is deleting or marked for deletion');
    if (!isInitialized(config, node)) hindrance = blocked("Node isn't initialized");
    if (candidate === undefined || hindrance !== null) {
      this.hindrances.set(node, hindrance ?? blocked(`NodePool not found (NodePool=${node.labels[POOL] ?? ''})`));
      return;
    }
    const ofPods = this.history.blockers.on(node, this.time);
    if (ofPods) this.hindrances.set(node, ofPods);
    else this.free.push(candidate);
    if (this.history.driftOf(node) && (!ofPods || Number.isFinite(gracePeriodOf(config, node))))
      this.driftable.push(candidate);
  }

  private isConsolidatable(candidate: Candidate): boolean {
    const { node, pool, isEmpty } = candidate;
    const reason = isEmpty ? 'Empty' : 'Underutilized';
    const hindrance =
      whyNotConsolidatable(candidate, this.history.settledAt(node), this.time) ??
      (this.allowance.of(pool, reason) === 0 ? this.allowance.hindrance(pool, reason) : null);
    if (hindrance) this.hindrances.set(node, hindrance);
    return hindrance === null;
  }

  private emptiness(empty: readonly Candidate[]): Command | null {
    return empty.length === 0
      ? null
      : { reason: 'Empty', candidates: this.allowance.trimmed(empty, 'Empty'), replacements: [] };
  }

  /**
   * Empty nodes go first, then those that have drifted longest. Price plays no part, and replacements may be several.
   */
  drift(): Command | null {
    const sinceOf = ({ node }: Candidate): number => this.history.driftOf(node)?.since ?? 0;
    const inOrder = this.driftable.toSorted(
      (a, b) => Number(a.pods.length > 0) - Number(b.pods.length > 0) || sinceOf(a) - sinceOf(b),
    );
    for (const candidate of inOrder) {
      const { node, pool } = candidate;
      if (this.allowance.of(pool, 'Drifted') === 0) {
        this.hindrances.set(node, this.allowance.hindrance(pool, 'Drifted'));
        continue;
      }
      const plan = this.planWithout([candidate], false);
      if (typeof plan !== 'string') return { reason: 'Drifted', candidates: [candidate], replacements: plan.claims };
      this.hindrances.set(node, blocked(plan));
    }
    return null;
  }

  /**
   * A binary search for the longest head of the line that can go together. Of [a, b, c, d, e] it tries [a, b, c], then
   * [a, b, c, d] or [a, b], and never [a, c]. Mirrors multinodeconsolidation.go.
   */
  private several(busy: readonly Candidate[]): Command | null {
    const line = this.history.cannotMerge ? [] : this.allowance.trimmed(busy, 'Underutilized');
    let best: Command | null = null;
    for (let low = 1, high = Math.min(line.length - 1, MOST_AT_ONCE); low <= high;) {
      const middle = (low + high) >> 1;
      const result = this.consolidate(line.slice(0, middle + 1));
      if ('action' in result) high = middle - 1;
      else [best, low] = [result, middle + 1];
    }
    this.history.cannotMerge = best === null;
    return best;
  }

  /** The pools take turns. Mirrors singlenodeconsolidation.go. */
  private single(busy: readonly Candidate[]): Command | null {
    const byPool = groupBy(busy, ({ pool }) => pool);
    const turns = [...byPool.values()].flatMap((own) =>
      own.map((candidate, turn) => ({ candidate, turn, peers: own.length })),
    );
    turns.sort((a, b) => a.turn - b.turn || compareText(a.candidate.pool.name, b.candidate.pool.name));
    for (const { candidate, peers } of turns) {
      const { node, pool } = candidate;
      const result = this.history.verdicts.get(node) ?? this.consolidate([candidate]);
      if (!('action' in result)) return result;
      this.history.verdicts.set(node, result);
      const couldMerge = result.message === NOT_CHEAPER && this.allowance.of(pool, 'Underutilized') < peers;
      if (!this.hindrances.has(node))
        this.hindrances.set(node, couldMerge ? { ...result, remedies: [mergingRemedy(pool)] } : result);
    }
    return null;
  }

  private consolidate(candidates: readonly Candidate[]): Command | Hindrance {
    const plan = this.planWithout(candidates, true);
    if (typeof plan === 'string') return blocked(plan, { reason: 'Unconsolidatable' });
    const result = commandFor(candidates, plan, this.planner.config.options);
    return 'action' in result ? result : (whyUnbalanced(result, this.all) ?? result);
  }

  /** Where the candidates' pods, and all that wait, would go; or why not all would. Mirrors SimulateScheduling. */
  private planWithout(candidates: readonly Candidate[], isConsolidation: boolean): Plan | string {
    const { planner, history, time } = this;
    const { config, session } = planner;
    session.host.checkpoint();
    const own = candidates
      .flatMap(({ pods }) => pods)
      .filter((pod) => isCurrentlyReschedulable(session.cluster, pod, time));
    const isSettling = (node: ClusterNode): boolean => {
      const settledAt = history.settledAt(node);
      return Number.isFinite(settledAt) && settledAt > time;
    };
    const plan = new Plan(planner, {
      pods: [...this.waiting, ...own],
      nodes: this.line,
      leaving: new Set(candidates.map(({ node }) => node)),
      isSettling: isConsolidation && config.options.isRecent ? isSettling : undefined,
      // Of several nodes no reason is told, so there a second claim is the end of it.
      mostClaims: candidates.length > 1 ? 1 : this.fleet.room + 1,
    });
    return whyNotAllSchedule(plan, (node) => isInitialized(config, node)) ?? plan;
  }
}
