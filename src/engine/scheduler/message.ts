import { compareText, getOrCreate } from '../base/collections.js';
import type { ClusterNode } from '../model/node.js';
import { deallocationNote, NO_STATE } from './deallocation.js';
import type { Cycle } from './framework/cycle.js';
import { NOT_NAMED } from './filters/named-nodes.js';
import { PreemptionSearch, whyNotEligible } from './preemption.js';
import { outlookOn } from './victims.js';

export const GATED = 'Scheduling is blocked due to non-empty scheduling gates';

const none = (): { nodes: number } => ({ nodes: 0 });

/** Counts the nodes by reason. Entries are sorted as whole strings, so `10 …` comes before `2 …`. */
function histogram(cycle: Cycle, reasonsOn: (node: ClusterNode) => readonly string[] | null): string {
  const counts = new Map<string, { nodes: number }>();
  for (const node of cycle.cluster.nodes.all) {
    for (const reason of reasonsOn(node) ?? []) getOrCreate(counts, reason, none).nodes++;
  }
  return [...counts]
    .filter(([reason]) => isCounted(cycle, reason))
    .map(([reason, { nodes }]) => `${nodes} ${reason}`)
    .sort(compareText)
    .join(', ');
}

function summary(nodeCount: number, body: string): string {
  return `0/${nodeCount} nodes are available:${body === '' ? '' : ` ${body}.`}`;
}

/** Whether the scheduler counts this reason at all. */
export function isCounted({ cluster }: Cycle, message: string): boolean {
  return message !== NOT_NAMED || cluster.rules.countsUnnamedNodes;
}

/** Why preemption helps on no node; null if it does on one. Budgets only rank victims, so they play no part. */
function whyNoVictims(cycle: Cycle): string | null {
  const { all } = cycle.cluster.nodes;
  const reasons: (readonly string[])[] = [];
  for (const node of all) {
    const outlook = outlookOn(cycle, node, () => Infinity);
    if ('pods' in outlook) return null;
    reasons[node.index] = outlook.reasons;
  }
  return summary(
    all.length,
    histogram(cycle, (node) => reasons[node.index] ?? null),
  );
}

function placementFound(search: PreemptionSearch): string | null {
  const victims = search.best(Symbol('now'));
  return (
    victims &&
    `found a potential placement for pod on node ${victims.node.name}, preempting ${victims.pods.length} victims`
  );
}

/** What the PostFilter plugins add. Before v1.37, that is nothing where preemption finds room. */
function suffix(cycle: Cycle, search: PreemptionSearch): string {
  const { cluster, profile } = cycle;
  const note = deallocationNote(cycle);
  if (note === NO_STATE) return note;
  const parts = note === null ? [] : [note];
  if (!profile.preempts) return parts.join();

  const outcome =
    whyNotEligible(cycle) ?? whyNoVictims(cycle) ?? (cluster.rules.reportsPreemption ? placementFound(search) : null);
  return outcome === null ? '' : [...parts, `preemption: ${outcome}`].join(', ');
}

/**
 * The FailedScheduling text, byte for byte, for a pod that no node takes.
 * Mirrors FitError in pkg/scheduler/framework/types.go.
 */
export function failureMessage(cycle: Cycle, search = new PreemptionSearch(cycle)): string {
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
  const body = rejection?.prepared.rejection ?? histogram(cycle, (node) => cycle.messagesOn(node));
  return `${summary(cluster.nodes.all.length, body)} ${suffix(cycle, search)}`.trimEnd();
}

/** A pod that names its node never meets the scheduler. */
function kubeletMessage(cycle: Cycle, nodeName: string): string {
  const node = cycle.cluster.nodes.find(nodeName);
  if (node === undefined) return `spec.nodeName is "${nodeName}", and there is no such node`;
  const reasons = cycle.messagesOn(node) ?? [];
  return `The kubelet of ${nodeName} would reject the pod: ${reasons.join(', ')}`;
}
