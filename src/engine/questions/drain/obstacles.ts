import type { Blocker } from '../../contract/drain.js';
import type { PodDisruptionBudget } from '../../kubernetes/index.js';
import { budgetId, podsUnder } from '../../model/budgets.js';
import type { ClusterNode } from '../../model/node.js';
import { byPodId, type Pod } from '../../model/pod.js';
import { type EvictionRejection, judgeEviction } from '../../simulation/eviction-api.js';
import type { NodeDrain } from '../../simulation/kubectl/node-drain.js';
import type { Simulation } from '../../simulation/simulation.js';
import { owesPod, whyNotCreated, whyNotReady } from '../replacements.js';

export type ObstacleCode =
  | 'DAEMONSET_POD'
  | 'DAEMONSET_MISSING'
  | 'LOCAL_STORAGE'
  | 'NO_CONTROLLER'
  | 'OVERLAPPING_BUDGETS'
  | 'BUDGET_SYNC_FAILED'
  | 'BUDGET_ALLOWS_NONE'
  | 'REPLACEMENT_UNSCHEDULABLE'
  | 'REPLACEMENT_WITHOUT_IP'
  | 'REPLACEMENT_NOT_CREATED'
  | 'UNREADY_PODS'
  | 'STUCK_TERMINATING'
  | 'TIMEOUT_TOO_SHORT';

/** Why one pod stays on its node. */
export interface Obstacle {
  readonly code: ObstacleCode;
  readonly node: ClusterNode;
  readonly pod: Pod;
  readonly budget: PodDisruptionBudget | null;
  /** The pod at the end of the chain, which is not Ready. */
  readonly culprit: Pod | null;
  /** The chain from the pod on, up to the cause. */
  readonly chain: string;
  readonly cause: string;
}

type Finding = Pick<Obstacle, 'code' | 'chain' | 'cause'> & Partial<Pick<Obstacle, 'budget' | 'culprit'>>;

export function toBlocker({ code, node, pod, budget, chain, cause }: Obstacle): Blocker {
  const message = `${pod.id} ${chain}: ${cause}`;
  return { code, message, node: node.name, pod: pod.id, budget: budget && budgetId(budget), cause, fix: null };
}

/** Reads the obstacles off the cluster as the simulation has left it. */
export function obstaclesOf(simulation: Simulation, { node, sortings, removals, outcome }: NodeDrain): Obstacle[] {
  if (outcome === 'COMPLETED') return [];
  const obstacles: Obstacle[] = [];
  const add = (pod: Pod, finding: Finding): number =>
    obstacles.push({ node, pod, budget: null, culprit: null, ...finding });
  for (const [pod, sorting] of sortings) {
    if (sorting.action === 'REFUSE')
      add(pod, { code: sorting.code, chain: 'makes kubectl refuse the node', cause: sorting.reason });
  }
  for (const [pod, { result }] of removals) if (result !== 'GONE') add(pod, whyItStays(simulation, pod));
  return obstacles;
}

function whyItStays(simulation: Simulation, pod: Pod): Finding {
  if (pod.terminating && !pod.gone) {
    const finalizers = pod.notes?.finalizers?.join(', ') ?? '';
    const cause =
      pod.node?.alive === false
        ? "the node's kubelet does not answer"
        : `nothing removes its finalizers: ${finalizers}`;
    return { code: 'STUCK_TERMINATING', chain: 'never finishes terminating', cause };
  }
  const rejection = pod.gone ? null : judgeEviction(simulation.cluster, pod);
  if (rejection === null) {
    return { code: 'TIMEOUT_TOO_SHORT', chain: 'would leave with more time', cause: timeoutMessage(simulation, pod) };
  }
  if (rejection.status === 429) return { ...whyBudgetHolds(simulation, rejection), budget: rejection.budget };
  const chain = `is under the budgets ${rejection.budgets.map(budgetId).join(' and ')}`;
  return { code: 'OVERLAPPING_BUDGETS', chain, cause: rejection.cause, budget: rejection.budgets[0] };
}

function timeoutMessage({ cluster }: Simulation, pod: Pod): string {
  return pod.gone && !cluster.rules.pollTimeoutIsGlobal ? 'context deadline exceeded' : 'global timeout reached';
}

function whyBudgetHolds(
  { cluster, session }: Simulation,
  rejection: Extract<EvictionRejection, { status: 429 }>,
): Finding {
  const { budget, counts } = rejection;
  const held = `is held by the budget ${budgetId(budget)}`;
  if (counts.syncFailure !== null) {
    return { code: 'BUDGET_SYNC_FAILED', chain: `${held}, which cannot be worked out`, cause: counts.syncFailure };
  }

  const pods = podsUnder(cluster, budget).sort(byPodId);
  const owing = pods
    .map(({ controller }) => controller)
    .find((controller) => controller.kind !== 'Job' && owesPod(controller));
  const unready = pods.filter((pod) => pod.active && !pod.ready);
  const atBest = Math.max(counts.currentHealthy + unready.length, owing ? counts.expectedPods + 1 : 0);
  const wantsAll = owing
    ? counts.desiredHealthy >= owing.replicas && counts.desiredHealthy >= counts.expectedPods
    : false;
  if (
    counts.expectedPods === 0 ||
    atBest <= counts.desiredHealthy ||
    (wantsAll && unready.length === 0 && !owing?.refusal)
  ) {
    return {
      code: 'BUDGET_ALLOWS_NONE',
      chain: `${held}, which allows no disruption even with every pod Ready`,
      cause: rejection.cause,
    };
  }

  const culprit =
    unready.find((pod) => !pod.bound) ??
    unready.find((pod) => pod.withoutIp) ??
    (owing?.refusal ? undefined : unready[0]);
  if (culprit === undefined) {
    const cause = owing ? whyNotCreated(session, owing) : rejection.cause;
    return {
      code: 'REPLACEMENT_NOT_CREATED',
      chain: `${held}, which waits for a replacement that is never created`,
      cause,
    };
  }
  const waits = `${held}, which waits for ${culprit.simulated ? 'the replacement ' : ''}${culprit.id}`;
  const cause = whyNotReady(session, culprit);
  if (!culprit.bound)
    return { code: 'REPLACEMENT_UNSCHEDULABLE', chain: `${waits}, which fits nowhere`, cause, culprit };
  if (culprit.withoutIp)
    return { code: 'REPLACEMENT_WITHOUT_IP', chain: `${waits}, which never starts`, cause, culprit };
  return { code: 'UNREADY_PODS', chain: `${waits} to be Ready`, cause: `${rejection.cause}; ${cause}`, culprit };
}
