import { groupBy } from '../../engine/base/collections.js';
import type { EventType, TimelineEvent } from '../../engine/contract/timeline.js';
import { faint, table, type Block, type Row, type Tone } from '../output/report.js';
import { inWords, listed, number, time } from '../output/words.js';
import { upTo } from './common.js';

const EVENTS: Readonly<Partial<Record<EventType, readonly [label: string, tone?: Tone]>>> = {
  EVICTION_REJECTED: ['held back', 'doubt'],
  POD_PREEMPTED: ['preempted', 'doubt'],
  POD_UNSCHEDULABLE: ['pending', 'doubt'],
  POD_REFUSED: ['not created', 'bad'],
  POD_GONE: ['gone', 'faint'],
  POD_READY: ['ready', 'good'],
  NODE_DRAINED: ['drained', 'good'],
  NODE_LOST: ['lost', 'bad'],
};

/** Events that follow from their neighbours, which only the wide output shows. */
const ROUTINE: readonly EventType[] = ['POD_SKIPPED', 'POD_CREATED', 'POD_SCHEDULED'];
const ARRIVALS: readonly EventType[] = ['POD_SCHEDULED', 'POD_READY'];

/** One row for each second and kind of event. A pod that is held back again and again shows once. */
export function timelineTable(timeline: readonly TimelineEvent[], isWide: boolean): Block {
  const rows = isWide ? timeline.map(fullRow) : condensedRows(timeline);
  const withoutRepeatedTimes = rows.map(([at = '', ...rest], index) => [
    at === rows[index - 1]?.[0] ? '' : at,
    ...rest,
  ]);
  return table(['Time', 'Event', 'What'], withoutRepeatedTimes, upTo(30, isWide));
}

function fullRow(event: TimelineEvent): Row {
  const message = event.message === null ? '' : `: ${event.message}`;
  return [time(event.atSeconds), labelOf(event), subjectOf(event) + message];
}

function condensedRows(timeline: readonly TimelineEvent[]): Row[] {
  const rejections = groupBy(timeline.filter(isRejection), ({ pod }) => pod ?? '');
  const evicted = new Set(timeline.filter(({ type }) => type === 'POD_EVICTED').map(({ pod }) => pod));
  const shown = timeline.filter((event) =>
    isRejection(event) ? rejections.get(event.pod ?? '')?.[0] === event : !ROUTINE.includes(event.type),
  );
  const noteOn = ({ pod, status }: TimelineEvent): string => {
    const times = rejections.get(pod ?? '')?.length ?? 1;
    return ` (${status ?? ''}${!evicted.has(pod) ? ', never evicted' : times > 1 ? ` ×${number(times)}` : ''})`;
  };
  return [...groupBy(shown, ({ atSeconds, type }) => `${Math.floor(atSeconds)} ${type}`)].flatMap(
    ([, events]): Row[] => {
      const [first] = events;
      if (first === undefined) return [];
      const what = listed(
        events.map((event) => subjectOf(event) + (isRejection(event) ? noteOn(event) : '')),
        2,
      );
      return [[time(Math.floor(first.atSeconds)), labelOf(first), first.type === 'POD_GONE' ? faint(what) : what]];
    },
  );
}

function isRejection({ type }: TimelineEvent): boolean {
  return type === 'EVICTION_REJECTED';
}

function labelOf({ type }: TimelineEvent): Row[number] {
  const [text, tone] = EVENTS[type] ?? [inWords(type.replace(/^(?:POD|NODE)_/, ''))];
  return tone === undefined ? text : { text, tone };
}

function subjectOf({ type, pod, node }: TimelineEvent): string {
  if (pod === null) return node ?? '';
  return node !== null && ARRIVALS.includes(type) ? `${pod} on ${node}` : pod;
}
