import type { UpgradeAnswer, Wave } from '../../engine/contract/upgrade.js';
import { upgradeOutcome } from '../../engine/headline/index.js';
import { section, table, type Block, type Report, type Row } from '../output/report.js';
import { listed, number } from '../output/words.js';
import { upTo } from './common.js';
import { impactSections, problemSections, timeOrDash } from './drain.js';
import { verdictBlock } from './headline.js';
import { timelineTable } from './timeline.js';

/** An older server lists none. */
export function isForced({ forcedPods = [] }: Partial<UpgradeAnswer>): boolean {
  return forcedPods.length > 0;
}

export function upgradeReport(answer: UpgradeAnswer, isWide: boolean): Report {
  const { waves, moves, timeline } = answer;
  const waveRows = waves.map((wave, index): Row => [
    number(index + 1),
    timeOrDash(wave.startedAtSeconds),
    wave.startedAtSeconds !== null && wave.endedAtSeconds === null
      ? { text: 'never', tone: 'bad' }
      : timeOrDash(wave.endedAtSeconds),
    nodesOf(wave, isWide),
  ]);
  const moveRows = moves
    .filter((each) => isWide || each.moves > 1)
    .map(({ pod, moves: count, nodes }): Row => [pod, number(count), nodes.join(' → ')]);
  return [
    verdictBlock(upgradeOutcome(answer)),
    ...(isForced(answer) ? forcedSection(answer, isWide) : []),
    ...problemSections(answer, isWide),
    ...section('Waves', table(['Wave', 'Start', 'End', 'Nodes'], waveRows, upTo(15, isWide))),
    ...(isWide ? section('Timeline', timelineTable(timeline, isWide)) : []),
    ...impactSections(answer, isWide),
    ...section(
      isWide ? 'Moves' : 'Pods that move more than once',
      table(['Pod', 'Moves', 'Nodes'], moveRows, upTo(5, isWide)),
    ),
    ...commandsSection(answer, isWide),
  ];
}

function forcedSection({ forcedPods }: UpgradeAnswer, isWide: boolean): Block[] {
  const rows = forcedPods.map(({ pod, node, atSeconds, budgets }): Row => [
    pod,
    node,
    timeOrDash(atSeconds),
    budgets.join(', '),
  ]);
  return section('Forced out', table(['Pod', 'Node', 'At', 'Budget'], rows, upTo(10, isWide)));
}

function nodesOf({ nodes, addedNodes }: Wave, isWide: boolean): string {
  const added = addedNodes.length === 0 ? '' : `; adds ${listed(addedNodes, upTo(2, isWide))}`;
  return listed(nodes, upTo(4, isWide)) + added;
}

function commandsSection({ waves, command, noCommandReason }: UpgradeAnswer, isWide: boolean): Block[] {
  if (noCommandReason) return section('No commands', { type: 'text', text: noCommandReason });
  if (isWide || waves.length === 1 || waves[0]?.commands.length === 0)
    return section('Commands', { type: 'commands', lines: command.trimEnd().split('\n') });
  return section('Commands of the first wave (-o wide has all)', { type: 'commands', lines: waves[0]?.commands ?? [] });
}
