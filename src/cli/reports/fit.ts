import type { FitAnswer, Preemption, Rollout, WorkloadFit } from '../../engine/contract/fit.js';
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
import { nodeGroups } from './node-groups.js';
import { timelineTable } from './timeline.js';

const VERDICTS = {
  FITS: { tone: 'good', text: 'Fits' },
  FITS_AFTER_SCALE_UP: { tone: 'good', text: 'Fits once the autoscaler has added nodes' },
  FITS_WITH_PREEMPTION: { tone: 'doubt', text: 'Fits only if other pods are preempted' },
  DOES_NOT_FIT: { tone: 'bad', text: 'Does not fit' },
  UNKNOWN: { tone: 'doubt', text: 'Unknown: a yes would rest on something that is not modelled' },
} as const;

const OPERATIONS = { CREATE: 'new', UPDATE: 'updated', UNCHANGED: 'unchanged' } as const;

export function fitReport(answer: FitAnswer, isWide: boolean): Report {
  const { verdict, workloads } = answer;
  const sum = (field: 'placed' | 'requested'): number => workloads.reduce((total, each) => total + each[field], 0);
  const [only] = workloads;
  const subject =
    only !== undefined && workloads.length === 1 ? workloadName(only) : counted(workloads.length, 'workload');
  const detail =
    only === undefined
      ? 'The manifest has no workload.'
      : `${subject}: ${number(sum('placed'))} of ${counted(sum('requested'), 'replica')} placed.`;
  const overview = workloads.map((each): Row => [workloadName(each), OPERATIONS[each.operation], placedCell(each)]);
  return [
    { type: 'verdict', ...VERDICTS[verdict], detail },
    ...(workloads.length > 1 ? [table(['Workload', 'Change', 'Placed'], overview)] : []),
    ...workloads.flatMap((each) => {
      if (workloads.length === 1) return details('Nodes', each, isWide);
      return isWide || needsAttention(each) ? details(workloadName(each), each, isWide) : [];
    }),
    ...addedNodesSection(answer, isWide),
    ...hintsOf(workloads, isWide),
  ];
}

export function explainReport(answer: FitAnswer, isWide: boolean): Report {
  const { verdict, workloads } = answer;
  const [only] = workloads;
  if (only === undefined) return [{ type: 'verdict', tone: VERDICTS[verdict].tone, text: 'No pod is Pending' }];
  const stuck = workloads.filter(({ placed, requested }) => placed < requested).length;
  const text =
    workloads.length === 1
      ? `${only.pod ?? workloadName(only)} ${stuck > 0 ? 'finds no node' : 'finds a node'}`
      : `Of ${counted(workloads.length, 'workload')} with Pending pods, ${number(stuck)} cannot place them all`;
  const isPlain = verdict === 'FITS' || verdict === 'DOES_NOT_FIT';
  return [
    { type: 'verdict', tone: VERDICTS[verdict].tone, text, detail: isPlain ? undefined : `${VERDICTS[verdict].text}.` },
    ...workloads.flatMap((each) => {
      const share = each.requested > 1 ? `: ${number(each.placed)} of ${counted(each.requested, 'pod')} placed` : '';
      return details(workloadName(each) + share, each, isWide);
    }),
    ...addedNodesSection(answer, isWide),
    ...hintsOf(workloads, isWide),
  ];
}

function needsAttention({ placed, requested, withoutIp, preemptions, rollout }: WorkloadFit): boolean {
  return placed < requested || withoutIp > 0 || preemptions.length > 0 || rollout?.outcome === 'STUCK';
}

function placedCell(workload: WorkloadFit): Cell {
  const { placed, requested, withoutIp, preemptions, rollout } = workload;
  const notes = [
    `${number(placed)} of ${number(requested)}`,
    ...(withoutIp > 0 ? [`${number(withoutIp)} without an IP`] : []),
    ...(preemptions.length > 0 ? ['by preemption'] : []),
    ...(rollout?.outcome === 'STUCK' ? ['rollout stuck'] : []),
  ];
  const isShort = placed - withoutIp < requested || rollout?.outcome === 'STUCK';
  return { text: notes.join(', '), tone: isShort ? 'bad' : needsAttention(workload) ? 'doubt' : 'good' };
}

function details(heading: string, workload: WorkloadFit, isWide: boolean): Block[] {
  const { message, observedMessage, placements, rollout, preemptions } = workload;
  const said: string[] = [];
  if (message !== null) said.push(`Kubernetes would say: ${message}`);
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
    ...(rollout ? [rolloutItem(rollout, isWide)] : []),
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
  const text = `The rollout takes ${time(durationSeconds ?? 0)}, with at least ${counted(minReady, 'pod')} Ready throughout.`;
  return { tone: minReady === 0 ? 'doubt' : 'good', text, details: changed };
}

function hintsOf(workloads: readonly WorkloadFit[], isWide: boolean): Block[] {
  const hints = workloads.flatMap((workload) =>
    workload.hints.map((hint) =>
      workloads.length === 1 ? hint : { ...hint, message: `${workloadName(workload)}: ${hint.message}` },
    ),
  );
  return hintsSection(hints, isWide);
}
