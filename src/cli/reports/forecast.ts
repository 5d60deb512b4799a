import { compareText, groupBy } from '../../engine/base/collections.js';
import type { ForecastAnswer, ForecastRow } from '../../engine/contract/forecast.js';
import { type Block, type Item, items, type Report, type Row, section, table } from '../output/report.js';
import { bytes, counted, listed, moment, number } from '../output/words.js';
import { upTo, warningsSection } from './common.js';

const COLUMNS = ['What', 'Resource', 'In use', 'A day', 'Runs out', 'Range', 'Past error'];

export function forecastReport(answer: ForecastAnswer, isWide: boolean): Report {
  const { snapshot, horizonDate, reason, rows, warnings } = answer;
  const origin = `From the history of ${snapshot.cluster} up to ${moment(snapshot.takenAt)}.`;
  const closing: Block[] = [...warningsSection(warnings, isWide), { type: 'footer', lines: [origin] }];
  if (reason !== null) return [{ type: 'verdict', tone: 'doubt', text: 'No forecast', detail: reason }, ...closing];

  const soonestFirst = rows.filter((row) => row.reason === null).sort(bySoonest);
  const refusals = [...groupBy(rows, (row) => row.reason)].flatMap(([why, refused]) =>
    why === null ? [] : { text: `${listed([...new Set(refused.map(nameOf))], upTo(3, isWide))}: ${why}` },
  );
  return [
    verdictOf(soonestFirst[0], horizonDate),
    table(COLUMNS, soonestFirst.map(lineOf), upTo(15, isWide)),
    ...section(`Nodes to order, to last until ${horizonDate}`, items(ordersOf(soonestFirst), upTo(10, isWide))),
    ...section('No forecast', items(refusals, upTo(10, isWide))),
    ...closing,
  ];
}

function bySoonest(a: ForecastRow, b: ForecastRow): number {
  const order = (field: 'expectedDate' | 'earliestDate'): number =>
    compareText(a[field] ?? 'never', b[field] ?? 'never');
  return order('expectedDate') || order('earliestDate');
}

function nameOf({ scope, name, workload }: ForecastRow): string {
  if (scope === 'CLUSTER') return 'the cluster';
  if (scope === 'ADDRESS_RANGE') return 'the address ranges';
  if (scope === 'WATCH') return `watch ${name ?? ''} (${workload ?? ''})`;
  return `pool ${name ?? '(none)'}${scope === 'POOL_MAXIMUM' ? ' at its maximum' : ''}`;
}

function verdictOf(first: ForecastRow | undefined, horizonDate: string): Block {
  if (!first?.earliestDate) return { type: 'verdict', tone: 'good', text: `Nothing runs out by ${horizonDate}` };
  const what = `${first.resource} in ${nameOf(first)}`;
  if (first.status === 'EXHAUSTED') return { type: 'verdict', tone: 'bad', text: `Run out already: ${what}` };
  const when = first.expectedDate === null ? `perhaps from ${first.earliestDate}` : `around ${first.expectedDate}`;
  return { type: 'verdict', tone: 'doubt', text: `First to run out: ${what}, ${when}` };
}

function lineOf(row: ForecastRow): Row {
  const amount = (value: number | null): string =>
    row.unit === 'BYTE' ? bytes(Math.abs(value ?? 0)) : number(Number(Math.abs(value ?? 0).toPrecision(3)));
  const isNow = row.status === 'EXHAUSTED';
  return [
    nameOf(row),
    row.resource,
    `${amount(row.used)} of ${amount(row.limit)}`,
    `${(row.growthPerDay ?? 0) < 0 ? '-' : '+'}${amount(row.growthPerDay)}`,
    isNow ? { text: 'now', tone: 'bad' } : (row.expectedDate ?? '-'),
    isNow || row.earliestDate === null ? '-' : `${row.earliestDate} to ${row.latestDate ?? 'beyond'}`,
    `±${amount(row.backtestError)} over ${counted(row.backtestDays ?? 0, 'day')}`,
  ];
}

/** A pool needs the most nodes that any of its resources asks for, by the earliest of their dates. */
function ordersOf(rows: readonly ForecastRow[]): Item[] {
  const wanting = rows.filter(({ nodesToOrderAtMost }) => (nodesToOrderAtMost ?? 0) > 0);
  return [...groupBy(wanting, nameOf)].map(([pool, resources]) => {
    const most = (field: 'nodesToOrder' | 'nodesToOrderAtMost'): number =>
      Math.max(...resources.map((row) => row[field] ?? 0));
    const [nodes, atMost] = [most('nodesToOrder'), most('nodesToOrderAtMost')];
    const [date = ''] = resources.flatMap(({ orderByDate }) => orderByDate ?? []).sort();
    const range = atMost > nodes ? ` (up to ${number(atMost)})` : '';
    return { text: `${pool}: ${counted(nodes, 'node')}${range}, the first by ${date}` };
  });
}
