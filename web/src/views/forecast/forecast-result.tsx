import type { JSX } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import type { ForecastAnswer, ForecastRow, ForecastStatus } from '../../../../src/engine/contract/forecast.js';
import { forecastOutcome, ordersInWords, soonestFirst } from '../../../../src/engine/headline/forecast.js';
import { qualified, snapshotConcerns } from '../../../../src/engine/headline/index.js';
import { day, percent, plural, secondsSince } from '../../lib/format.js';
import { Card, ShortList, type Tone, Warnings } from '../../ui/parts.js';
import { Cell, Heading, RowGrid } from '../../ui/row-grid.js';
import { HeadlineCard } from '../../ui/verdict.js';
import { Meter } from '../cluster/capacity.js';
import { Outlook, titleOf } from './outlook.js';

const STATUSES: Readonly<Record<ForecastStatus, readonly [Tone, (row: ForecastRow) => string]>> = {
  EXHAUSTED: ['bad', () => 'Already'],
  RUNS_OUT: ['warn', ({ expectedDate }) => day(expectedDate ?? '')],
  MAY_RUN_OUT: ['warn', ({ earliestDate }) => `Perhaps ${day(earliestDate ?? '')}`],
  LASTS: ['good', () => 'Lasts'],
  TOO_LITTLE_HISTORY: ['plain', () => 'Unknown'],
};

function Limits({ rows: all, horizonDate }: ForecastAnswer): JSX.Element {
  const rows = useMemo(() => [...soonestFirst(all), ...all.filter(({ reason }) => reason !== null)], [all]);
  const [title, choose] = useState<string>();
  const chosen = rows.find((row) => titleOf(row) === title) ?? rows[0];
  const orders = ordersInWords(all);
  return (
    <>
      {chosen?.reason === null && <Outlook row={chosen} horizonDate={horizonDate} />}
      {chosen?.reason && (
        <Card title={titleOf(chosen)}>
          <p class="empty muted">{chosen.reason}</p>
        </Card>
      )}
      <Card title="What can run out">
        <RowGrid
          label="Limits"
          class="limits"
          rows={rows}
          height={10}
          header={['What', 'In use', 'Runs out'].map((name) => (
            <Heading key={name}>{name}</Heading>
          ))}
          isSelected={(row) => row === chosen}
          onToggle={(row) => choose(titleOf(row))}
        >
          {(row) => {
            const [tone, words] = STATUSES[row.status];
            const share = row.limit > 0 ? row.used / row.limit : 1;
            return (
              <>
                <Cell title={titleOf(row)}>{titleOf(row)}</Cell>
                <Cell class="gauge">
                  <span class="figure">{percent(share)}</span>
                  <Meter share={share} />
                </Cell>
                <Cell>
                  <span class={`dot ${tone}`} />
                  {words(row)}
                </Cell>
              </>
            );
          }}
        </RowGrid>
      </Card>
      {orders.length > 0 && (
        <Card title={`Nodes to order, to last until ${day(horizonDate)}`}>
          <ShortList items={orders}>{(order) => <div>For {order}</div>}</ShortList>
        </Card>
      )}
    </>
  );
}

function ThinHistory({ snapshot, rows }: ForecastAnswer): JSX.Element {
  const days = Math.max(0, ...rows.map(({ historyDays }) => historyDays));
  return (
    <Card title="How to get one">
      <p class="muted">
        {snapshot.cluster} has figures for {plural(days, 'day')}. Take a snapshot at least once a day, as the Helm
        chart's CronJob does. Old dumps count too, if they are uploaded with their <code>takenAt</code>.
      </p>
    </Card>
  );
}

export function ForecastResult({ answer }: { answer: ForecastAnswer }): JSX.Element {
  const concerns = snapshotConcerns(answer.warnings, secondsSince(answer.snapshot.takenAt));
  const headline = qualified(forecastOutcome(answer), answer.reason === null ? concerns : []);
  return (
    <div class="stack">
      <HeadlineCard headline={headline} answer={answer} />
      {answer.reason === null ? <Limits {...answer} /> : <ThinHistory {...answer} />}
      <Warnings warnings={answer.warnings} />
    </div>
  );
}
