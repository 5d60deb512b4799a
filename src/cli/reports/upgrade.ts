import type { UpgradeAnswer, Wave } from '../../engine/contract/upgrade.js';
import { section, table, type Block, type Report, type Row } from '../output/report.js';
import { counted, listed, number } from '../output/words.js';
import { upTo } from './common.js';
import { drainVerdict, impactSections, problemSections, timeOrDash } from './drain.js';
import { timelineTable } from './timeline.js';

export function upgradeReport(answer: UpgradeAnswer, isWide: boolean): Report {
  const { waves, moves, totalMoves, timeline } = answer;
  const added = new Set(waves.flatMap(({ addedNodes }) => addedNodes));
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
  const detail = `${counted(waves.length, 'wave')}, with ${counted(totalMoves, 'move')} of ${counted(moves.length, 'replica')}.`;
  return [
    drainVerdict('upgrade', { ...answer, nodes: answer.nodes.filter(({ name }) => !added.has(name)) }, detail),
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

function nodesOf({ nodes, addedNodes }: Wave, isWide: boolean): string {
  const added = addedNodes.length === 0 ? '' : `; adds ${listed(addedNodes, upTo(2, isWide))}`;
  return listed(nodes, upTo(4, isWide)) + added;
}

function commandsSection({ waves, command }: UpgradeAnswer, isWide: boolean): Block[] {
  if (isWide || waves.length === 1)
    return section('Commands', { type: 'commands', lines: command.trimEnd().split('\n') });
  return section('Commands of the first wave (-o wide has all)', { type: 'commands', lines: waves[0]?.commands ?? [] });
}
