import type { PodDisruptionBudget } from '../kubernetes/index.js';
import { budgetId, budgetsCovering, budgetStatus, podsUnder } from '../model/budgets.js';
import type { Cluster } from '../model/cluster.js';
import { defineCheck, oneFact, UNCHECKED } from './check.js';

const CAUSES = {
  expectedPods: 'A controller of its pods is missing from the snapshot, or reports another scale.',
  desiredHealthy: 'The budget has changed since its status was written.',
  currentHealthy: 'The snapshot lacks some of its pods, or one turned Ready or unready while it was taken.',
  disruptionsAllowed: 'The disruption controller could not work the budget out, or is not running.',
} as const;

/** The disruption controller has seen the budget as it is, and counts no eviction that is under way. */
function isSettled({ metadata, status }: PodDisruptionBudget): boolean {
  if (status === undefined || Object.keys(status.disruptedPods ?? {}).length > 0) return false;
  return metadata.generation === undefined || status.observedGeneration === metadata.generation;
}

/** A pod's changes reach only one of its budgets, so the others' statuses go stale. No eviction reads them either. */
function overlaps(cluster: Cluster, budget: PodDisruptionBudget): boolean {
  return podsUnder(cluster, budget).some(({ shape }) => budgetsCovering(cluster, shape).length > 1);
}

/** Each budget's status is the one that its pods give. */
export const budgets = defineCheck<PodDisruptionBudget>({
  code: 'BUDGET_STATUS',
  all: ({ objects }) => objects.listEverywhere('PodDisruptionBudget'),
  touched: (cluster, { evicted }) =>
    [...evicted].flatMap(({ pods }) => pods.flatMap(({ shape }) => budgetsCovering(cluster, shape))),
  compare(cluster, budget) {
    if (!isSettled(budget) || overlaps(cluster, budget)) return UNCHECKED;
    const [recorded = {}, modelled] = [budget.status, budgetStatus(cluster, budget)];
    const fields = Object.keys(CAUSES) as (keyof typeof CAUSES)[];
    const differing = fields.filter((field) => (recorded[field] ?? modelled[field]) !== modelled[field]);
    const [first] = differing;
    const figures = differing.map(
      (field) => `${field} ${recorded[field] ?? 0}, where the model has ${modelled[field]}`,
    );
    const subject = `PodDisruptionBudget ${budgetId(budget)}`;
    return oneFact(subject, first ? `The status of ${subject} has ${figures.join('; ')}. ${CAUSES[first]}` : null);
  },
});
