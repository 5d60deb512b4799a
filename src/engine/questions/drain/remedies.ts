import type { Fix } from '../../contract/common.js';
import type { DrainRequest } from '../../contract/drain.js';
import type { PodDisruptionBudget } from '../../kubernetes/index.js';
import type { ClusterNode } from '../../model/node.js';
import { managerOf } from '../../simulation/operator-budgets/index.js';
import type { Simulation } from '../../simulation/simulation.js';
import { together } from '../fixes/fix.js';
import { addingNodes, isOnlyCordoned, uncordoning } from '../fixes/nodes.js';
import { largerQuotas } from '../fixes/quota.js';
import { looserBudgets, moreReplicas, narrowerBudgets, releasingUnreadyPods } from './budget-remedies.js';
import type { Obstacle, ObstacleCode } from './obstacles.js';

/** Obstacles with one cause, in the cluster as a drain has left it. */
export interface Situation {
  readonly simulation: Simulation;
  readonly selector: DrainRequest['selector'];
  readonly drained: ReadonlySet<ClusterNode>;
  readonly obstacle: Obstacle;
  /** How many pods are held in the same way. */
  readonly held: number;
}

type Remedy = (situation: Situation) => Fix[];

/** Marks the nodes that a fix adds, so that the drain's selector can leave them out. */
const SPARE_LABEL = 'stowage/spare';

export const NO_TIMEOUT: Fix = { description: 'Drop --timeout.', request: { timeoutSeconds: 0 } };

function flag(request: Partial<DrainRequest>, description: string): Remedy {
  return () => [{ description, request }];
}

const bypassBudgets = flag({ disableEviction: true }, 'Add --disable-eviction, which ignores every budget.');

const uncordon: Remedy = ({ simulation: { cluster, session }, drained, obstacle: { culprit } }) => {
  if (culprit === null) return [];
  const cycle = session.scheduler.cycleFor(culprit);
  const idle = cluster.nodes.all.find((node) => !drained.has(node) && isOnlyCordoned(cycle, node));
  return idle ? [uncordoning([idle.name])] : [];
};

const freeAutoscaler: Remedy = ({ simulation: { session }, obstacle: { culprit } }) =>
  culprit ? (session.autoscaler?.remedies(session, culprit).flat() ?? []) : [];

/** One node, else two, else one for each that is drained. */
const addNodes: Remedy = ({ selector, drained, obstacle: { node } }) =>
  [...new Set([1, 2, Math.max(2, drained.size)])].map((count) => {
    if (selector === undefined) return addingNodes(node.name, count);
    const { description, request } = addingNodes(node.name, count, { [SPARE_LABEL]: 'true' });
    const narrowed = [selector.trim(), `!${SPARE_LABEL}`].filter(Boolean).join();
    return { description, request: { ...request, selector: selector.includes(SPARE_LABEL) ? selector : narrowed } };
  });

const raiseQuota: Remedy = ({ simulation, obstacle: { refused } }) => {
  const quotas = refused && largerQuotas(simulation.cluster, refused, 2);
  return quotas ? [quotas.at(0), quotas.at(1)] : [];
};

/** An operator would undo an edit to its budget, and raises the budget with the replicas. */
const isEditable = (budget: PodDisruptionBudget | null): budget is PodDisruptionBudget =>
  budget !== null && managerOf(budget) === null;

const scaleUp: Remedy = ({ simulation, obstacle: { budget, pod } }) =>
  isEditable(budget) ? moreReplicas(simulation.cluster, budget, pod) : [];

const loosen: Remedy = ({ simulation, obstacle: { budget }, held }) =>
  isEditable(budget) ? looserBudgets(simulation.cluster, budget, held) : [];

const releaseUnready: Remedy = ({ obstacle: { budget, pod } }) =>
  isEditable(budget) && !pod.ready ? [releasingUnreadyPods(budget)] : [];

const narrow: Remedy = ({ simulation, obstacle: { pod } }) => {
  const fixes = narrowerBudgets(simulation.cluster, pod);
  return fixes.length > 0 ? [together(fixes)] : [];
};

/** For each obstacle, the least drastic first. */
const REMEDIES: Readonly<Record<ObstacleCode, readonly Remedy[]>> = {
  DAEMONSET_POD: [flag({ ignoreDaemonSets: true }, 'Add --ignore-daemonsets.')],
  DAEMONSET_MISSING: [flag({ force: true }, 'Add --force; pods that have no controller are gone for good.')],
  NO_CONTROLLER: [flag({ force: true }, 'Add --force; pods that have no controller are gone for good.')],
  LOCAL_STORAGE: [flag({ deleteEmptyDirData: true }, 'Add --delete-emptydir-data; that data is lost.')],
  OVERLAPPING_BUDGETS: [narrow, bypassBudgets],
  BUDGET_SYNC_FAILED: [loosen, bypassBudgets],
  BUDGET_ALLOWS_NONE: [releaseUnready, scaleUp, loosen, bypassBudgets],
  REPLACEMENT_UNSCHEDULABLE: [uncordon, freeAutoscaler, addNodes, loosen, bypassBudgets],
  REPLACEMENT_WITHOUT_IP: [addNodes, loosen, bypassBudgets],
  REPLACEMENT_NOT_CREATED: [raiseQuota, loosen, bypassBudgets],
  UNREADY_PODS: [releaseUnready, scaleUp, loosen, bypassBudgets],
  STUCK_TERMINATING: [
    flag(
      { skipWaitForDeleteTimeoutSeconds: 60 },
      'Add --skip-wait-for-delete-timeout=60, so that kubectl stops waiting for pods that are overdue.',
    ),
  ],
  TIMEOUT_TOO_SHORT: [() => [NO_TIMEOUT]],
};

/** What might clear the obstacle. None of it has been tried. */
export function remediesFor(situation: Situation): Fix[] {
  return REMEDIES[situation.obstacle.code].flatMap((remedy) => remedy(situation));
}
