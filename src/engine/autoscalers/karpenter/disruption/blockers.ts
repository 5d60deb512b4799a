import { getOrCreate } from '../../../base/collections.js';
import { parseGoDuration } from '../../../base/go-duration.js';
import type { Fix } from '../../../contract/common.js';
import type { PodDisruptionBudget } from '../../../kubernetes/index.js';
import { tolerates } from '../../../kubernetes/taints.js';
import { annotationOf } from '../../../model/annotations.js';
import { budgetId, budgetsCovering, budgetStatus, podsUnder } from '../../../model/budgets.js';
import type { Cluster } from '../../../model/cluster.js';
import type { ClusterNode } from '../../../model/node.js';
import { byPodId, type Pod } from '../../../model/pod.js';
import { describeWorkload } from '../../../model/workload.js';
import type { Fate } from '../../../simulation/scaling/autoscaler.js';
import type { Config } from '../config.js';
import { DISRUPTED_TAINT, DO_NOT_DISRUPT } from '../labels.js';
import { isReschedulable } from '../nodes.js';

// Mirrors ValidateNodeDisruptable and ValidatePodsDisruptable in pkg/controllers/state/statenode.go, and pkg/utils/pdb.

/** Why a node stays. */
export interface Hindrance extends Fate {
  /** When it ends by itself, in milliseconds since the epoch. */
  readonly until?: number;
  /** Whether it outlasts any change in load. */
  readonly isLasting?: boolean;
}

export const blocked = (message: string, rest: Partial<Hindrance> = {}): Hindrance => ({
  action: 'KEEP',
  reason: 'DisruptionBlocked',
  message,
  ...rest,
});

export const unconsolidatable = (message: string, rest: Partial<Hindrance> = {}): Hindrance =>
  blocked(message, { reason: 'Unconsolidatable', ...rest });

export function moment(time: number): string {
  return `${new Date(time).toISOString().slice(0, 16).replace('T', ' ')} UTC`;
}

function withoutAnnotation(subject: string, target: object): Fix[] {
  const changes = [{ annotate: { ...target, remove: [DO_NOT_DISRUPT] } }];
  return [{ description: `Remove the annotation ${DO_NOT_DISRUPT} from ${subject}.`, request: { changes } }];
}

/** Until when the pod's annotation protects it: `true` for good, and a duration for that long from its start. */
export function protectedUntil(cluster: Cluster, pod: Pod): number {
  const value = pod.active ? annotationOf(cluster, pod, DO_NOT_DISRUPT) : undefined;
  if (value === undefined || value === 'true') return value === undefined ? -Infinity : Infinity;
  const duration = parseGoDuration(value);
  return duration ? (pod.startedAt ?? Infinity) + duration : -Infinity;
}

/** Whether a drain takes the pod off its node. */
export function isDrained(pod: Pod): boolean {
  return !pod.notes?.mirror && !tolerates(pod.shape.spec.tolerations, DISRUPTED_TAINT);
}

/** No room is found for a pod that could never be evicted. */
export function isCurrentlyReschedulable(cluster: Cluster, pod: Pod, time: number): boolean {
  if (!isReschedulable(pod) || protectedUntil(cluster, pod) > time) return false;
  const budgets = pod.active && isDrained(pod) ? budgetsCovering(cluster, pod.shape) : [];
  const { maxUnavailable, minAvailable } = budgets[0]?.spec ?? {};
  return budgets.length <= 1 && maxUnavailable !== 0 && maxUnavailable !== '0%' && minAvailable !== '100%';
}

export function nodeBlocker(cluster: Cluster, node: ClusterNode): Hindrance | null {
  if (annotationOf(cluster, node, DO_NOT_DISRUPT) !== 'true') return null;
  const remedies = withoutAnnotation(`the node ${node.name}`, { node: node.name });
  return blocked(`Disruption is blocked through the "${DO_NOT_DISRUPT}" annotation`, { remedies, isLasting: true });
}

/** What a budget allows; null once one of its pods has changed. All those pods share it. */
interface Leeway {
  disruptionsAllowed: number | null;
}

