import type { PodDisruptionBudget } from '../../kubernetes/index.js';
import { budgetId, budgetsCovering, podsUnder } from '../../model/budgets.js';
import { countOf } from '../../base/collections.js';
import { byPodId, type Pod } from '../../model/pod.js';
import { type Controller, describeWorkload, type Workload } from '../../model/workload.js';
import type { EvictionRejection } from '../../simulation/eviction-api.js';
import { managerOf, operatorRuleFor } from '../../simulation/operator-budgets/index.js';
import type { Simulation } from '../../simulation/simulation.js';
import { whyNotCreated, whyNotReady } from '../replacements.js';
import { nextRefusal } from '../uncreated.js';
import type { Finding } from './obstacles.js';

type Held = Extract<EvictionRejection, { status: 429 }>;

const activeIn = (pods: Iterable<Pod>): number => countOf(pods, (pod) => pod.active);

function owedBy({ replacesPods, replicas, pods }: Controller): number {
  return replacesPods ? Math.max(0, replicas - activeIn(pods)) : 0;
}

/** How many more pods the workload has once it is whole; fewer during a rollout's surge. */
function shortfallOf(workload: Workload): number {
  if (workload.type.hasReplicaSets && workload.current?.exists) return workload.replicas - activeIn(workload.pods);
  return workload.controllers.reduce((sum, controller) => sum + owedBy(controller), 0);
}

/** The pods under the budget, and those that were until they went. */
function membersOf({ cluster, recorder }: Simulation, budget: PodDisruptionBudget): Pod[] {
  const gone = [...recorder.departures.keys()].filter(
    (pod) => pod.gone && budgetsCovering(cluster, pod.shape).includes(budget),
  );
  return [...podsUnder(cluster, budget), ...gone].sort(byPodId);
}

/** Follows a budget that allows no disruption to what it waits for. */
export function whyBudgetHolds(simulation: Simulation, pod: Pod, rejection: Held): Finding {
  const { cluster, session } = simulation;
  const { budget, cause } = rejection;
  const rule = operatorRuleFor(budget);
  const awaited = rule?.waitsFor(cluster, pod, budget) ?? null;
  if (rule && awaited !== null) {
    const chain = `is held by the budget ${budgetId(budget)}, whose operator, ${rule.operator}, waits for ${awaited}`;
    const culprit = [...pod.controller.pods, ...podsUnder(cluster, budget)].find((it) => it.active && !it.ready);
    if (culprit === undefined) return { code: 'BUDGET_ALLOWS_NONE', chain, cause };
    return {
      code: culprit.bound ? 'UNREADY_PODS' : 'REPLACEMENT_UNSCHEDULABLE',
      chain,
      cause: whyNotReady(session, culprit),
      culprit,
    };
  }
  const finding = whyFiguresHold(simulation, pod, rejection);
  const manager = managerOf(budget);
  if (manager !== null && rule === undefined && finding.code === 'BUDGET_ALLOWS_NONE') {
    const message = `It is managed by ${manager}, which may move the pod or lift the budget during a drain. That is not modelled.`;
    session.warnings.add('OPERATOR_MANAGES_BUDGET', budgetId(budget), message);
  }
  return finding;
}

function whyFiguresHold(simulation: Simulation, pod: Pod, { budget, counts, cause }: Held): Finding {
  const { session } = simulation;
  const held = `is held by the budget ${budgetId(budget)}`;
  if (counts.syncFailure !== null) {
    return { code: 'BUDGET_SYNC_FAILED', chain: `${held}, which cannot be worked out`, cause: counts.syncFailure };
  }
  if (counts.expectedPods === 0) {
    return { code: 'BUDGET_ALLOWS_NONE', chain: `${held}, which expects no pods and so allows no disruption`, cause };
  }

  const members = membersOf(simulation, budget);
  const active = members.filter((member) => member.active && !member.gone);
  const workloads = [...new Set(members.map((member) => member.workload))];
  const atFullHealth = workloads.reduce(
    (sum, workload) => sum + shortfallOf(workload) + workload.unseenReplicas,
    active.length,
  );
  if (atFullHealth <= counts.desiredHealthy) {
    const chain = `${held}, which allows no disruption even with every pod Ready`;
    return { code: 'BUDGET_ALLOWS_NONE', chain, cause };
  }

  const waitsFor = (culprit: Pod): string =>
    `${held}, which waits for ${culprit.simulated ? 'the replacement ' : ''}${culprit.id}`;
  const unready = active.filter((member) => !member.ready);
  const stranded = unready.find((member) => !member.bound) ?? unready.find((member) => member.withoutIp);
  if (stranded) {
    return {
      code: stranded.bound ? 'REPLACEMENT_WITHOUT_IP' : 'REPLACEMENT_UNSCHEDULABLE',
      chain: `${waitsFor(stranded)}, which ${stranded.bound ? 'never starts' : 'fits nowhere'}`,
      cause: whyNotReady(session, stranded),
      culprit: stranded,
    };
  }

  const owing = workloads.flatMap(({ controllers }) => controllers).find((controller) => owedBy(controller) > 0);
  const refusal = owing && nextRefusal(session, owing);
  const culprit = pod.ready ? unready[0] : pod;
  if (culprit && !refusal) {
    const chain = `${culprit === pod ? `${held}, which waits for the pod itself` : waitsFor(culprit)} to be Ready`;
    return { code: 'UNREADY_PODS', chain, cause: `${cause}; ${whyNotReady(session, culprit)}`, culprit };
  }
  const short = workloads.find(({ unseenReplicas }) => unseenReplicas > 0);
  if (short && !owing) {
    const chain = `${held}, whose status counts ${short.unseenReplicas} more pod(s) than ${describeWorkload(short.ref)} has made`;
    return { code: 'REPLACEMENT_NOT_CREATED', chain, cause };
  }
  return {
    code: 'REPLACEMENT_NOT_CREATED',
    chain: `${held}, which waits for a replacement that is never created`,
    ...(refusal ?? { cause: owing ? whyNotCreated(session, owing) : cause }),
  };
}
