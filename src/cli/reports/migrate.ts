import type { MigrateAnswer, MigrationOption, PoolLayout } from '../../engine/contract/migrate.js';
import { faint, items, section, table, type Block, type Item, type Report, type Row } from '../output/report.js';
import { bytes, counted, listed, number } from '../output/words.js';
import { priceOrDash } from './added-nodes.js';
import { brief, upTo } from './common.js';
import { timeOrDash } from './drain.js';
import { priceSourcesSection } from './prices.js';

const COLUMNS = ['Type', 'Nodes', 'CPU', 'Memory', 'DaemonSets take', 'Slots', 'IPs', 'During', 'Per hour'];

export function migrateReport(answer: MigrateAnswer, isWide: boolean): Report {
  const { pool, current, hourlyCostBefore, options, pinnedPods, priceSources } = answer;
  const best = options.find(({ works }) => works);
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
    best
      ? verdictOf(pool, best)
      : { type: 'verdict', tone: 'bad', text: `The pool ${pool} cannot move to any of these types` },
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

function verdictOf(pool: string, option: MigrationOption): Block {
  const { instanceType, nodes, waves, durationSeconds, podsElsewhere, doubt } = option;
  const elsewhere =
    podsElsewhere === 0 ? '' : ` ${counted(podsElsewhere, 'replica goes', 'replicas go')} to other pools.`;
  return {
    type: 'verdict',
    tone: doubt === null ? 'good' : 'doubt',
    text: `The pool ${pool} can move to ${counted(nodes, 'node')} of ${instanceType}`,
    detail: `Once they are Ready, that takes ${timeOrDash(durationSeconds)} in ${counted(waves.length, 'wave')}.${elsewhere}`,
  };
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
  const { instanceType, message, doubt, workloads, lostPods, lostEmptyDirs } = option;
  const down = workloads.filter(({ initialReady, minReady }) => initialReady > 0 && minReady === 0);
  const notes = Object.entries({
    'No Ready pod for a while': down.map(({ namespace, name }) => `${namespace}/${name}`),
    'Gone for good': lostPods,
    'emptyDir data is deleted': lostEmptyDirs,
  }).flatMap(([what, names]) => (isBest && names.length > 0 ? `${what}: ${listed(names, upTo(5, isWide))}` : []));
  const scattered = `the totals ask for ${counted(option.nodesByTotals, 'node')}, but placing the pods takes ${number(option.nodes)}`;
  if (option.works && option.nodes > option.nodesByTotals) notes.unshift(scattered);
  return [
    ...(message === null ? [] : [{ tone: 'bad', text: `${instanceType}: ${brief(message, isWide)}` } as const]),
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
