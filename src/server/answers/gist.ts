import { z } from 'zod';
import { counted, listed, number } from '../../engine/base/words.js';
import type { WorkloadRef } from '../../engine/contract/common.js';
import type { DrainAnswer } from '../../engine/contract/drain.js';
import type { FitAnswer } from '../../engine/contract/fit.js';
import type { PeakAnswer } from '../../engine/contract/peak.js';
import type { ResilienceAnswer } from '../../engine/contract/resilience.js';

/** A gist is stored for every snapshot, and must not grow with the cluster. */
const MOST_REASONS = 10;

export const allowPreemption = z.boolean().optional().describe('Whether it passes also where pods are preempted.');

/** An answer in a few words. It passes where the question's command would exit with 0. */
export interface Gist {
  readonly verdict: string;
  readonly passed: boolean;
  readonly reasons: string[];
}

function gist(verdict: string, passed: boolean, reasons: readonly string[]): Gist {
  const rest = reasons.length - MOST_REASONS;
  return {
    verdict,
    passed,
    reasons: [...reasons.slice(0, MOST_REASONS), ...(rest > 0 ? [`And ${number(rest)} more.`] : [])],
  };
}

function about({ kind, namespace, name }: WorkloadRef, problem: string | null): string[] {
  return problem === null ? [] : [`${kind} ${namespace}/${name}: ${problem}`];
}

/** What a fit and a peak have in common. */
function placementGist(
  { verdict, fits, warnings }: FitAnswer | PeakAnswer,
  problems: readonly string[],
  victims: readonly string[],
  mayPreempt: boolean,
): Gist {
  const preempted = victims.length > 0 ? [`It preempts ${listed(victims, 3)}.`] : [];
  const doubts = verdict === 'UNKNOWN' ? warnings.filter(({ severity }) => severity !== 'INFO') : [];
  const passed = fits && verdict !== 'UNKNOWN' && (mayPreempt || victims.length === 0);
  return gist(verdict, passed, [...problems, ...preempted, ...doubts.map(({ message }) => message)]);
}

export function fitGist(answer: FitAnswer, mayPreempt = false): Gist {
  const problems = answer.workloads.flatMap((it) => about(it, it.message ?? it.rollout?.cause ?? null));
  const victims = answer.workloads.flatMap(({ preemptions }) => preemptions.flatMap((it) => it.victims));
  return placementGist(answer, problems, victims, mayPreempt);
}

export function peakGist(answer: PeakAnswer, mayPreempt = false): Gist {
  if (answer.workloads.length === 0) return gist('NOTHING_TESTED', false, ['No workload grows.']);
  const short = answer.workloads.filter(({ started, wanted }) => started < wanted);
  const problems = short.flatMap((it) =>
    about(it, `${number(it.started)} of ${counted(it.wanted, 'replica')} can start. ${it.message ?? ''}`.trim()),
  );
  const victims = answer.preemptions.flatMap((it) => it.victims);
  return placementGist(answer, problems, victims, mayPreempt);
}

export function drainGist({ outcome, recovered, blockers, strandedPods, nodes }: DrainAnswer): Gist {
  if (nodes.length === 0) return gist('NOTHING_TESTED', false, ['No node is selected.']);
  const stranded = strandedPods.length > 0 ? [`Never Ready again: ${listed(strandedPods, 3)}.`] : [];
  const verdict = outcome === 'COMPLETED' && !recovered ? 'DOES_NOT_RECOVER' : outcome;
  return gist(verdict, verdict === 'COMPLETED', [...new Set(blockers.map(({ message }) => message)), ...stranded]);
}

export function resilienceGist({ domains }: ResilienceAnswer): Gist {
  const fatal = domains.filter(({ recovered }) => !recovered);
  const reasons = fatal.map(({ value, stranded: [first] }) =>
    [`The loss of ${value} is not made good.`, ...(first ? about(first.workload, first.message) : [])].join(' '),
  );
  return fatal.length === 0 ? gist('RECOVERS', true, []) : gist('DOES_NOT_RECOVER', false, reasons);
}
