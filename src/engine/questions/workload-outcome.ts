import type { NodeVerdict, Placement, Preemption, WorkloadFit } from '../contract/fit.js';
import { budgetId } from '../model/budgets.js';
import { countOf, firstBy } from '../base/collections.js';
import type { Pod } from '../model/pod.js';
import { reasonsAgainst } from '../scheduler/verdicts.js';
import { refusalOf } from '../simulation/scaling/launches.js';
import { inQueueOrder } from '../scheduler/queue-order.js';
import type { Session } from '../simulation/session.js';
import type { Simulation } from '../simulation/simulation.js';
import { replacementOf, whyNotReady } from './replacements.js';

export type PodsOutcome = Pick<WorkloadFit, 'placed' | 'withoutIp' | 'placements' | 'message' | 'autoscalerMessage'>;

export function placementsOf(pods: readonly Pod[]): Placement[] {
  const counts = new Map<string, number>();
  for (const { node } of pods) if (node) counts.set(node.name, (counts.get(node.name) ?? 0) + 1);
  return Array.from(counts, ([node, replicas]) => ({ node, replicas }));
}

/** The pod that the scheduler would try next. */
export function firstPending(pods: readonly Pod[]): Pod | undefined {
  return firstBy(
    pods.filter((pod) => !pod.bound),
    inQueueOrder,
  );
}

/** Sums up where some pods have ended up, and writes that into the nodes' verdicts. */
export function outcomeOf(session: Session, pods: readonly Pod[], verdicts: readonly NodeVerdict[]): PodsOutcome {
  const { cluster, scheduler } = session;
  // A pod that the kubelet rejects has no place.
  const housed = pods.filter((pod) => pod.bound && pod.holdUp !== 'SYSTEM');
  const placements = placementsOf(housed.toSorted((a, b) => a.serial - b.serial));
  const pending = firstPending(pods);
  const stuck = pending ?? pods.find((pod) => pod.cannotStart);

  if (verdicts.length > 0) {
    const placed = new Map(placements.map(({ node, replicas }) => [node, replicas]));
    for (const verdict of verdicts) verdict.placed = placed.get(verdict.name) ?? 0;
    // Each of a DaemonSet's pods has one node to try; any other pod speaks for all its kind.
    const pinned = new Map(pods.filter((pod) => !pod.bound && pod.pinnedTo).map((pod) => [pod.pinnedTo, pod]));
    const shared = pending && pinned.size === 0 ? scheduler.cycleFor(pending) : undefined;
    for (const verdict of pending ? verdicts : []) {
      const [node, own] = [cluster.nodes.find(verdict.name), pinned.get(verdict.name)];
      const cycle = own ? scheduler.cycleFor(own) : shared;
      if (node && cycle) verdict.limitedBy = reasonsAgainst(cycle, node);
    }
  }
  return {
    placed: housed.length,
    withoutIp: countOf(pods, (pod) => pod.withoutIp),
    placements,
    message: stuck ? whyNotReady(session, stuck) : null,
    autoscalerMessage: refusalOf(cluster, pending),
  };
}

export function preemptionsBy(simulation: Simulation, isOurs: (preemptor: Pod) => boolean): Preemption[] {
  return simulation.recorder.preemptions
    .filter(({ preemptor }) => isOurs(preemptor))
    .map(({ node, victims, violatedBudgets }) => ({
      node: node.name,
      victims: victims.map(({ id }) => id),
      violatedBudgets: violatedBudgets.map(budgetId),
      replacements: victims.map((victim) => replacementOf(simulation, victim)),
    }));
}