/** What could keep a pod: its annotation, and the budgets that its eviction would have to pass. */
interface Guarded {
  readonly pod: Pod;
  readonly until: number;
  readonly budgets: readonly PodDisruptionBudget[];
  /** That of the first budget. */
  readonly leeway: Leeway | undefined;
}

const inPodOrder = (a: Guarded, b: Guarded): number => byPodId(a.pod, b.pod);

/** Finds the pods that keep a node. It remembers what it has read until it is told that a pod has changed. */
export class PodBlockers {
  private readonly leeways = new Map<PodDisruptionBudget, Leeway>();
  private readonly guards = new Map<Pod, Guarded>();
  private readonly guarded = new Map<ClusterNode, readonly Guarded[]>();

  constructor(private readonly cluster: Cluster) {}

  forget(pod: Pod): void {
    this.guards.delete(pod);
    if (pod.node) this.guarded.delete(pod.node);
    for (const budget of budgetsCovering(this.cluster, pod.shape)) this.leewayOf(budget).disruptionsAllowed = null;
  }

  on(node: ClusterNode, time: number): Hindrance | null {
    const pods = getOrCreate(this.guarded, node, () =>
      node.pods.map((pod) => this.guardOf(pod)).filter(({ until, leeway }) => until > 0 || leeway !== undefined),
    );
    const keeping = pods.filter((it) => it.until > time || this.isHeld(it)).sort(inPodOrder);
    const annotated = keeping.find(({ until }) => until > time);
    if (annotated) {
      const { pod, until } = annotated;
      const { ref } = pod.workload;
      const remedies = withoutAnnotation(`the pods of ${describeWorkload(ref)}`, { workload: ref });
      const isLasting = until === Infinity && !pod.controller.type.runsToCompletion;
      return blocked(`Pod has "${DO_NOT_DISRUPT}" annotation (Pod=${pod.id})`, { remedies, until, isLasting });
    }
    const { pod, budgets = [] } = keeping[0] ?? {};
    const [budget] = budgets;
    if (pod === undefined || budget === undefined) return null;
    const [ids, held] = [budgets.map(budgetId).join(' '), { pod, budget }];
    if (budgets.length > 1) {
      return blocked(`Eviction does not support multiple PDBs (PodDisruptionBudget(s)=[${ids}])`, {
        held,
        isLasting: true,
      });
    }
    const isLasting = podsUnder(this.cluster, budget).every(({ active, ready }) => ready || !active);
    return blocked(`Pdb prevents pod evictions (PodDisruptionBudget=[${ids}])`, { held, isLasting });
  }

  private guardOf(pod: Pod): Guarded {
    return getOrCreate(this.guards, pod, () => {
      const budgets = pod.active && isDrained(pod) ? budgetsCovering(this.cluster, pod.shape) : [];
      const leeway = budgets[0] && this.leewayOf(budgets[0]);
      return { pod, until: protectedUntil(this.cluster, pod), budgets, leeway };
    });
  }

  private leewayOf(budget: PodDisruptionBudget): Leeway {
    return getOrCreate(this.leeways, budget, (): Leeway => ({ disruptionsAllowed: null }));
  }

  private isHeld({ pod, budgets, leeway }: Guarded): boolean {
    const budget = budgets[0];
    if (budget === undefined || leeway === undefined) return false;
    if (budgets.length > 1) return true;
    leeway.disruptionsAllowed ??= budgetStatus(this.cluster, budget).disruptionsAllowed;
    return leeway.disruptionsAllowed === 0 && (pod.ready || budget.spec?.unhealthyPodEvictionPolicy !== 'AlwaysAllow');
  }
}

export function pinnedNodes(cluster: Cluster, config: Config): Map<ClusterNode, Fate> {
  const pods = new PodBlockers(cluster);
  const pinned = cluster.nodes.all.flatMap((node) => {
    const hindrance =
      config.poolOf(node)?.isStatic === false ? (nodeBlocker(cluster, node) ?? pods.on(node, cluster.takenAt)) : null;
    return hindrance?.isLasting ? [[node, hindrance] as const] : [];
  });
  return new Map(pinned);
}
