// What the answers about room, and its price, come to by their own terms.
import { countOf } from '../base/collections.js';
import { counted, listed, money, number } from '../base/words.js';
import type { CapacityAnswer } from '../contract/capacity.js';
import type { CostAnswer } from '../contract/cost.js';
import type { HeadroomAnswer, WorkloadHeadroom } from '../contract/headroom.js';
import type { NodePodLimits, PodLimitsAnswer } from '../contract/pod-limits.js';
import type { ScaleUpAnswer } from '../contract/scale-up.js';
import { remarksOn } from './headcount.js';
import { nameOf, type Outcome } from './outcomes.js';

export function headroomInWords({ additionalReplicas, capped }: WorkloadHeadroom): string {
  return `${capped ? 'at least ' : ''}${number(additionalReplicas)}`;
}

/** `wanted` is how many more replicas each workload should have room for. */
export function headroomOutcome({ workloads }: HeadroomAnswer, wanted = 1): Outcome {
  const [only] = workloads;
  if (only === undefined) return { severity: 'CAUTION', text: 'The manifest has no workload' };
  const roomy = countOf(workloads, ({ additionalReplicas }) => additionalReplicas >= wanted);
  const severity = roomy === workloads.length ? 'SAFE' : 'DANGER';
  if (workloads.length > 1) {
    const text = `${number(roomy)} of ${counted(workloads.length, 'workload')} can grow by ${number(wanted)} or more`;
    return { severity, text, detail: 'Each is counted as if no other grew.' };
  }
  const text = only.additionalReplicas === 0 ? 'No room for another replica' : `Room for ${headroomInWords(only)} more`;
  return { severity, text, detail: `${nameOf(only)} has ${counted(only.currentReplicas, 'replica')} now.` };
}

export function scaleUpOutcome({ needed, options: [best], message }: ScaleUpAnswer): Outcome {
  if (!needed) return { severity: 'SAFE', text: 'No node needs to be added' };
  if (!best) return { severity: 'DANGER', text: 'No number of nodes would help', detail: message ?? undefined };
  const { description: text, doubt } = best;
  return doubt ? { severity: 'CAUTION', text, detail: doubt } : { severity: 'SAFE', text };
}

export function hasUnusableSlots({ maxPods, safeMaxPods }: NodePodLimits): boolean {
  return safeMaxPods !== null && maxPods > safeMaxPods;
}

export function podLimitsOutcome({ provider, networkMode, nodes }: PodLimitsAnswer): Outcome {
  if (provider === null) {
    return { severity: 'CAUTION', text: 'No provider is detected, so no limit on pod IPs is known' };
  }
  const unsafe = countOf(nodes, hasUnusableSlots);
  return {
    severity: unsafe > 0 ? 'CAUTION' : 'SAFE',
    text: `${unsafe === 0 ? 'No node has' : counted(unsafe, 'node has', 'nodes have')} more pod slots than can be used`,
    detail: `${provider}, ${networkMode ?? 'unknown network mode'}.`,
  };
}

const MAIN_RESOURCES = { cpu: 'CPU', memory: 'memory', pods: 'pod slots' };

export function capacityOutcome({ rows, headcount }: CapacityAnswer): Outcome {
  const shares = Object.entries(MAIN_RESOURCES).flatMap(([name, noun]) => {
    const total = (field: 'requested' | 'allocatable'): number =>
      rows.reduce((sum, row) => sum + (row.resource === name ? (row[field] ?? 0) : 0), 0);
    return total('allocatable') > 0
      ? `${Math.round((100 * total('requested')) / total('allocatable'))}% of ${noun}`
      : [];
  });
  const groups = counted(new Set(rows.map(({ group }) => group)).size, 'group');
  const overbooked = rows.some(({ free }) => free !== null && free < 0)
    ? ['Some requests exceed what is allocatable.']
    : [];
  const isAiling = headcount ? headcount.notReadyNodes + headcount.pendingPods > 0 : false;
  return {
    severity: isAiling || overbooked.length > 0 ? 'CAUTION' : 'SAFE',
    text: shares.length > 0 ? `Pods request ${listed(shares)}` : `The requests of ${groups}`,
    detail: [...overbooked, ...(headcount ? remarksOn(headcount) : [])].join(' ') || undefined,
  };
}

export function costOutcome(answer: CostAnswer): Outcome {
  const { hourlyCost, monthlyCost, idleHourlyCost, knownHourlyCost, currency, unpricedNodes } = answer;
  if (hourlyCost === null || monthlyCost === null || idleHourlyCost === null) {
    const text = `The cost is unknown: there is no price for ${counted(unpricedNodes.length, 'node')}`;
    const detail = knownHourlyCost > 0 ? `The others cost ${money(knownHourlyCost, 3, currency)} an hour.` : undefined;
    return { severity: 'CAUTION', text, detail };
  }
  return {
    severity: 'SAFE',
    text: `The nodes cost ${money(hourlyCost, 3, currency)} an hour, ${money(monthlyCost, 2, currency)} a month`,
    detail: hourlyCost > 0 ? `${Math.round((100 * idleHourlyCost) / hourlyCost)}% of that is idle.` : undefined,
  };
}
