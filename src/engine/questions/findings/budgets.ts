import type { PodDisruptionBudget } from '../../kubernetes/index.js';
import { budgetId, budgetsCovering, budgetStatus, type BudgetStatus, podsUnder } from '../../model/budgets.js';
import { firstBy } from '../../base/collections.js';
import type { Cluster } from '../../model/cluster.js';
import { byPodId, type Pod } from '../../model/pod.js';
import { warnIfUnknown } from '../../model/warnings.js';
import { describeWorkload } from '../../model/workload.js';
import { replicasOf } from '../../simulation/apply-workload.js';
import { managerOf, operatorRuleFor } from '../../simulation/operator-budgets/index.js';
import { scalesByHand } from '../changes.js';
import type { Audit, Observation, Remedy } from './audit.js';

function about(
  budget: PodDisruptionBudget,
  { workload }: Pod,
): Pick<Observation, 'subject' | 'namespace' | 'workload' | 'node'> {
  const subject = `PodDisruptionBudget ${budgetId(budget)}`;
  return { subject, namespace: workload.ref.namespace, workload: workload.ref, node: null };
}

function loosened({ metadata: { name, namespace }, spec }: PodDisruptionBudget): Remedy {
  const { selector, unhealthyPodEvictionPolicy } = spec ?? {};
  const manifest = JSON.stringify({
    apiVersion: 'policy/v1',
    kind: 'PodDisruptionBudget',
    metadata: { name, namespace },
    spec: { selector, maxUnavailable: 1, unhealthyPodEvictionPolicy },
  });
  return { description: 'Set the budget to maxUnavailable: 1', changes: [{ apply: { manifest } }] };
}

function oneMoreReplica({ workload }: Pod): Remedy[] {
  if (!scalesByHand(workload)) return [];
  const replicas = replicasOf(workload) + 1;
  const description = `Scale ${describeWorkload(workload.ref)} to ${replicas} replicas`;
  return [{ description, changes: [{ scale: { workload: workload.ref, replicas } }] }];
}

function whyClosed({ syncFailure, desiredHealthy, currentHealthy, expectedPods }: BudgetStatus): string {
  if (syncFailure !== null) return `it cannot be worked out: ${syncFailure}`;
  if (expectedPods === 0) return 'it expects no pods, as none of them has a controller to take the number from';
  if (desiredHealthy >= expectedPods)
    return `it wants ${desiredHealthy} healthy pod(s) of ${expectedPods}, so it never will`;
  return `it wants ${desiredHealthy} healthy pod(s), and only ${currentHealthy} of ${expectedPods} are`;
}

/** No fix is offered, since the operator would undo it. */
function closedByOperator(
  cluster: Cluster,
  budget: PodDisruptionBudget,
  pod: Pod,
  status: BudgetStatus,
): Observation[] {
  const rule = operatorRuleFor(budget);
  const awaited = rule?.waitsFor(cluster, pod, budget) ?? null;
  if (rule && awaited === null) return [];
  const isLasting =
    rule !== undefined && pod.controller.replicas === 1 && status.currentHealthy === status.expectedPods;
  const outlook = rule
    ? `Its operator, ${rule.operator}, waits for ${awaited ?? ''}. Until then a drain of ${pod.node?.name ?? 'its node'} would hang.`
    : `It is managed by ${managerOf(budget) ?? ''}. A drain would hang unless that lifts it or moves the pods.`;
  return [
    {
      code: 'BUDGET_ALLOWS_NO_DISRUPTION',
      severity: isLasting ? 'ERROR' : 'WARNING',
      ...about(budget, pod),
      message: `It allows no eviction${rule ? '' : `: ${whyClosed(status)}`}. ${outlook}`,
    },
  ];
}

export const closedBudgets: Audit = (session, { namespace }) => {
  const { cluster } = session;
  const { objects } = cluster;
  warnIfUnknown(session, 'PodDisruptionBudget', 'no budget was audited');
  const budgets =
    namespace === undefined
      ? objects.listEverywhere('PodDisruptionBudget')
      : objects.list('PodDisruptionBudget', namespace);
  return budgets.flatMap((budget): Observation | Observation[] => {
    const status = budgetStatus(cluster, budget);
    if (status.disruptionsAllowed > 0) return [];
    // A drain leaves DaemonSet pods alone, so a budget that has only those blocks nothing.
    const evictable = podsUnder(cluster, budget).filter(
      (pod) => pod.active && pod.bound && !pod.controller.type.perNode,
    );
    const pod = firstBy(evictable, byPodId);
    if (pod === undefined) return [];
    if (managerOf(budget) !== null) return closedByOperator(cluster, budget, pod, status);
    return {
      code: 'BUDGET_ALLOWS_NO_DISRUPTION',
      severity: status.syncFailure !== null || status.desiredHealthy >= status.expectedPods ? 'ERROR' : 'WARNING',
      ...about(budget, pod),
      message: `It allows no eviction: ${whyClosed(status)}. A drain of a node with one of its Ready pods would hang.`,
      mending: {
        remedies: [...oneMoreReplica(pod), loosened(budget)],
        isMended() {
          const now = objects.get('PodDisruptionBudget', budget.metadata.name, budget.metadata.namespace);
          return budgetStatus(cluster, now ?? budget).disruptionsAllowed > 0;
        },
      },
    };
  });
};

export const overlappingBudgets: Audit = ({ cluster }, { workloads }) => {
  const found = new Map<string, Observation>();
  for (const workload of workloads) {
    const pods = workload.pods.filter((pod) => pod.active && budgetsCovering(cluster, pod.shape).length > 1);
    for (const pod of pods.sort(byPodId)) {
      const budgets = budgetsCovering(cluster, pod.shape);
      const names = budgets.map(budgetId).join(' and ');
      if (budgets[0] === undefined || found.has(names)) continue;
      found.set(names, {
        code: 'OVERLAPPING_BUDGETS',
        severity: 'ERROR',
        ...about(budgets[0], pod),
        message: `${names} cover the same pods, such as ${pod.id}. The Eviction API answers 500 for those, so a drain fails. Delete one, or narrow its selector.`,
      });
    }
  }
  return [...found.values()];
};
