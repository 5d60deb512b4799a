import type { Blocker } from '../../contract/drain.js';
import type { PodDisruptionBudget } from '../../kubernetes/index.js';
import { budgetId } from '../../model/budgets.js';
import type { ClusterNode } from '../../model/node.js';
import type { PodShape } from '../../model/pod-shape.js';
import type { Pod } from '../../model/pod.js';
import { judgeEviction } from '../../simulation/eviction-api.js';
import type { NodeDrain } from '../../simulation/kubectl/node-drain.js';
import type { Simulation } from '../../simulation/simulation.js';
import { whyBudgetHolds } from './budget-chain.js';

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
  /** The pod that a controller tries in vain to create. */
  readonly refused: PodShape | null;
  /** The chain from the pod on, up to the cause. */
  readonly chain: string;
  readonly cause: string;
}

export type Finding = Pick<Obstacle, 'code' | 'chain' | 'cause'> &
  Partial<Pick<Obstacle, 'budget' | 'culprit' | 'refused'>>;

export function toBlocker({ code, node, pod, budget, chain, cause }: Obstacle): Blocker {
  const message = `${pod.id} ${chain}: ${cause}`;
  return { code, message, node: node.name, pod: pod.id, budget: budget && budgetId(budget), cause, fix: null };
}

/** Reads the obstacles off the cluster as the simulation has left it. */
export function obstaclesOf(simulation: Simulation, { node, sortings, removals, outcome }: NodeDrain): Obstacle[] {
  if (outcome === 'COMPLETED') return [];
  const obstacles: Obstacle[] = [];
  const add = (pod: Pod, finding: Finding): number =>
    obstacles.push({ node, pod, budget: null, culprit: null, refused: null, ...finding });
  for (const [pod, sorting] of sortings) {
    if (sorting.action === 'REFUSE')
      add(pod, { code: sorting.code, chain: 'makes kubectl refuse the node', cause: sorting.reason });
  }
  for (const { pod, result } of removals.values()) if (result !== 'GONE') add(pod, whyItStays(simulation, pod));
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
  if (rejection.status === 429) return { ...whyBudgetHolds(simulation, pod, rejection), budget: rejection.budget };
  const chain = `is under the budgets ${rejection.budgets.map(budgetId).join(' and ')}`;
  return { code: 'OVERLAPPING_BUDGETS', chain, cause: rejection.cause, budget: rejection.budgets[0] };
}

function timeoutMessage({ cluster }: Simulation, pod: Pod): string {
  return pod.gone && !cluster.rules.pollTimeoutIsGlobal ? 'context deadline exceeded' : 'global timeout reached';
}
