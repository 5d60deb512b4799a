import { compareText } from '../model/collections.js';
import type { Cycle } from './cycle.js';
import { NOT_NAMED } from './filters/named-nodes.js';
import { PreemptionSearch, whyNotEligible } from './preemption.js';

export const GATED = 'Scheduling is blocked due to non-empty scheduling gates';

/** Entries are sorted as whole strings, so `10 …` comes before `2 …`. */
function histogram(reasons: readonly string[]): string {
  const counts = new Map<string, number>();
  for (const reason of reasons) counts.set(reason, (counts.get(reason) ?? 0) + 1);
  return [...counts]
    .map(([reason, count]) => `${count} ${reason}`)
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

function filterReasons(cycle: Cycle): string[] {
  return cycle.cluster.nodes.all
    .flatMap((node) => cycle.inspect(node, ({ prepared }) => prepared.messages(node)) ?? [])
    .filter((message) => isCounted(cycle, message));
}

/** What the PostFilter plugins add; nothing where preemption finds room. */
function suffix(cycle: Cycle): string {
  const { cluster, profile, rejection } = cycle;
  const deallocates = cluster.rules.hasResourceClaims && profile.deallocatesClaims;
  // DynamicResources looks for state that its PreFilter never got to write, and its error ends the attempt.
  if (deallocates && rejection) return 'not found';
  const parts = deallocates ? ['no new claims to deallocate'] : [];
  if (!profile.preempts) return parts.join();

  let outcome = whyNotEligible(cycle);
  if (outcome === null) {
    const search = new PreemptionSearch(cycle);
    const reasons: string[] = [];
    for (const node of cluster.nodes.all) {
      const outlook = search.outlookOn(node);
      if ('pods' in outlook) return '';
      reasons.push(...outlook.reasons);
    }
    outcome = summary(cluster.nodes.all.length, histogram(reasons));
  }
  return [...parts, `preemption: ${outcome}`].join(', ');
}

/** The FailedScheduling text, byte for byte, for a pod that no node takes. */
export function failureMessage(cycle: Cycle): string {
  const { cluster, pod, rejection, scoreError } = cycle;
  const { nodeName, schedulingGates } = pod.shape.spec;
  if (schedulingGates?.length) return GATED;
  if (nodeName) return kubeletMessage(cycle, nodeName);
  if (cluster.nodes.all.length === 0) return 'no nodes available to schedule pods';
  if (!rejection && scoreError !== null && cycle.feasibleNodes().nodes.length > 1) return scoreError;
  const body = rejection?.prepared.rejection ?? histogram(filterReasons(cycle));
  return `${summary(cluster.nodes.all.length, body)} ${suffix(cycle)}`.trimEnd();
}

/** A pod that names its node never meets the scheduler. */
function kubeletMessage(cycle: Cycle, nodeName: string): string {
  const node = cycle.cluster.nodes.find(nodeName);
  if (node === undefined) return `spec.nodeName is "${nodeName}", and there is no such node`;
  const reasons = cycle.inspect(node, ({ prepared }) => prepared.messages(node)) ?? [];
  return `The kubelet of ${nodeName} would reject the pod: ${reasons.join(', ')}`;
}
