// What each answer comes to by its own terms, before anything that speaks against it.
import { countOf } from '../base/collections.js';
import { counted, listed, number, time } from '../base/words.js';
import type { WorkloadRef } from '../contract/common.js';
import type { DrainabilityAnswer } from '../contract/drain.js';
import type { FindingsAnswer } from '../contract/findings.js';
import type { FitAnswer, WorkloadFit } from '../contract/fit.js';
import type { PeakAnswer } from '../contract/peak.js';
import type { ResilienceAnswer } from '../contract/resilience.js';
import { HOSTNAME } from '../kubernetes/labels.js';

/** Green, yellow and red. */
export type Safety = 'SAFE' | 'CAUTION' | 'DANGER';

export interface Outcome {
  readonly severity: Safety;
  readonly text: string;
  readonly detail?: string;
}

export const VERDICTS: Readonly<Record<FitAnswer['verdict'], readonly [Safety, ofManifest: string, ofPeak: string]>> = {
  FITS: ['SAFE', 'Fits', 'The peak fits'],
  FITS_AFTER_SCALE_UP: ['SAFE', 'Fits once the autoscaler has added nodes', 'The peak fits once nodes have been added'],
  FITS_WITH_PREEMPTION: [
    'CAUTION',
    'Fits only if other pods are preempted',
    'The peak fits only by preempting other pods',
  ],
  DOES_NOT_FIT: ['DANGER', 'Does not fit', 'The peak does not fit'],
  UNKNOWN: [
    'CAUTION',
    'Unknown: a yes would rest on something that is not modelled',
    'Whether the peak fits cannot be told',
  ],
};

export function nameOf({ kind, namespace, name }: WorkloadRef): string {
  return `${kind} ${namespace}/${name}`;
}

/** A replica that has a node and no address is placed, but that is not what anyone asks. */
export function replicasInWords(workloads: readonly WorkloadFit[]): string {
  const sum = (field: 'placed' | 'requested' | 'withoutIp'): number =>
    workloads.reduce((total, each) => total + each[field], 0);
  const [placed, requested, withoutIp] = [sum('placed'), sum('requested'), sum('withoutIp')];
  if (withoutIp === 0) return `${number(placed)} of ${counted(requested, 'replica')} placed`;
  const unplaced = placed < requested ? `, ${counted(requested - placed, 'is', 'are')} not placed` : '';
  return `${counted(placed - withoutIp, 'starts', 'start')}, ${counted(withoutIp, 'lacks', 'lack')} an IP${unplaced}`;
}

export function explainOutcome({ verdict, workloads }: FitAnswer): Outcome {
  const [severity, words] = VERDICTS[verdict];
  const [only] = workloads;
  if (only === undefined) return { severity, text: 'No pod is Pending' };
  const stuck = countOf(workloads, ({ placed, withoutIp, requested }) => placed - withoutIp < requested);
  const fate = only.placed < only.requested ? 'finds no node' : only.withoutIp > 0 ? 'lacks an IP' : 'finds a node';
  const text =
    workloads.length === 1
      ? `${only.pod ?? nameOf(only)} ${fate}`
      : `Of ${counted(workloads.length, 'workload')} with Pending pods, ${number(stuck)} cannot start them all`;
  return { severity, text, detail: verdict === 'FITS' || verdict === 'DOES_NOT_FIT' ? undefined : `${words}.` };
}

export function peakOutcome({ verdict, workloads, wanted, started, durationSeconds, lostNodes }: PeakAnswer): Outcome {
  if (workloads.length === 0) return { severity: 'CAUTION', text: 'No workload grows' };
  const [severity, , text] = VERDICTS[verdict];
  const loss = lostNodes.length === 0 ? '' : `With ${counted(lostNodes.length, 'node')} lost, `;
  const detail = `${loss}${number(started)} of ${counted(wanted, 'replica')} run after ${time(durationSeconds)}.`;
  return { severity, text, detail };
}

export function drainabilityOutcome({ nodes }: DrainabilityAnswer): Outcome {
  const drainable = countOf(nodes, ({ outcome, recovered }) => outcome === 'COMPLETED' && recovered);
  const text = `${number(drainable)} of ${counted(nodes.length, 'node')} can be drained, each on its own`;
  if (drainable < nodes.length) return { severity: 'DANGER', text };
  if (nodes.every(({ outages }) => outages)) return { severity: 'SAFE', text };
  return { severity: 'CAUTION', text, detail: 'This plan was saved without a check for downtime. Ask again for one.' };
}

export function resilienceOutcome({ by, domains }: ResilienceAnswer): Outcome {
  const fatal = countOf(domains, ({ recovered }) => !recovered);
  const passing = countOf(domains, ({ recovered, outages }) => recovered && outages.length > 0);
  const harmless = domains.length - fatal - passing;
  const noun = by === HOSTNAME ? 'node' : (by.split('/').at(-1) ?? by);
  const totals = [
    ...(fatal > 0 ? [`${number(fatal)} cannot be made good`] : []),
    ...(passing > 0 ? [`${counted(passing, 'takes', 'take')} a workload down for a while`] : []),
    ...(harmless > 0 ? [`${counted(harmless, 'causes', 'cause')} no outage`] : []),
  ];
  const detail = `Of ${counted(domains.length, 'loss', 'losses')}, ${listed(totals, Infinity)}.`;
  if (fatal > 0) return { severity: 'DANGER', text: `Not every workload recovers from the loss of a ${noun}`, detail };
  const text = `Every workload recovers from the loss of any one ${noun}`;
  return { severity: passing > 0 ? 'CAUTION' : 'SAFE', text, detail };
}

export function findingsOutcome({ findings }: FindingsAnswer): Outcome {
  if (findings.length === 0) return { severity: 'SAFE', text: 'No findings' };
  const count = (level: string): number => countOf(findings, ({ severity }) => severity === level);
  const counts = { error: count('ERROR'), warning: count('WARNING'), note: count('INFO') };
  const totals = Object.entries(counts).flatMap(([noun, total]) => (total === 0 ? [] : counted(total, noun)));
  const severity = counts.error > 0 ? 'DANGER' : counts.warning > 0 ? 'CAUTION' : 'SAFE';
  return { severity, text: `Found ${listed(totals, Infinity)}` };
}
