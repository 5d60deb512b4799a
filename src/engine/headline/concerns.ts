// What speaks against an answer, though its own verdict may be a yes.
import { counted, time } from '../base/words.js';
import type { AnswerOf, QuestionName } from '../contract/catalog.js';
import type { Warning, WorkloadRef } from '../contract/common.js';
import type { DrainAnswer, WorkloadImpact } from '../contract/drain.js';
import type { FitAnswer, Preemption } from '../contract/fit.js';
import { bestMigration } from './fewer-nodes.js';
import { nameOf } from './outcomes.js';
import { comesBack, losesReadiness } from './workload-fit.js';

export const CONCERN_KINDS = [
  'QUORUM',
  'LASTING_HARM',
  'DOWNTIME',
  'PREEMPTION',
  'WEAK_SNAPSHOT',
  'ASSUMED_CHANGES',
  'ALREADY_FAILING',
] as const;
export type ConcernKind = (typeof CONCERN_KINDS)[number];

export interface Concern {
  readonly kind: ConcernKind;
  readonly severity: 'CAUTION' | 'DANGER';
  /** A workload as "Kind namespace/name", a pod as "Pod namespace/name", or null. */
  readonly subject: string | null;
  readonly message: string;
}

/** What an answer does not tell of itself. */
export interface Circumstances {
  /** A saved plan's or a form's request will do. */
  readonly request?: object & {
    readonly changes?: readonly unknown[] | null;
    readonly patches?: readonly unknown[] | null;
  };
  /** How old the snapshot is, by the caller's clock. */
  readonly ageSeconds?: number;
}

const OLD_SECONDS = 86_400;

const OF_WARNINGS = new Map<string, Pick<Concern, 'kind' | 'severity'>>([
  ['CONTROL_PLANE_QUORUM_LOST', { kind: 'QUORUM', severity: 'DANGER' }],
  ['CHANGE_LEAVES_PODS_PENDING', { kind: 'LASTING_HARM', severity: 'DANGER' }],
  ['CHANGE_LEAVES_PODS_UNCREATED', { kind: 'LASTING_HARM', severity: 'DANGER' }],
  ['PARTIAL_SNAPSHOT', { kind: 'WEAK_SNAPSHOT', severity: 'CAUTION' }],
  ['ALREADY_FAILING', { kind: 'ALREADY_FAILING', severity: 'CAUTION' }],
]);

const HARMS: { readonly [Name in QuestionName]?: (answer: AnswerOf<Name>) => Concern[] } = {
  fit: ofFit,
  explain: ofFit,
  drain: ofDrain,
  upgrade: ofDrain,
  consolidate: ofLosses,
  scaleDown: ofLosses,
  migrate: (answer) => {
    const best = bestMigration(answer);
    return best ? ofDrain(best) : [];
  },
  drainability: ({ nodes }) => nodes.flatMap((node) => ofLosses(node).map(given(`Draining ${node.name}`))),
  peak: ({ preemptions }) => preemptions.flatMap((each) => ofPreemption(each, null)),
  resilience: ({ domains }) =>
    domains.flatMap(({ value, workloads, lostPods }) =>
      [...workloads.flatMap(ofImpact), ...lostPods.map(lostPod)].map(given(`Without ${value}`)),
    ),
};

/** The gravest first. */
export function concernsOf<Name extends QuestionName>(
  name: Name,
  answer: AnswerOf<Name>,
  { request = {}, ageSeconds = 0 }: Circumstances = {},
): Concern[] {
  const concerns = [...(HARMS[name]?.(answer) ?? []), ...snapshotConcerns(answer.warnings, ageSeconds)];
  const assumed = (request.changes?.length ?? 0) + (request.patches?.length ?? 0);
  if (assumed > 0) {
    const message = `This assumes ${counted(assumed, 'change that has', 'changes that have')} not been made.`;
    concerns.push({ kind: 'ASSUMED_CHANGES', severity: 'CAUTION', subject: null, message });
  }
  return concerns.sort((a, b) => CONCERN_KINDS.indexOf(a.kind) - CONCERN_KINDS.indexOf(b.kind));
}

