import type { MigrateAnswer, MigrationOption, PoolLayout } from '../../engine/contract/migrate.js';
import { bestMigration, migrateOutcome } from '../../engine/headline/index.js';
import { faint, items, section, table, type Block, type Item, type Report, type Row } from '../output/report.js';
import { bytes, counted, listed, number } from '../output/words.js';
import { priceOrDash } from './added-nodes.js';
import { brief, fixRows, upTo } from './common.js';
import { timeOrDash } from './drain.js';
import { verdictBlock } from './headline.js';
import { priceSourcesSection } from './prices.js';

const COLUMNS = ['Type', 'Nodes', 'CPU', 'Memory', 'DaemonSets take', 'Slots', 'IPs', 'During', 'Per hour'];

export function migrateReport(answer: MigrateAnswer, isWide: boolean): Report {
  const { current, hourlyCostBefore, options, pinnedPods, priceSources } = answer;
  const best = bestMigration(answer);
  const rows: Row[] = [
    [faint(`${current.instanceTypes.join(', ')} (now)`), ...cellsOf(current), '-', priceOrDash(hourlyCostBefore)],
    ...options.map((it): Row => [
      { text: it.instanceType, tone: it.works ? (it.doubt === null ? 'good' : 'doubt') : 'bad' },
      ...cellsOf(it),
      priceOrDash(it.hourlyCostDuring),
      priceOrDash(it.hourlyCostAfter),
    ]),
  ];
  const zones = `Nodes are by zone: ${current.zones.map(({ zone }) => zone ?? 'none').join(' + ')}.`;
  const pins = pinnedPods.map(({ pod, claim, pinnedTo, node, zone }): Row => [
    pod,
    claim,
    pinnedTo === 'NODE' ? { text: `the node ${node}`, tone: 'bad' } : `the zone ${zone ?? ''}`,
  ]);
  return [
    verdictBlock(migrateOutcome(answer)),
    ...section('Types', table(COLUMNS, rows), {
      type: 'text',
      tone: 'faint',
      text: current.zones.length > 1 ? zones : '',
    }),
    ...section('Problems', items(options.flatMap((option) => problemsOf(option, option === best, isWide)))),
    ...section('Pods that their disks pin', table(['Pod', 'Claim', 'Pinned to'], pins, upTo(10, isWide))),
    ...(best ? planSections(best, isWide) : []),
    ...priceSourcesSection(priceSources),
  ];
}

function cellsOf({ zones, room }: Omit<PoolLayout, 'instanceTypes'>): string[] {
  return [
    zones.map(({ nodes }) => number(nodes)).join(' + ') || '0',
    number(room.cpu),
    bytes(room.memory),
    `${number(room.daemonCpu)} cpu, ${bytes(room.daemonMemory)}`,
    number(room.podSlots),
    room.podIps === null ? '-' : number(room.podIps),
  ];
}

function problemsOf(option: MigrationOption, isBest: boolean, isWide: boolean): Item[] {
  const { instanceType, message, lostEmptyDirs } = option;
  // The headline has the doubt about the best.
  const doubt = isBest ? null : option.doubt;
  const emptied = `emptyDir data is deleted: ${listed(lostEmptyDirs, upTo(5, isWide))}`;
  const notes = isBest && lostEmptyDirs.length > 0 ? [emptied] : [];
  const details = fixRows(option.blockers.find(({ fix }) => fix !== null)?.fix ?? null, isWide);
  const scattered = `the totals ask for ${counted(option.nodesByTotals, 'node')}, but placing the pods takes ${number(option.nodes)}`;
  if (option.works && option.nodes > option.nodesByTotals) notes.unshift(scattered);
  return [
    ...(message === null
      ? []
      : [{ tone: 'bad', text: `${instanceType}: ${brief(message, isWide)}`, details } as const]),
    ...[...(doubt === null ? [] : [doubt]), ...notes].map((text): Item => ({
      tone: 'doubt',
      text: `${instanceType}: ${text}`,
    })),
  ];
}

function planSections({ instanceType, waves, command }: MigrationOption, isWide: boolean): Block[] {
  const rows = waves.map(({ startedAtSeconds, endedAtSeconds, nodes }, i): Row => [
    number(i + 1),
    timeOrDash(startedAtSeconds),
    timeOrDash(endedAtSeconds),
    listed(nodes, upTo(4, isWide)),
  ]);
  return [
    ...section(`Waves to ${instanceType}`, table(['Wave', 'Start', 'End', 'Nodes'], rows, upTo(15, isWide))),
    ...(isWide
      ? section('Commands', { type: 'commands', lines: command.split('\n') })
      : [{ type: 'text', tone: 'faint', text: '-o wide has the commands.' } as const]),
  ];
}
