import { scaled } from '../base/int-or-percent.js';
import type { PodDisruptionBudget } from '../kubernetes/index.js';
import type { Cluster } from './cluster.js';
import { byName, firstBy, getOrCreate } from '../base/collections.js';
import { derived } from './derived.js';
import type { PodShape } from './pod-shape.js';
import { byPodId, type Pod } from './pod.js';
import { SelectorIndex } from './selector-index.js';
import type { GroupKind } from './workload-kinds/workload-kind.js';
import type { Controller, Workload } from './workload.js';

export interface BudgetStatus {
  readonly expectedPods: number;
  readonly currentHealthy: number;
  readonly desiredHealthy: number;
  readonly disruptionsAllowed: number;
  /** Why the disruption controller cannot work the status out. The counts are then the last ones that it wrote. */
  readonly syncFailure: string | null;
}

export function budgetId({ metadata }: PodDisruptionBudget): string {
  return `${metadata.namespace ?? ''}/${metadata.name}`;
}

const coverings = derived(
  () => ({
    byShape: new WeakMap<PodShape, readonly PodDisruptionBudget[]>(),
    byNamespace: new Map<string, SelectorIndex<PodDisruptionBudget>>(),
  }),
  ({ objects }: Cluster) => objects.versionOf('PodDisruptionBudget'),
);

/** By name. */
export function budgetsCovering(cluster: Cluster, shape: PodShape): readonly PodDisruptionBudget[] {
  const { byShape, byNamespace } = coverings(cluster);
  const known = byShape.get(shape);
  if (known) return known;
  const index = getOrCreate(byNamespace, shape.namespace, () => {
    const budgets = cluster.objects.list('PodDisruptionBudget', shape.namespace);
    return new SelectorIndex(
      budgets.sort((a, b) => byName(a.metadata, b.metadata)),
      ({ spec }) => spec?.selector,
    );
  });
  return getOrCreate(byShape, shape, () => index.selecting(shape.labels));
}

export function podsUnder(cluster: Cluster, { metadata, spec }: PodDisruptionBudget): Pod[] {
  const pods: Pod[] = [];
  for (const shape of cluster.shapes.matching(metadata.namespace ?? '', spec?.selector)) {
    for (const pod of shape.pods) pods.push(pod);
  }
  return pods;
}

/** What the disruption controller would write, given the pods as they are now. */
export function budgetStatus(cluster: Cluster, budget: PodDisruptionBudget): BudgetStatus {
  const { minAvailable, maxUnavailable } = budget.spec ?? {};
  const pods = podsUnder(cluster, budget);
  const needsScale = maxUnavailable !== undefined || typeof minAvailable === 'string';
  const expectedPods = needsScale ? totalScale(pods, budget) : minAvailable === undefined ? 0 : pods.length;
  if (typeof expectedPods === 'string') {
    const { expectedPods: lastExpected = 0, currentHealthy = 0, desiredHealthy = 0 } = budget.status ?? {};
    return {
      expectedPods: lastExpected,
      currentHealthy,
      desiredHealthy,
      disruptionsAllowed: 0,
      syncFailure: expectedPods,
    };
  }

  const desiredHealthy =
    maxUnavailable === undefined
      ? scaled(minAvailable ?? 0, expectedPods, Math.ceil)
      : Math.max(0, expectedPods - scaled(maxUnavailable, expectedPods, Math.ceil));
  let currentHealthy = 0;
  for (const pod of pods) if (pod.healthy) currentHealthy++;
  const disruptionsAllowed = expectedPods === 0 ? 0 : Math.max(0, currentHealthy - desiredHealthy);
  return { expectedPods, currentHealthy, desiredHealthy, disruptionsAllowed, syncFailure: null };
}

function lacksScale({ kind, group }: GroupKind): string {
  return `${kind.toLowerCase()}s.${group} does not implement the scale subresource`;
}

/** The replicas that the pods' controllers want in all, or why that cannot be known. */
function totalScale(pods: readonly Pod[], budget: PodDisruptionBudget): number | string {
  const controllers = new Set<Controller>();
  let last: Controller | undefined;
  for (const { controller } of pods) {
    if (controller !== last && controller.type.replacesPods) controllers.add(controller);
    last = controller;
  }

  const workloads = new Set<Workload>();
  let total = 0;
  for (const controller of controllers) {
    const { type, workload } = controller;
    if (!type.hasScale) return lacksScale(type);
    if (!controller.exists) return `found no controllers for pod "${firstBy(controller.pods, byPodId)?.name ?? ''}"`;
    // Whether an operator's resource can be scaled shows only in what the real controller made of this budget.
    if (type.listedAs === null && budget.status?.expectedPods === 0) return lacksScale(workload.ref);
    // The controller looks through a ReplicaSet to its Deployment, and to no other owner.
    const { hasReplicaSets, listedAs, makes } = workload.type;
    const countsWhole = hasReplicaSets && (listedAs !== null || makes === null);
    if (!countsWhole) total += controller.replicas;
    if (!workloads.has(workload)) total += workload.unseenReplicas + (countsWhole ? workload.replicas : 0);
    workloads.add(workload);
  }
  return total;
}

/**
 * Where the snapshot lacks a workload's object, its replicas are taken from its pods, and only a budget's status shows
 * that it wants more. With 3 pods and `expectedPods: 4`, one is unseen, unless the status also counts 4 healthy ones:
 * then the snapshot lacks that pod, and it bears on nothing.
 */
export function learnUnseenReplicas(cluster: Cluster): void {
  for (const budget of cluster.objects.listEverywhere('PodDisruptionBudget')) {
    const { expectedPods = 0, currentHealthy = 0, observedGeneration = Infinity } = budget.status ?? {};
    const { minAvailable, maxUnavailable } = budget.spec ?? {};
    const goesByScale = maxUnavailable !== undefined || typeof minAvailable === 'string';
    if (!goesByScale || expectedPods === 0 || observedGeneration < (budget.metadata.generation ?? 0)) continue;
    const guessed = podsUnder(cluster, budget).filter(
      ({ controller, workload }) => controller.replacesPods && controller.object === null && workload.object === null,
    );
    const workload = firstBy(guessed, byPodId)?.workload;
    if (workload === undefined) continue;
    const own = budgetStatus(cluster, budget);
    const missing = expectedPods - own.expectedPods;
    const leftOut = Math.min(Math.max(0, missing), Math.max(0, currentHealthy - own.currentHealthy));
    if (own.syncFailure === null) workload.unseenReplicas += missing - leftOut;
  }
}
