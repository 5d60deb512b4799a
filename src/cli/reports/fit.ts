import type { Warning } from '../../engine/contract/common.js';
import type { FitAnswer, Preemption, Rollout, WorkloadFit } from '../../engine/contract/fit.js';
import { explainOutcome, fitOutcome, marksOf, OPERATION_WORDS, replicasInWords } from '../../engine/headline/index.js';
import {
  items,
  section,
  someRows,
  table,
  type Block,
  type Cell,
  type Item,
  type Report,
  type Row,
} from '../output/report.js';
import { bytes, counted, listed, number, time, workloadName } from '../output/words.js';
import { addedNodesSection } from './added-nodes.js';
import { brief, fixRows, hintsSection, placementsInWords, upTo } from './common.js';
import { TONES, verdictBlock } from './headline.js';
import { likeWorkloads, type LikeWorkloads } from './like-workloads.js';
import { nodeGroups } from './node-groups.js';
import { timelineTable } from './timeline.js';

/** The forms of the scheduler's and the API server's messages. Any other cause is in Stowage's own words. */
const KUBERNETES_WORDS =
  /^(?:0\/\d+ nodes are available|no nodes available to schedule pods|running (?:\w+ plugin|"\w+" filter plugin)|[\w.]+ (?:"[^"]*" )?is (?:forbidden|invalid):|admission webhook ")/;

export function fitReport(answer: FitAnswer, isWide: boolean): Report {
  const { workloads } = answer;
  const groups = likeWorkloads(workloads, isWide);
  const overview = groups.map(({ first, size, title }): Row => [
    title,
    OPERATION_WORDS[first.operation],
    placedCell(first, size, answer.warnings),
  ]);
  return [
    verdictBlock(fitOutcome(answer)),
    ...(workloads.length > 1 ? [table(['Workload', 'Change', 'Placed'], overview)] : []),
    ...groups.flatMap(({ first, title }) => {
      if (workloads.length === 1) return details('Nodes', first, isWide);
      return isWide || needsAttention(first) ? details(title, first, isWide) : [];
    }),
    ...addedNodesSection(answer, isWide),
    ...hintsOf(groups, isWide),
  ];
}

export function explainReport(answer: FitAnswer, isWide: boolean): Report {
  const groups = likeWorkloads(answer.workloads, isWide);
  return [
    verdictBlock(explainOutcome(answer)),
    ...groups.flatMap(({ first, size, title }) => {
      const share = first.requested > 1 ? `: ${replicasInWords([first])}${size > 1 ? ' each' : ''}` : '';
      return details(title + share, first, isWide);
    }),
    ...addedNodesSection(answer, isWide),
    ...hintsOf(groups, isWide),
  ];
}

/** The workloads that make a fit a no. */
export function misfits({ workloads, warnings }: FitAnswer): { subject: string; message: string }[] {
  const excused = new Set(warnings.filter(({ code }) => code === 'ALREADY_FAILING').map(({ subject }) => subject));
  // Old pods that an update strategy keeps fail nothing.
  const failing = workloads.filter((each) => each.rollout?.outcome !== 'COMPLETED' || each.preemptions.length > 0);
  return failing.filter(needsAttention).flatMap((each) => {
    const cause = each.message ?? each.rollout?.cause ?? 'Other pods are preempted.';
    const subject = workloadName(each);
    return excused.has(subject) ? [] : { subject, message: `${subject}: ${replicasInWords([each])}. ${cause}` };
  });
}

function needsAttention({ placed, requested, withoutIp, preemptions, rollout }: WorkloadFit): boolean {
  return placed < requested || withoutIp > 0 || preemptions.length > 0 || rollout?.outcome === 'STUCK';
}

function placedCell(workload: WorkloadFit, size: number, warnings: readonly Warning[]): Cell {
  const { placed, requested, withoutIp } = workload;
  const marks = marksOf(workload, warnings);
  const count = withoutIp > 0 ? replicasInWords([workload]) : `${number(placed)} of ${number(requested)}`;
  const notes = marks.flatMap(({ code, text }) => (code === 'SHORT' ? [] : text));
  return { text: [size > 1 ? `${count} each` : count, ...notes].join(', '), tone: TONES[marks[0]?.severity ?? 'SAFE'] };
}

