import { compareText } from '../base/collections.js';
import { deallocationNote, NO_STATE } from './deallocation.js';
import type { Cycle } from './framework/cycle.js';
import { NOT_NAMED } from './filters/named-nodes.js';
import { PreemptionSearch, whyNotEligible } from './preemption.js';
import type { NodeGroup } from './shortlist/ranking.js';
import type { Shortlist } from './shortlist/shortlist.js';
import { despiteVictims, nodesWithPodsBelow, outlookOn, withoutVictims } from './victims.js';

export const GATED = 'Scheduling is blocked due to non-empty scheduling gates';

/** How many nodes give each reason. */
class Histogram {
  private readonly counts = new Map<string, number>();

  add(reasons: readonly string[] | null, nodes: number): void {
    for (const reason of reasons ?? []) this.counts.set(reason, (this.counts.get(reason) ?? 0) + nodes);
  }

  /** Entries are sorted as whole strings, so `10 …` comes before `2 …`. */
  spell(cycle: Cycle): string {
    return [...this.counts]
      .filter(([reason, nodes]) => nodes > 0 && isCounted(cycle, reason))
      .map(([reason, nodes]) => `${nodes} ${reason}`)
      .sort(compareText)
      .join(', ');
  }
}

function whyNoNode(cycle: Cycle, groups: readonly NodeGroup[]): string {
  const histogram = new Histogram();
  for (const { node, size } of groups) histogram.add(cycle.messagesOn(node), size);
  return histogram.spell(cycle);
}

function summary(nodeCount: number, body: string): string {
  return `0/${nodeCount} nodes are available:${body === '' ? '' : ` ${body}.`}`;
}

/** Whether the scheduler counts this reason at all. */
export function isCounted({ cluster }: Cycle, message: string): boolean {
  return message !== NOT_NAMED || cluster.rules.countsUnnamedNodes;
}

/** Why preemption helps on no node; null if it does on one. Budgets only rank victims, so they play no part. */
function whyNoVictims(cycle: Cycle, groups: readonly NodeGroup[], shortlist?: Shortlist): string | null {
  const { cluster, pod } = cycle;
  const histogram = new Histogram();
  for (const { node, size } of groups) histogram.add(withoutVictims(cycle, node).reasons, size);
  const holders = nodesWithPodsBelow(cluster, pod.shape.priority);
  const crowded = holders.length > 0 ? shortlist?.crowdedNodes() : null;
  for (const node of holders) {
    const outlook = crowded?.has(node) === false ? despiteVictims(cycle, node) : outlookOn(cycle, node, () => Infinity);
    if ('pods' in outlook) return null;
    histogram.add(withoutVictims(cycle, node).reasons, -1);
    histogram.add(outlook.reasons, 1);
  }
  return summary(cluster.nodes.all.length, histogram.spell(cycle));
}

function placementFound(search: PreemptionSearch): string | null {
  const victims = search.best(Symbol('now'));
  return (
    victims &&
    `found a potential placement for pod on node ${victims.node.name}, preempting ${victims.pods.length} victims`
  );
}

/** What the PostFilter plugins add. Before v1.37, that is nothing where preemption finds room. */
function suffix(cycle: Cycle, groups: readonly NodeGroup[], search: PreemptionSearch, shortlist?: Shortlist): string {
  const { cluster, profile } = cycle;
  const note = deallocationNote(cycle);
  if (note === NO_STATE) return note;
  const parts = note === null ? [] : [note];
  if (!profile.preempts) return parts.join();

  const outcome =
    whyNotEligible(cycle) ??
    whyNoVictims(cycle, groups, shortlist) ??
    (cluster.rules.reportsPreemption ? placementFound(search) : null);
  return outcome === null ? '' : [...parts, `preemption: ${outcome}`].join(', ');
}

/**
 * The FailedScheduling text, byte for byte, for a pod that no node takes.
 * Mirrors FitError in pkg/scheduler/framework/types.go.
 */
export function failureMessage(cycle: Cycle, shortlist?: Shortlist, search = new PreemptionSearch(cycle)): string {
  const { cluster, pod, rejection } = cycle;
  const { nodeName, schedulingGates } = pod.shape.spec;
  if (schedulingGates?.length) return GATED;
  if (nodeName) return kubeletMessage(cycle, nodeName);
  if (rejection?.prepared.isWholeMessage) return rejection.prepared.rejection;
  if (cluster.nodes.all.length === 0) return 'no nodes available to schedule pods';
  const { error } = cycle.scoring;
  if (!rejection && error !== null && cycle.feasibleNodes().nodes.length > 1) return error;
  const failure = rejection ? undefined : cycle.filterError();
  if (failure !== undefined) return failure;
  const groups = shortlist?.groups() ?? cluster.nodes.all.map((node) => ({ node, size: 1 }));
  const body = rejection?.prepared.rejection ?? whyNoNode(cycle, groups);
  return `${summary(cluster.nodes.all.length, body)} ${suffix(cycle, groups, search, shortlist)}`.trimEnd();
}

/** A pod that names its node never meets the scheduler. */
function kubeletMessage(cycle: Cycle, nodeName: string): string {
  const node = cycle.cluster.nodes.find(nodeName);
  if (node === undefined) return `spec.nodeName is "${nodeName}", and there is no such node`;
  const reasons = cycle.messagesOn(node) ?? [];
  return `The kubelet of ${nodeName} would reject the pod: ${reasons.join(', ')}`;
}
