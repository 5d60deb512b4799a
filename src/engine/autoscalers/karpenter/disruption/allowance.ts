import { countOf, getOrCreate, groupBy } from '../../../base/collections.js';
import type { ClusterNode } from '../../../model/node.js';
import type { DisruptionReason } from '../budgets.js';
import type { Config } from '../config.js';
import { isDeleting, isInitialized } from '../nodes.js';
import type { Pool } from '../pool.js';
import { reapplying } from '../remedies.js';
import { blocked, type Hindrance, moment } from './blockers.js';
import type { Candidate } from './candidate.js';

const isReady = ({ alive, object }: ClusterNode): boolean =>
  alive && object.status?.conditions?.find(({ type }) => type === 'Ready')?.status !== 'False';

/** What the pools' budgets allow at one moment. Mirrors BuildDisruptionBudgetMapping in disruption/helpers.go. */
export class Allowance {
  private readonly members: ReadonlyMap<Pool | undefined, readonly ClusterNode[]>;
  private readonly left = new Map<string, number>();
  private readonly hindrances = new Map<string, Hindrance>();

  constructor(
    config: Config,
    nodes: readonly ClusterNode[],
    private readonly time: number,
  ) {
    this.members = groupBy(
      nodes.filter((node) => isInitialized(config, node)),
      (node) => config.poolOf(node),
    );
  }

  /** Nodes that are down, or on their way out, use a budget up. */
  of(pool: Pool, reason: DisruptionReason): number {
    return getOrCreate(this.left, `${reason} ${pool.name}`, () => {
      const nodes = this.members.get(pool) ?? [];
      const allowed = Math.min(...pool.budgets.map((budget) => budget.allowed(reason, nodes.length, this.time)));
      return Math.max(0, allowed - countOf(nodes, (node) => !isReady(node) || isDeleting(node)));
    });
  }

  /** Those at the head of the line that may go together. */
  trimmed(candidates: readonly Candidate[], reason: DisruptionReason): Candidate[] {
    const taken = new Map<Pool, number>();
    return candidates.filter(({ pool }) => {
      taken.set(pool, (taken.get(pool) ?? 0) + 1);
      return (taken.get(pool) ?? 0) <= this.of(pool, reason);
    });
  }

  /** For a pool that is allowed none. */
  hindrance(pool: Pool, reason: DisruptionReason): Hindrance {
    return getOrCreate(this.hindrances, `${reason} ${pool.name}`, () => {
      const nodes = this.members.get(pool) ?? [];
      const unavailable = countOf(nodes, (node) => !isReady(node) || isDeleting(node));
      const closed = pool.budgets.filter((budget) => budget.allowed(reason, nodes.length, this.time) <= unavailable);
      const until = Math.max(...closed.map((budget) => budget.endAfter(this.time)));
      const budgets = [
        ...pool.budgets.filter((it) => !closed.includes(it)).map(({ spec }) => spec),
        { nodes: String(unavailable + 1) },
      ];
      const description = `Let the budgets of the NodePool ${pool.name} allow one more node at a time.`;
      const message = [
        `No allowed disruptions for disruption reason ${reason} due to blocking budget (NodePool=${pool.name})`,
        ...(Number.isFinite(until) ? [`until ${moment(until)}`] : []),
        ...(unavailable > 0 ? [`with ${unavailable} node(s) not Ready or deleting`] : []),
      ].join(', ');
      const remedies = [reapplying(description, pool, { disruption: { ...pool.object.spec.disruption, budgets } })];
      return blocked(message, { until, remedies });
    });
  }
}
