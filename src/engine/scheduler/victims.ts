import type { PodDisruptionBudget } from '../kubernetes/index.js';
import { budgetsCovering } from '../model/budgets.js';
import type { Cluster } from '../model/cluster.js';
import { countOf, firstBy, getOrCreate, sumOf } from '../base/collections.js';
import { derived } from '../model/derived.js';
import type { ClusterNode } from '../model/node.js';
import { byPodId, type Pod } from '../model/pod.js';
import { hasAnyLabel } from '../kubernetes/labels.js';
import { isEmptySelector } from '../kubernetes/selectors.js';
import type { Cycle } from './framework/cycle.js';
import { NodeTrial } from './framework/node-trial.js';
import { UNRESOLVABLE } from './framework/plugin.js';

const NOT_HELPFUL = { reasons: ['Preemption is not helpful for scheduling'] };
const NO_VICTIMS = { reasons: ['No preemption victims found for incoming pod'] };

/** Makes every victim add a positive amount, so that with negative priorities more victims are not better. */
const PRIORITY_OFFSET = 2 ** 31;

export interface Priced {
  readonly node: ClusterNode;
  /** What choosing this node costs. Lists are compared from the front, and the lowest wins. */
  readonly cost: readonly number[];
}

export interface Victims extends Priced {
  /** The most important first. */
  readonly pods: readonly Pod[];
  readonly violatedBudgets: readonly PodDisruptionBudget[];
}

/** The pods to delete, or the scheduler's reasons why deleting any would not help. */
export type NodeOutlook = Victims | { readonly reasons: readonly string[] };

export type DisruptionsAllowed = (budget: PodDisruptionBudget) => number;

/** A pod that has not started yet counts as starting now. */
const startOf = (pod: Pod): number => pod.startedAt ?? Number.MAX_SAFE_INTEGER;

function mostImportantFirst(a: Pod, b: Pod): number {
  return b.shape.priority - a.shape.priority || startOf(a) - startOf(b) || byPodId(a, b);
}

const holdersByPriority = derived(
  () => new Map<number, readonly ClusterNode[]>(),
  ({ feed }: Cluster) => feed.position,
);

/** The only nodes that can have victims. */
export function nodesWithPodsBelow(cluster: Cluster, priority: number): readonly ClusterNode[] {
  if (priority <= cluster.shapes.lowestPriority) return [];
  return getOrCreate(holdersByPriority(cluster), priority, () =>
    cluster.nodes.all.filter(({ pods }) => pods.some(({ shape }) => shape.priority < priority)),
  );
}

/** The outlook on a node that has no pod of lower priority. */
export function withoutVictims(cycle: Cycle, node: ClusterNode): Exclude<NodeOutlook, Victims> {
  return cycle.rejection || cycle.statusOn(node) === UNRESOLVABLE ? NOT_HELPFUL : NO_VICTIMS;
}

/** The outlook on a node whose pods of lower priority have no part in its verdict. */
export function despiteVictims(cycle: Cycle, node: ClusterNode): Exclude<NodeOutlook, Victims> {
  const outlook = withoutVictims(cycle, node);
  return outlook === NOT_HELPFUL ? outlook : { reasons: cycle.messagesOn(node) ?? outlook.reasons };
}

/** `top` is the most important of the victims. */
function costOf(top: Pod, pods: readonly Pod[], violations: number): number[] {
  const priorities = sumOf(pods, (pod) => pod.shape.priority + PRIORITY_OFFSET);
  return [violations, top.shape.priority, priorities, pods.length, -startOf(top)];
}

/** No victims on the node cost less than its least important pod alone would. Null if it has none to offer. */
export function lowestPriceOn(node: ClusterNode, priority: number): Priced | null {
  const least = firstBy(node.pods, (a, b) => a.shape.priority - b.shape.priority || startOf(b) - startOf(a));
  return least && least.shape.priority < priority ? { node, cost: costOf(least, [least], 0) } : null;
}

/**
 * Removes every pod of lower priority, then puts back as many as leave room, those under a budget first.
 * Mirrors pkg/scheduler/framework/plugins/defaultpreemption/default_preemption.go.
 */
export function outlookOn(cycle: Cycle, node: ClusterNode, allowed: DisruptionsAllowed): NodeOutlook {
  if (withoutVictims(cycle, node) === NOT_HELPFUL) return NOT_HELPFUL;
  const { priority } = cycle.pod.shape;
  if (priority <= cycle.cluster.shapes.lowestPriority) return NO_VICTIMS;
  const lower = node.pods.filter((pod) => pod.shape.priority < priority);
  if (lower.length === 0) return NO_VICTIMS;

  return NodeTrial.run(cycle, node, (trial): NodeOutlook => {
    for (const pod of lower.toReversed()) trial.remove(pod);
    const reasons = cycle.messagesOn(node);
    if (reasons) return { reasons };

    const violations = violationsAmong(cycle.cluster, lower.sort(mostImportantFirst), allowed);
    const pods = [...violations.keys(), ...lower.filter((pod) => !violations.has(pod))].filter((pod) => {
      trial.add(pod);
      const isVictim = !cycle.passes(node);
      if (isVictim) trial.remove(pod);
      return isVictim;
    });
    const [top] = pods.sort(mostImportantFirst);
    if (top === undefined) return NO_VICTIMS;
    const cost = costOf(
      top,
      pods,
      countOf(pods, (pod) => violations.has(pod)),
    );
    return { node, pods, cost, violatedBudgets: [...new Set(pods.flatMap((pod) => violations.get(pod) ?? []))] };
  });
}

/** The pods that would take a budget below zero if they went in this order, with those budgets. */
function violationsAmong(
  cluster: Cluster,
  pods: readonly Pod[],
  allowed: DisruptionsAllowed,
): Map<Pod, PodDisruptionBudget[]> {
  const left = new Map<PodDisruptionBudget, number>();
  const violations = new Map<Pod, PodDisruptionBudget[]>();
  for (const pod of pods) {
    for (const budget of budgetsCovering(cluster, pod.shape)) {
      // Unlike the Eviction API, the scheduler passes over empty selectors and pods with no labels.
      if (isEmptySelector(budget.spec?.selector ?? {}) || !hasAnyLabel(pod.shape.labels)) continue;
      const remaining = (left.get(budget) ?? allowed(budget)) - 1;
      left.set(budget, remaining);
      if (remaining < 0) violations.set(pod, [...(violations.get(pod) ?? []), budget]);
    }
  }
  return violations;
}
