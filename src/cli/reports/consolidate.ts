import { groupBy } from '../../engine/base/collections.js';
import type { ConsolidateAnswer, ConsolidationStep, KeptNode, PlannedNode } from '../../engine/contract/consolidate.js';
import { consolidateOutcome } from '../../engine/headline/index.js';
import {
  type Block,
  type Cell,
  faint,
  type Item,
  items,
  type Report,
  type Row,
  section,
  table,
} from '../output/report.js';
import { inWords, listed, number, time, workloadName } from '../output/words.js';
import { priceOrDash } from './added-nodes.js';
import { brief, upTo } from './common.js';
import { verdictBlock } from './headline.js';
import { priceSourcesSection } from './prices.js';

export function consolidateReport(answer: ConsolidateAnswer, isWide: boolean): Report {
  const { steps, nodesAdded, nodesKept, command } = answer;
  const stepRows = steps.map((step, i) => stepRow(step, i, isWide));
  const commands: Block = isWide
    ? { type: 'commands', lines: command?.split('\n') ?? [] }
    : { type: 'text', text: command === null ? '' : '-o wide has them as one script.', tone: 'faint' };
  return [
    verdictBlock(consolidateOutcome(answer)),
    ...section('Nodes to add', table(['Nodes', 'Pool', 'Type', 'Zone', 'Each, per hour'], addedRows(nodesAdded))),
    ...section('Steps', table(['Step', 'At', 'Action', 'Nodes', 'Pods', 'Hit hardest'], stepRows, upTo(15, isWide))),
    ...section('On the way', items(lossItems(answer, isWide))),
    ...section('Nodes that stay', items(keptItems(nodesKept, isWide), upTo(10, isWide))),
    ...section('Commands', commands),
    ...priceSourcesSection(answer.priceSources),
  ];
}

function addedRows(nodes: readonly PlannedNode[]): Row[] {
  const cellsOf = ({ pool, like, instanceType, zone, hourlyPrice }: PlannedNode): string[] => [
    pool ?? (like === null ? '-' : `like ${like}`),
    instanceType ?? '-',
    zone ?? '-',
    priceOrDash(hourlyPrice),
  ];
  const groups = [...groupBy(nodes, (node) => cellsOf(node).join()).values()];
  return groups.map((alike) => [number(alike.length), ...alike.slice(0, 1).flatMap(cellsOf)]);
}

function stepRow(step: ConsolidationStep, index: number, isWide: boolean): Row {
  const { action, nodes, podsMoved, startedAtSeconds, worstAvailability: worst } = step;
  const text = worst ? `${workloadName(worst.workload)}: ${worst.minReady} of ${worst.initialReady} Ready` : '-';
  const hit: Cell = worst?.minReady === 0 ? { text, tone: 'bad' } : text;
  const pods = action === 'DRAIN' ? number(podsMoved) : '-';
  return [number(index + 1), time(startedAtSeconds), inWords(action), listed(nodes, upTo(1, isWide)), pods, hit];
}

function lossItems({ lostEmptyDirs, steps }: ConsolidateAnswer, isWide: boolean): Item[] {
  const notes = [
    ['Their emptyDir data is deleted', lostEmptyDirs, 'doubt'],
    [
      'Their last node waits for a Ready pod elsewhere',
      steps.flatMap(({ awaited }) => awaited.map(workloadName)),
      'faint',
    ],
    ['Deleted ahead of the replicas beside them', steps.flatMap(({ podsMovedFirst }) => podsMovedFirst), 'faint'],
  ] as const;
  return notes
    .filter(([, names]) => names.length > 0)
    .map(([what, names, tone]) => ({ text: `${what}: ${listed(names, upTo(3, isWide))}`, tone }));
}

/** Nodes with one cause are told once. */
function keptItems(kept: readonly KeptNode[], isWide: boolean): Item[] {
  return [...groupBy(kept, ({ message }) => message)].map(([message, alike]) => ({
    text: listed(
      alike.map(({ name }) => name),
      upTo(3, isWide),
    ),
    details: [[faint(brief(message, isWide))]],
  }));
}
