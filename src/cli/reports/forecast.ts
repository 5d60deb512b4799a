import { groupBy } from '../../engine/base/collections.js';
import type { ForecastAnswer, ForecastRow } from '../../engine/contract/forecast.js';
import { forecastOutcome, ordersInWords, scopeInWords, soonestFirst } from '../../engine/headline/forecast.js';
import { type Block, items, type Report, type Row, section, table } from '../output/report.js';
import { bytes, counted, listed, moment, number } from '../output/words.js';
import { upTo, warningsSection } from './common.js';
import { verdictBlock } from './headline.js';

const COLUMNS = ['What', 'Resource', 'In use', 'A day', 'Runs out', 'Range', 'Past error'];

export function forecastReport(answer: ForecastAnswer, isWide: boolean): Report {
  const { snapshot, horizonDate, reason, rows, warnings } = answer;
  const origin = `From the history of ${snapshot.cluster} up to ${moment(snapshot.takenAt)}.`;
  const closing: Block[] = [...warningsSection(warnings, isWide), { type: 'footer', lines: [origin] }];
  const verdict = verdictBlock(forecastOutcome(answer));
  if (reason !== null) return [verdict, ...closing];

  const orders = ordersInWords(rows).map((text) => ({ text }));
  const refusals = [...groupBy(rows, (row) => row.reason)].flatMap(([why, refused]) =>
    why === null ? [] : { text: `${listed([...new Set(refused.map(scopeInWords))], upTo(3, isWide))}: ${why}` },
  );
  return [
    verdict,
    table(COLUMNS, soonestFirst(rows).map(lineOf), upTo(15, isWide)),
    ...section(`Nodes to order, to last until ${horizonDate}`, items(orders, upTo(10, isWide))),
    ...section('No forecast', items(refusals, upTo(10, isWide))),
    ...closing,
  ];
}

function lineOf(row: ForecastRow): Row {
  const amount = (value: number | null): string =>
    row.unit === 'BYTE' ? bytes(Math.abs(value ?? 0)) : number(Number(Math.abs(value ?? 0).toPrecision(3)));
  const isNow = row.status === 'EXHAUSTED';
  return [
    scopeInWords(row),
    row.resource,
    `${amount(row.used)} of ${amount(row.limit)}`,
    `${(row.growthPerDay ?? 0) < 0 ? '-' : '+'}${amount(row.growthPerDay)}`,
    isNow ? { text: 'now', tone: 'bad' } : (row.expectedDate ?? '-'),
    isNow || row.earliestDate === null ? '-' : `${row.earliestDate} to ${row.latestDate ?? 'beyond'}`,
    `±${amount(row.backtestError)} over ${counted(row.backtestDays ?? 0, 'day')}`,
  ];
}
