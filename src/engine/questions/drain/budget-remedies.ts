import { scaled } from '../../base/int-or-percent.js';
import type { Fix } from '../../contract/common.js';
import type { PodDisruptionBudget, Requirement } from '../../kubernetes/index.js';
import { budgetId, budgetsCovering, budgetStatus, podsUnder } from '../../model/budgets.js';
import type { Cluster } from '../../model/cluster.js';
import { countOf } from '../../base/collections.js';
import { labelOf } from '../../kubernetes/labels.js';
import type { Pod } from '../../model/pod.js';
import { requirementsOf } from '../../kubernetes/selectors.js';
import { describeWorkload } from '../../model/workload.js';
import { replicasOf } from '../../simulation/apply-workload.js';
import { managerOf } from '../../simulation/operator-budgets/index.js';
import { scalesByHand } from '../changes.js';
import { changing, reapplying } from '../fixes/fix.js';

const MOST_EXTRA_REPLICAS = 3;

/** The fewest extra replicas with which the budget has one to spare, if a few are enough. */
export function moreReplicas(cluster: Cluster, budget: PodDisruptionBudget, { workload }: Pod): Fix[] {
  const minAvailable = budget.spec?.minAvailable;
  // Under `maxUnavailable` each new replica is one more that the budget wants.
  if (minAvailable === undefined || !scalesByHand(workload) || workload.type.runsToCompletion) return [];
  const { currentHealthy, expectedPods } = budgetStatus(cluster, budget);
  for (let extra = 1; extra <= MOST_EXTRA_REPLICAS; extra++) {
    if (currentHealthy + extra <= scaled(minAvailable, expectedPods + extra, Math.ceil)) continue;
    const replicas = replicasOf(workload) + extra;
    const description = `Scale ${describeWorkload(workload.ref)} to ${replicas} replicas.`;
    return [changing(description, { scale: { workload: workload.ref, replicas } })];
  }
  return [];
}

/** The budget with room for one more disruption, then for all the `held` pods at once, then for any number. */
export function looserBudgets(cluster: Cluster, budget: PodDisruptionBudget, held: number): Fix[] {
  const { expectedPods, syncFailure } = budgetStatus(cluster, budget);
  const { selector, maxUnavailable, unhealthyPodEvictionPolicy } = budget.spec ?? {};
  const healthy = countOf(podsUnder(cluster, budget), (pod) => pod.healthy);
  // A whole `minAvailable` is the one form that needs no owner with a scale.
  const keepsForm = maxUnavailable !== undefined && expectedPods > 0 && syncFailure === null;
  const floors = new Set([healthy - 1, healthy - held, 0].map((floor) => Math.max(0, floor)));
  return [...floors].map((floor) => {
    const [field, value] = keepsForm ? ['maxUnavailable', expectedPods - floor] : ['minAvailable', floor];
    const description = `Loosen the budget ${budgetId(budget)} to ${field}: ${value}.`;
    return reapplying(description, budget, { selector, [field]: value, unhealthyPodEvictionPolicy });
  });
}

export function releasingUnreadyPods(budget: PodDisruptionBudget): Fix {
  const description = `Set unhealthyPodEvictionPolicy: AlwaysAllow in the budget ${budgetId(budget)}.`;
  return reapplying(description, budget, { ...budget.spec, unhealthyPodEvictionPolicy: 'AlwaysAllow' });
}

/** Leaves the pod to an operator's budget, or else the one with the fewest pods, and takes it out of the others. */
export function narrowerBudgets(cluster: Cluster, { shape }: Pod): Fix[] {
  const [kept, ...others] = budgetsCovering(cluster, shape).toSorted(
    (a, b) =>
      Number(managerOf(b) !== null) - Number(managerOf(a) !== null) ||
      podsUnder(cluster, a).length - podsUnder(cluster, b).length,
  );
  const keys = [...requirementsOf(kept?.spec?.selector ?? {}).map(({ key }) => key), ...Object.keys(shape.labels)];
  const key = keys.find((candidate) => labelOf(shape.labels, candidate) !== undefined);
  if (key === undefined) return [];
  const value = labelOf(shape.labels, key) ?? '';
  const exclusion: Requirement = { key, operator: 'NotIn', values: [value] };
  if (others.some((budget) => managerOf(budget) !== null)) return [];
  return others.map((budget) => {
    const { selector = {} } = budget.spec ?? {};
    const matchExpressions = [...(selector.matchExpressions ?? []), exclusion];
    const description = `Take the pods with ${key}=${value} out of the budget ${budgetId(budget)}.`;
    return reapplying(description, budget, { ...budget.spec, selector: { ...selector, matchExpressions } });
  });
}