function details(heading: string, workload: WorkloadFit, isWide: boolean): Block[] {
  const { message, observedMessage, placements, rollout, preemptions } = workload;
  const said: string[] = [];
  if (message !== null) said.push(`${KUBERNETES_WORDS.test(message) ? 'Kubernetes would say' : 'Cause'}: ${message}`);
  if (observedMessage !== null && observedMessage !== message) said.push(`The cluster said: ${observedMessage}`);
  const nodes: Item[] =
    needsAttention(workload) || isWide || workload.pod !== null
      ? nodeGroups(workload.nodes, isWide)
      : placements.length === 0
        ? []
        : [{ tone: 'good', text: placementsInWords(placements, isWide) }];
  const findings = [
    ...notesOn(workload),
    ...preemptionItems(preemptions, isWide),
    ...(rollout ? [rolloutItem(rollout, workload, isWide)] : []),
  ];
  return section(
    heading,
    items(nodes, upTo(8, isWide)),
    items(findings),
    ...said.map((text): Block => ({ type: 'text', text, tone: 'faint' })),
    ...(isWide && rollout ? [timelineTable(rollout.timeline, isWide)] : []),
  );
}

function notesOn({ withoutIp, injectedContainers }: WorkloadFit): Item[] {
  const sidecars = injectedContainers.map(({ name, cpu, memory }) => `${name} (${number(cpu)} CPU, ${bytes(memory)})`);
  const notes: Item[] = [];
  if (withoutIp > 0) {
    notes.push({
      tone: 'bad',
      text: `${counted(withoutIp, 'replica')} would be bound, get no pod IP, and never start.`,
    });
  }
  if (sidecars.length > 0) notes.push({ text: `Counted with the injected ${listed(sidecars, Infinity)}.` });
  return notes;
}

export function preemptionItems(preemptions: readonly Preemption[], isWide: boolean): Item[] {
  const victims = preemptions.flatMap(({ node, victims: pods, replacements }) =>
    pods.map((pod, index): Row => {
      const replacement = replacements[index] ?? null;
      if (replacement === null) return [pod, `on ${node}`, { text: 'nothing replaces it', tone: 'bad' }];
      return [
        pod,
        `on ${node}`,
        replacement.node === null
          ? { text: 'its replacement finds no node', tone: 'bad' }
          : `moves to ${replacement.node}`,
      ];
    }),
  );
  if (victims.length === 0) return [];
  const budgets = [...new Set(preemptions.flatMap(({ violatedBudgets }) => violatedBudgets))];
  const broken = budgets.length === 0 ? '' : `, against the budget of ${listed(budgets, 3)}`;
  return [
    {
      tone: 'doubt',
      text: `Preempts ${counted(victims.length, 'pod')}${broken}`,
      details: someRows(victims, upTo(5, isWide)),
    },
  ];
}

function rolloutItem(
  { outcome, durationSeconds, minReady, changedFields, cause, fix }: Rollout,
  { placed, requested }: WorkloadFit,
  isWide: boolean,
): Item {
  const changed: Row[] = changedFields.length === 0 ? [] : [['Changed:', listed(changedFields, upTo(3, isWide))]];
  if (outcome === 'STUCK') {
    return {
      tone: 'bad',
      text: `The rollout gets stuck. ${brief(cause ?? '', isWide)}`,
      details: [...changed, ...fixRows(fix, isWide)],
    };
  }
  if (durationSeconds === 0 && changed.length === 0)
    return { text: 'The template is unchanged, so no pod is replaced.' };
  if (placed === 0 && requested > 0 && changed.length > 0)
    return { tone: 'doubt', text: 'No pod is replaced.', details: changed };
  const text = `The rollout takes ${time(durationSeconds ?? 0)}, with at least ${counted(minReady, 'pod')} Ready throughout.`;
  return { tone: minReady === 0 ? 'doubt' : 'good', text, details: changed };
}

function hintsOf(groups: readonly LikeWorkloads[], isWide: boolean): Block[] {
  const hints = groups.flatMap(({ first, size, title }) => {
    if (groups.length === 1 && size === 1) return first.hints;
    const about = size === 1 ? title : `${workloadName(first)}, one of ${number(size)} alike`;
    return first.hints.map((hint) => ({ ...hint, message: `${about}: ${hint.message}` }));
  });
  return hintsSection(hints, isWide);
}
