import { countOf } from '../base/collections.js';
import { counted, listed, number } from '../base/words.js';
import type { FitAnswer, WorkloadFit } from '../contract/fit.js';
import { nameOf, type Outcome, replicasInWords, VERDICTS } from './outcomes.js';
import { fateInWords, losesReadiness, type MarkCode, marksOf, OPERATION_WORDS } from './workload-fit.js';

const TITLES = { CREATE: 'New', UPDATE: 'Update of', UNCHANGED: 'Unchanged' } as const;
const MOST_NAMES = 2;

export function fitOutcome(answer: FitAnswer): Outcome {
  const { verdict, workloads, warnings } = answer;
  const [severity, text] = VERDICTS[verdict];
  const [first] = workloads;
  const isOnlyEmpty = warnings.every(({ code, severity }) => code === 'NO_WORKLOAD' || severity === 'INFO');
  if (first === undefined && verdict === 'UNKNOWN' && isOnlyEmpty) {
    return { severity, text: 'Unknown: the manifest has no workload to place' };
  }
  if (first === undefined) return { severity, text, detail: 'The manifest has no workload.' };
  const detail =
    workloads.length === 1
      ? `${TITLES[first.operation]} ${nameOf(first)}: ${fateInWords(first, warnings)}`
      : severalInWords(answer);
  const idle = severity === 'SAFE' ? idleInWords(answer) : [];
  if (idle.length === 0) return { severity, text, detail };
  return { severity: 'CAUTION', text: `${text}, with ${listed(idle)}`, detail };
}

function marked({ workloads, warnings }: FitAnswer, ...codes: MarkCode[]): WorkloadFit[] {
  return workloads.filter((each) => marksOf(each, warnings).some(({ code }) => codes.includes(code)));
}

/** What the manifest changes without getting a pod of it to run. That fails nothing, and is seldom meant. */
function idleInWords(answer: FitAnswer): string[] {
  const changed = (code: MarkCode): WorkloadFit[] => marked(answer, code).filter((it) => it.operation !== 'UNCHANGED');
  const held = changed('HELD_BACK').reduce((sum, { requested, placed }) => sum + requested - placed, 0);
  const nowhere = changed('NOWHERE').length;
  return [
    ...(held > 0 ? [`${counted(held, 'pod')} left on the old template`] : []),
    ...(nowhere > 0 ? [`${counted(nowhere, 'DaemonSet')} on no node`] : []),
  ];
}

function severalInWords(answer: FitAnswer): string {
  const { workloads } = answer;
  const kinds = Object.entries(OPERATION_WORDS).flatMap(([operation, word]) => {
    const count = countOf(workloads, (each) => each.operation === operation);
    return count === 0 ? [] : `${number(count)} ${word}`;
  });
  const about = (some: readonly WorkloadFit[], one: string, several: string): string[] =>
    some.length === 0 ? [] : [`${listed(some.map(nameOf), MOST_NAMES)} ${some.length === 1 ? one : several}.`];
  const down = workloads.filter(losesReadiness);
  const serving = workloads.filter(({ operation, rollout }) => operation === 'UPDATE' && rollout?.initialReady);
  const keepsServing = serving.length > 0 && serving.every(({ rollout }) => rollout?.minReady);
  return [
    `${counted(workloads.length, 'workload')} (${kinds.join(', ')}): ${replicasInWords(workloads)}.`,
    ...about(marked(answer, 'SHORT', 'STUCK'), 'falls short', 'fall short'),
    ...about(down, 'goes down', 'go down'),
    ...(keepsServing ? ['What is updated keeps Ready pods throughout.'] : []),
  ].join(' ');
}
