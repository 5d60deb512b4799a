import { groupOf, type PodDisruptionBudget } from '../../kubernetes/index.js';
import { budgetId, budgetsCovering, budgetStatus, type BudgetStatus } from '../../model/budgets.js';
import type { Cluster } from '../../model/cluster.js';
import type { Pod } from '../../model/pod.js';
import type { Session } from '../session.js';
import { postgresPrimary, postgresReplicas } from './cloudnative-pg.js';
import { longhornManager } from './longhorn.js';
import { rookOsds } from './rook.js';
import type { OperatorBudget } from './rule.js';

const OPERATOR_BUDGETS: readonly OperatorBudget[] = [postgresPrimary, postgresReplicas, longhornManager, rookOsds];

export function operatorRuleFor(budget: PodDisruptionBudget): OperatorBudget | undefined {
  return OPERATOR_BUDGETS.find((rule) => rule.claims(budget));
}

/** Who writes the budget, and would undo an edit to it; null where that is a person. */
export function managerOf(budget: PodDisruptionBudget): string | null {
  const owner = budget.metadata.ownerReferences?.find(({ apiVersion }) => groupOf(apiVersion).includes('.'));
  return operatorRuleFor(budget)?.operator ?? (owner ? `the operator of ${owner.kind} ${owner.name}` : null);
}

/** The budget's status as an eviction of this pod meets it, once its operator has seen the cordon. */
export function statusAtEviction(cluster: Cluster, budget: PodDisruptionBudget, pod: Pod): BudgetStatus {
  const status = budgetStatus(cluster, budget);
  const rule = operatorRuleFor(budget);
  if (rule === undefined) return status;
  const isHeld = rule.waitsFor(cluster, pod, budget) !== null;
  if (rule.overrules) return isHeld ? { ...status, disruptionsAllowed: 0 } : status;
  return isHeld || pod.node?.cordoned !== true ? status : { ...status, disruptionsAllowed: 1 };
}

/** Says where an eviction went ahead only because an operator lifts its budget. */
export function warnIfLifted({ cluster, warnings }: Session, pod: Pod): void {
  const [budget] = budgetsCovering(cluster, pod.shape);
  const rule = budget && operatorRuleFor(budget);
  if (!budget || !rule?.note || budgetStatus(cluster, budget).disruptionsAllowed > 0) return;
  // One warning stands for all of an operator's budgets, of which Longhorn has one for each node.
  warnings.add('OPERATOR_LIFTS_BUDGET', rule.operator, `${budgetId(budget)}: ${rule.note.message}`, rule.note.severity);
}
