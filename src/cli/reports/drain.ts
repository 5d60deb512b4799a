import { groupBy } from '../../engine/base/collections.js';
import type { Blocker, DrainAnswer, PodFate, WorkloadImpact } from '../../engine/contract/drain.js';
import { drainOutcome } from '../../engine/headline/index.js';
import { items, section, table, type Block, type Cell, type Item, type Report, type Row } from '../output/report.js';
import { inWords, listed, number, time, workloadName } from '../output/words.js';
import { addedNodesSection } from './added-nodes.js';
import { brief, fixRows, hintsSection, upTo } from './common.js';
import { verdictBlock } from './headline.js';
import { timelineTable } from './timeline.js';

const BARS = '_▁▂▃▄▅▆▇█';
const CHART_WIDTH = 24;

export function drainReport(answer: DrainAnswer, isWide: boolean): Report {
  const nodes = answer.nodes.map(({ name, outcome, startedAtSeconds, endedAtSeconds }): Row => [
    name,
    timeOrDash(startedAtSeconds),
    timeOrDash(endedAtSeconds),
    {
      text: startedAtSeconds === null ? 'not reached' : inWords(outcome),
      tone: outcome === 'COMPLETED' ? 'good' : 'bad',
    },
  ]);
  return [
    verdictBlock(drainOutcome(answer)),
    ...problemSections(answer, isWide),
    ...(nodes.length > 1 ? section('Nodes', table(['Node', 'Start', 'End', 'Result'], nodes, upTo(20, isWide))) : []),
    ...section('Timeline', timelineTable(answer.timeline, isWide)),
    ...impactSections(answer, isWide),
    ...section('The command that this forecasts', { type: 'commands', lines: [answer.command] }),
  ];
}

export function problemSections(answer: DrainAnswer, isWide: boolean): Block[] {
  const { blockers, pods, lostPods, lostEmptyDirs, strandedPods, hints } = answer;
  const causes = new Map(pods.map(({ replacement }) => [replacement?.pod, replacement?.message]));
  const losses: Item[] = [...groupBy(strandedPods, (pod) => causes.get(pod) ?? '')].map(([cause, stranded]) => ({
    tone: 'bad',
    text: `Never Ready: ${listed(stranded, upTo(3, isWide))}`,
    details: cause === '' ? [] : [[{ text: brief(cause, isWide), tone: 'faint' }]],
  }));
  if (lostPods.length > 0) {
    losses.push({ tone: 'bad', text: `Gone for good, as nothing replaces them: ${listed(lostPods, upTo(5, isWide))}` });
  }
  if (lostEmptyDirs.length > 0) {
    losses.push({ tone: 'doubt', text: `emptyDir data is deleted: ${listed(lostEmptyDirs, upTo(5, isWide))}` });
  }
  return [
    ...section('Blockers', items(blockerItems(blockers, isWide), upTo(10, isWide))),
    ...section('Losses', items(losses, upTo(10, isWide))),
    ...addedNodesSection(answer, isWide),
    ...hintsSection(hints, isWide),
  ];
}

/** Blockers with one cause and one fix are told once. */
function blockerItems(blockers: readonly Blocker[], isWide: boolean): Item[] {
  const groups = [
    ...groupBy(blockers, ({ code, budget, cause, fix }) => JSON.stringify([code, budget, cause, fix?.description])),
  ];
  return groups.flatMap(([, [first, ...others]]): Item[] => {
    if (first === undefined) return [];
    const alike: Row[] =
      others.length === 0
        ? []
        : [
            [
              'Also:',
              listed(
                others.map(({ pod }) => pod),
                upTo(4, isWide),
              ),
            ],
          ];
    return [{ tone: 'bad', text: brief(first.message, isWide), details: [...alike, ...fixRows(first.fix, isWide)] }];
  });
}

export function impactSections({ workloads, timeline, pods, timing }: DrainAnswer, isWide: boolean): Block[] {
  const end = Math.max(timeline.at(-1)?.atSeconds ?? 0, 1);
  const share = ({ minReady, initialReady }: WorkloadImpact): number => minReady / Math.max(initialReady, 1);
  const rows = workloads
    .toSorted((a, b) => share(a) - share(b))
    .map((each): Row => [
      workloadName(each),
      [each.initialReady, each.minReady, each.finalReady].map(number).join(' → '),
      chart(each, end),
      outcomeOf(each),
    ]);
  const assumed = timing.map(({ workload, podStartupSeconds, podShutdownSeconds, startupSource }): Row => [
    workloadName(workload),
    time(podStartupSeconds),
    time(podShutdownSeconds),
    inWords(startupSource),
  ]);
  return [
    ...section('Workloads', table(['Workload', 'Ready', 'Over time', 'Downtime'], rows, upTo(15, isWide))),
    ...(isWide ? section('Pods', table(['Pod', 'Node', 'Removed', 'Gone', 'Fate'], pods.map(fateRow))) : []),
    ...(isWide ? section('Assumed times', table(['Workload', 'Start-up', 'Shutdown', 'Start-up from'], assumed)) : []),
  ];
}

function outcomeOf({ downtimeSeconds, finalReady, initialReady }: WorkloadImpact): Cell {
  if (downtimeSeconds === null) return { text: 'stays down', tone: 'bad' };
  const downtime = downtimeSeconds === 0 ? 'none' : time(downtimeSeconds);
  if (finalReady < initialReady)
    return { text: `${downtime}; stays ${number(initialReady - finalReady)} short`, tone: 'bad' };
  return { text: downtime, tone: downtimeSeconds === 0 ? 'faint' : 'doubt' };
}

/** Ready pods over time. Each bar shows the lowest count in its stretch, so that no dip is missed. */
function chart({ availability: steps, initialReady }: WorkloadImpact, end: number): string {
  const most = steps.reduce((highest, { ready }) => Math.max(highest, ready), Math.max(initialReady, 1));
  const stretch = end / (CHART_WIDTH - 1);
  return Array.from({ length: CHART_WIDTH }, (_, index) => {
    const [from, to] = [index === CHART_WIDTH - 1 ? end : index * stretch, (index + 1) * stretch];
    const atStart = steps.findLast(({ atSeconds }) => atSeconds <= from)?.ready ?? initialReady;
    const inside = steps.filter(({ atSeconds }) => atSeconds > from && atSeconds < to);
    const lowest = inside.reduce((low, { ready }) => Math.min(low, ready), atStart);
    return BARS.charAt(lowest === 0 ? 0 : Math.max(1, Math.floor((lowest / most) * (BARS.length - 1))));
  }).join('');
}

function fateRow({ pod, node, action, reason, removedAtSeconds, goneAtSeconds, replacement }: PodFate): Row {
  let fate = reason ?? (removedAtSeconds === null ? 'stays' : 'is not replaced');
  if (replacement?.readyAtSeconds != null)
    fate = `Ready on ${replacement.node ?? ''} at ${time(replacement.readyAtSeconds)}`;
  else if (replacement?.message != null) fate = replacement.message;
  return [pod, node, timeOrDash(removedAtSeconds), timeOrDash(goneAtSeconds), `${inWords(action)}: ${fate}`];
}

export function timeOrDash(seconds: number | null): string {
  return seconds === null ? '-' : time(seconds);
}
