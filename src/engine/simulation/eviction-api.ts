import type { PodDisruptionBudget } from '../kubernetes/index.js';
import { budgetsCovering, type BudgetStatus } from '../model/budgets.js';
import type { Cluster } from '../model/cluster.js';
import type { Pod } from '../model/pod.js';
import { statusAtEviction } from './operator-budgets/index.js';

export const VIOLATES_BUDGET = "Cannot evict pod as it would violate the pod's disruption budget.";
const NO_EVICTIONS = 'does not allow evicting pods currently';
const SEVERAL_BUDGETS =
  'This pod has more than one PodDisruptionBudget, which the eviction subresource does not support.';

export type EvictionRejection =
  | { readonly status: 500; readonly cause: string; readonly budgets: readonly PodDisruptionBudget[] }
  | {
      readonly status: 429;
      readonly cause: string;
      readonly budget: PodDisruptionBudget;
      readonly counts: BudgetStatus;
      /** The budget has never been synced, and the answer carries a Retry-After. */
      readonly stale: boolean;
    };

/**
 * Why the Eviction API would turn the pod down now; null if it would delete it.
 * Mirrors pkg/registry/core/pod/storage/eviction.go.
 */
export function judgeEviction(cluster: Cluster, pod: Pod): EvictionRejection | null {
  if (!pod.active || pod.phase === 'Pending') return null;
  const budgets = budgetsCovering(cluster, pod.shape);
  const [budget] = budgets;
  if (budget === undefined) return null;
  if (budgets.length > 1) return { status: 500, cause: SEVERAL_BUDGETS, budgets };

  const counts = statusAtEviction(cluster, budget, pod);
  const { currentHealthy, desiredHealthy, disruptionsAllowed, syncFailure } = counts;
  if (!pod.ready && budget.spec?.unhealthyPodEvictionPolicy === 'AlwaysAllow') return null;
  if (!pod.ready && currentHealthy >= desiredHealthy && desiredHealthy > 0) return null;
  if (disruptionsAllowed > 0) return null;

  const subject = `The disruption budget ${budget.metadata.name}`;
  const stale = syncFailure !== null && (budget.status?.observedGeneration ?? 0) < (budget.metadata.generation ?? 1);
  const cause = `${subject} ${stale ? 'is still being processed by the server.' : whyRefused(cluster, counts)}`;
  return { status: 429, cause, budget, counts, stale };
}

function whyRefused({ rules }: Cluster, { currentHealthy, desiredHealthy, syncFailure }: BudgetStatus): string {
  const figures = `needs ${desiredHealthy} healthy pods and has ${currentHealthy} currently`;
  if (!rules.tellsWhyBudgetRefuses) return figures;
  if (syncFailure !== null) return `${NO_EVICTIONS} because it failed sync: ${syncFailure}`;
  // The condition's only other reason, InsufficientPods, has no message, and so is not quoted.
  return currentHealthy <= desiredHealthy ? figures : NO_EVICTIONS;
}
