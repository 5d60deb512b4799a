import type { JSX } from 'preact';
import type { ForecastCurve, ForecastRow } from '../../../../src/engine/contract/forecast.js';
import { scopeInWords } from '../../../../src/engine/headline/forecast.js';
import { day, number, percent, plural } from '../../lib/format.js';
import { TimeChart } from '../../ui/chart/time-chart.js';
import { Card } from '../../ui/parts.js';
import { amountIn, RESOURCES } from '../cluster/resources.js';

const DAY_MS = 86_400_000;
const NOUNS = new Map(Object.entries({ ...RESOURCES, nodes: 'Nodes', replicas: 'Replicas' }));

export const titleOf = (row: ForecastRow): string =>
  `${NOUNS.get(row.resource) ?? row.resource} in ${scopeInWords(row)}`;

function Curve({ row, curve }: { row: ForecastRow; curve: ForecastCurve }): JSX.Element {
  const { firstDate, past, low, expected, high } = curve;
  // The two share the latest snapshot's day.
  const before = past.slice(1).map(() => null);
  const times = [...before, ...expected].map((_, index) => Date.parse(firstDate) + index * DAY_MS);
  return (
    <TimeChart
      label="Demand, past and expected"
      times={times}
      series={[
        { label: '90% range', colour: 'violet', values: [...before, ...high], lows: [...before, ...low] },
        { label: 'Daily peak', colour: 'blue', values: past },
        { label: 'Expected', colour: 'violet', values: [...before, ...expected] },
        { label: 'Limit', colour: 'red', look: 'dashed', values: times.map(() => row.limit) },
      ]}
      unit={row.unit}
      formatValue={amountIn(row.unit)}
      formatTime={day}
    />
  );
}

function endOf({ status, earliestDate, expectedDate, latestDate }: ForecastRow, horizonDate: string): string {
  if (status === 'EXHAUSTED') return 'It has run out already.';
  if (earliestDate === null) return `Not by ${day(horizonDate)}, even at the top of the range.`;
  if (expectedDate === null) return `Probably not by ${day(horizonDate)}, but perhaps from ${day(earliestDate)}.`;
  const latest = latestDate === null ? `after ${day(horizonDate)}` : day(latestDate);
  return `Around ${day(expectedDate)}: at the earliest ${day(earliestDate)}, at the latest ${latest}.`;
}

export function Outlook({ row, horizonDate }: { row: ForecastRow; horizonDate: string }): JSX.Element {
  const { curve, used, limit, historyDays, resizedBy } = row;
  const amount = (value: number | null): string => amountIn(row.unit)(Math.abs(value ?? 0));
  const growth = row.growthPerDay ?? 0;
  const trend = growth === 0 ? 'steady' : `${growth < 0 ? 'falling' : 'rising'} by ${amount(7 * growth)} a week`;
  return (
    <Card title={titleOf(row)}>
      {curve && <Curve row={row} curve={curve} />}
      <div class="detail outlook">
        <dl>
          <dt>Runs out</dt>
          <dd>{endOf(row, horizonDate)}</dd>
          <dt>Now</dt>
          <dd>
            {amount(used)} of {amount(limit)}, and {trend}.
          </dd>
          <dt>Past error</dt>
          <dd>
            Tried on this history, up to {plural(row.backtestDays ?? 0, 'day')} ahead, it was off by{' '}
            {amount(row.backtestError)} on average; repeating the last week was off by {amount(row.backtestNaiveError)}.
            The range held on {percent(row.backtestCoverage ?? 0)} of the days.
          </dd>
          <dt>Based on</dt>
          <dd>
            {plural(historyDays, 'day')}
            {resizedBy !== 0 &&
              `, as if there had always been today's nodes (${resizedBy > 0 ? '+' : '−'}${number(Math.abs(resizedBy))} since)`}
            . The trend is a straight line, and knows no season or launch.
          </dd>
        </dl>
      </div>
    </Card>
  );
}
