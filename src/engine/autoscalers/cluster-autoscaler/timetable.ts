import type { PodDisruptionBudget } from '../../kubernetes/index.js';
import { budgetsCovering } from '../../model/budgets.js';
import type { ClusterNode } from '../../model/node.js';
import type { Pod } from '../../model/pod.js';
import type { Session } from '../../simulation/session.js';
import type { DrainRules } from './drain-rules.js';
import { isUp } from './health.js';
import type { Options } from './options.js';

/** When each node is gone, in seconds. Mirrors the waits and the parallelism of cluster-autoscaler/core/scaledown/. */
export class Timetable {
  private roundStart = 0;
  private last = 0;
  /** When each of the removals that may run at once is over. */
  private readonly lanes: Record<'empty' | 'drain', number[]> = { empty: [], drain: [] };
  private readonly evictions = new Map<PodDisruptionBudget, number>();

  constructor(
    private readonly session: Session,
    private readonly options: Options,
    private readonly rules: DrainRules,
    private readonly notBefore: number,
  ) {}

  /** The nodes of the next round are unneeded only once those of this one are gone. */
  nextRound(): void {
    this.roundStart = this.last;
    this.evictions.clear();
  }

  /** `pods` are those that are evicted. */
  book(node: ClusterNode, pods: readonly Pod[]): number {
    const { scanInterval, scaleDown } = this.options;
    const { unneededTime, unreadyTime, maxGraceSeconds, parallelism, drainParallelism } = scaleDown;
    const wait = ((isUp(node) ? unneededTime : unreadyTime) / 1000) * (1 + this.turnUnderBudgets(pods));
    const [lanes, width] = pods.length === 0 ? [this.lanes.empty, parallelism] : [this.lanes.drain, drainParallelism];
    const freeAt = lanes.length < width ? 0 : (lanes.sort((a, b) => b - a).pop() ?? 0);
    const stopping = pods.map((pod) =>
      this.session.timing.shutdownSeconds(pod, Math.min(pod.shape.graceSeconds, maxGraceSeconds)),
    );
    const start = Math.max(this.roundStart + wait, this.notBefore, freeAt);
    const goneAt = start + scanInterval / 1000 + Math.max(0, ...stopping);
    lanes.push(goneAt);
    this.last = Math.max(this.last, goneAt);
    return goneAt;
  }

  /** Earlier nodes use up a budget, and the node's wait starts only when they are gone: 0 for no such wait, and so on. */
  private turnUnderBudgets(pods: readonly Pod[]): number {
    const budgets = pods.flatMap(({ shape }) => budgetsCovering(this.session.cluster, shape));
    const used = (budget: PodDisruptionBudget): number => this.evictions.get(budget) ?? 0;
    const turns = budgets.map((it) => Math.floor(used(it) / Math.max(1, this.rules.statusOf(it).disruptionsAllowed)));
    for (const budget of budgets) this.evictions.set(budget, used(budget) + 1);
    return Math.max(0, ...turns);
  }
}
