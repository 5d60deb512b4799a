// How one workload of a manifest fares: what applying it does, how many replicas run, and what stays Ready.
import { counted, number, time } from '../base/words.js';
import type { Warning } from '../contract/common.js';
import type { Preemption, WorkloadFit } from '../contract/fit.js';
import { nameOf, replicasInWords, type Safety } from './outcomes.js';

export const OPERATION_WORDS = { CREATE: 'new', UPDATE: 'updated', UNCHANGED: 'unchanged' } as const;

/** Each with its colour and its few words, the gravest first. */
const MARKS = {
  STAYS_DOWN: ['DANGER', 'stays down'],
  STUCK: ['DANGER', 'rollout stuck'],
  SHORT: ['DANGER', 'falls short'],
  VICTIM_LOST: ['DANGER', 'preempts for good'],
  PREEMPTS: ['CAUTION', 'by preemption'],
  DOWNTIME: ['CAUTION', 'down for a while'],
  HELD_BACK: ['CAUTION', 'keeps old pods'],
  NOWHERE: ['CAUTION', 'on no node'],
} as const satisfies Record<string, readonly [Safety, string]>;
export type MarkCode = keyof typeof MARKS;
export const MARK_CODES = Object.keys(MARKS) as MarkCode[];

export interface Mark {
  readonly code: MarkCode;
  readonly severity: Safety;
  readonly text: string;
}

/** What speaks against a workload, the gravest first. `warnings` are those of its answer. */
export function marksOf(workload: WorkloadFit, warnings: readonly Warning[]): Mark[] {
  const { kind, operation, requested, placed, withoutIp, preemptions, rollout } = workload;
  const isStuck = rollout?.outcome === 'STUCK';
  const isHeldBack = warnings.some(({ code, subject }) => code === 'PODS_NOT_UPDATED' && subject === nameOf(workload));
  const isDown = losesReadiness(workload);
  const staysDown = isDown && isStuck && placed === withoutIp;
  const isVictimLost = preemptions.some((each) => each.victims.some((_, i) => !comesBack(each, i)));
  const holds: Record<MarkCode, boolean> = {
    STAYS_DOWN: staysDown,
    STUCK: isStuck && operation === 'UPDATE',
    SHORT: rollout === null ? placed - withoutIp < requested : isStuck && operation !== 'UPDATE',
    VICTIM_LOST: isVictimLost,
    PREEMPTS: preemptions.length > 0 && !isVictimLost,
    DOWNTIME: isDown && !staysDown,
    HELD_BACK: isHeldBack,
    NOWHERE: kind === 'DaemonSet' && requested === 0,
  };
  return MARK_CODES.filter((code) => holds[code]).map((code) => ({
    code,
    severity: MARKS[code][0],
    text: MARKS[code][1],
  }));
}

export function comesBack({ replacements }: Preemption, victim: number): boolean {
  return replacements[victim]?.readyAtSeconds != null;
}

/** Scaling to zero is meant, and a plan of an earlier release does not say what was Ready. */
export function losesReadiness({ rollout, requested }: WorkloadFit): boolean {
  return rollout?.minReady === 0 && requested > 0 && Boolean(rollout.initialReady);
}

/** Such as "0 of 3 replicas get the new template. At least 3 pods stay Ready." */
export function fateInWords(workload: WorkloadFit, warnings: readonly Warning[]): string {
  const marks = new Set(marksOf(workload, warnings).map(({ code }) => code));
  const held = 'Its update strategy leaves the rest as they are, so whether they would fit is not tested.';
  return [
    marks.has('NOWHERE') ? '0 replicas, since no node matches it.' : `${countInWords(workload)}.`,
    ...(marks.has('HELD_BACK') ? [held] : []),
    ...readinessInWords(workload, marks),
  ].join(' ');
}

/** Only the manifest's version counts as placed, so "0 of 3" alone does not tell a stuck rollout from an outage. */
function countInWords(workload: WorkloadFit): string {
  const { rollout, placed, requested, withoutIp } = workload;
  if (!rollout?.changedFields.length || withoutIp > 0) return replicasInWords([workload]);
  return `${number(placed)} of ${counted(requested, 'replica gets', 'replicas get')} the new template`;
}

function readinessInWords({ rollout }: WorkloadFit, marks: ReadonlySet<MarkCode>): string[] {
  if (rollout === null) return [];
  const { initialReady, minReady } = rollout;
  if (minReady > 0) return [`At least ${counted(minReady, 'pod stays', 'pods stay')} Ready.`];
  if (!initialReady) return initialReady === 0 ? ['No pod of it is Ready now.'] : [];
  if (marks.has('DOWNTIME')) return ['For a while no pod is Ready.'];
  return [`It loses ${initialReady === 1 ? 'its Ready pod' : `all ${number(initialReady)} Ready pods`} for good.`];
}

/** How long a rollout that completes takes; null where there is none, or it replaces no pod. */
export function rolloutTimeInWords({ rollout }: WorkloadFit): string | null {
  return rollout?.durationSeconds ? `The rollout takes ${time(rollout.durationSeconds)}.` : null;
}