/** Those that any answer can have, whatever was asked. */
export function snapshotConcerns(warnings: readonly Warning[], ageSeconds: number): Concern[] {
  const concerns = warnings.flatMap(ofWarning);
  if (ageSeconds > OLD_SECONDS) {
    const message = `The snapshot is ${counted(Math.floor(ageSeconds / OLD_SECONDS), 'day')} old.`;
    concerns.push({ kind: 'WEAK_SNAPSHOT', severity: 'CAUTION', subject: null, message });
  }
  return concerns;
}

export function isConcern({ code }: Warning): boolean {
  return OF_WARNINGS.has(code);
}

function ofWarning({ code, subject, message }: Warning): Concern[] {
  const rank = OF_WARNINGS.get(code);
  return rank ? [{ ...rank, subject, message: subject === null ? message : `${subject}: ${message}` }] : [];
}

function ofDrain({ workloads, lostPods }: Pick<DrainAnswer, 'workloads' | 'lostPods'>): Concern[] {
  return [...workloads.flatMap(ofImpact), ...lostPods.map(lostPod)];
}

/** For answers that name what goes down, and not for how long. A plan of an earlier release may name nothing. */
function ofLosses({ outages, lostPods = [] }: { outages?: WorkloadRef[] | null; lostPods?: string[] }): Concern[] {
  const down = (outages ?? []).filter(({ kind }) => kind !== 'Pod').map(nameOf);
  const forAWhile = (it: string): Concern => ({ ...downtime(it, 0), message: `${it} has no Ready pod for a while.` });
  return [...down.map(forAWhile), ...lostPods.map(lostPod)];
}

/** For an answer with many scenarios. */
function given(scenario: string): (concern: Concern) => Concern {
  return (concern) => ({ ...concern, message: `${scenario}: ${concern.message}` });
}

function ofImpact(impact: WorkloadImpact): Concern[] {
  const { initialReady, minReady, finalReady, downtimeSeconds } = impact;
  const subject = nameOf(impact);
  const concerns: Concern[] = [];
  if (initialReady > 0 && minReady === 0) concerns.push(downtime(subject, downtimeSeconds));
  // A bare pod is among the lost ones.
  if (finalReady < initialReady && impact.kind !== 'Pod') {
    concerns.push(harm(subject, `${subject} stays ${counted(initialReady - finalReady, 'Ready pod')} short.`));
  }
  return concerns;
}

function ofFit({ workloads }: FitAnswer): Concern[] {
  return workloads.flatMap((workload) => {
    const { rollout, placed, withoutIp, preemptions } = workload;
    const subject = nameOf(workload);
    const concerns = preemptions.flatMap((each) => ofPreemption(each, subject));
    if (!losesReadiness(workload)) return concerns;
    if (placed > withoutIp || rollout?.outcome === 'COMPLETED') {
      return [...concerns, { ...downtime(subject, 0), message: `${subject} has no Ready pod during its rollout.` }];
    }
    return [...concerns, downtime(subject, null), harm(subject, `${subject} loses every Ready pod that it has.`)];
  });
}

function ofPreemption(made: Preemption, by: string | null): Concern[] {
  return made.victims.flatMap((victim, i): Concern[] => {
    const message = `${by ?? 'The peak'} preempts ${victim}.`;
    const preemption: Concern = { kind: 'PREEMPTION', severity: 'CAUTION', subject: by, message };
    if (comesBack(made, i)) return [preemption];
    return [preemption, harm(by ?? `Pod ${victim}`, `${victim} is preempted, and never comes back.`)];
  });
}

function downtime(subject: string, seconds: number | null): Concern {
  if (seconds === null) return { kind: 'DOWNTIME', severity: 'DANGER', subject, message: `${subject} stays down.` };
  const message = `${subject} has no Ready pod for ${seconds === 0 ? 'a moment' : time(seconds)}.`;
  return { kind: 'DOWNTIME', severity: 'CAUTION', subject, message };
}

function lostPod(pod: string): Concern {
  return harm(`Pod ${pod}`, `${pod} is gone for good, as nothing replaces it.`);
}

function harm(subject: string, message: string): Concern {
  return { kind: 'LASTING_HARM', severity: 'DANGER', subject, message };
}
