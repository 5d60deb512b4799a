import type { JSX } from 'preact';
import { groupBy, sumOf } from '../../../../src/engine/base/collections.js';
import { money } from '../../../../src/engine/base/words.js';
import { useQuery } from '../../api/use-query.js';
import { CostHistoryDocument, type CostHistoryQuery } from '../../generated/graphql.js';
import { date, number } from '../../lib/format.js';
import { type Series, TimeChart } from '../../ui/chart/time-chart.js';
import { Card, WarningList } from '../../ui/parts.js';
import { Await } from '../../ui/states.js';
import type { CostGrouping } from './groupings.js';

type Row = CostHistoryQuery['costHistory']['rows'][number];

const STORED_GROUPINGS: readonly CostGrouping[] = ['pool', 'zone', 'namespace'];
const GROUP_COLOURS = ['amber', 'green', 'violet'] as const;

function Chart({ rows, byGroup }: { rows: readonly Row[]; byGroup: boolean }): JSX.Element {
  const currency = rows.findLast(({ monthlyCost }) => monthlyCost !== null)?.currency;
  // Nothing is converted, so a point in another currency is as unknown as one without a price.
  const sum = (own: readonly Row[]): number | null =>
    own.some((row) => row.monthlyCost === null || row.currency !== currency)
      ? null
      : sumOf(own, (row) => row.monthlyCost ?? 0);
  const points = [...groupBy(rows, ({ takenAt }) => takenAt)];
  const valuesOf = (isPart: (row: Row) => boolean): (number | null)[] =>
    points.map(([, own]) => (sum(own) === null ? null : sum(own.filter(isPart))));
  const totals = valuesOf(() => true);
  if (totals.filter((total) => total !== null).length < 2) {
    return <p class="empty muted">The chart starts with the second snapshot in which every node has a price.</p>;
  }
  const groups = [...groupBy(byGroup ? (points.at(-1)?.[1] ?? []) : [], ({ group }) => group)]
    .flatMap(([group, own]) => (group === null ? [] : { group, cost: sum(own) ?? 0 }))
    .sort((a, b) => b.cost - a.cost);
  const dearest = GROUP_COLOURS.flatMap((colour, index): Series[] => {
    const group = groups.length > 1 ? groups[index]?.group : undefined;
    return group === undefined ? [] : [{ label: group, colour, values: valuesOf((row) => row.group === group) }];
  });
  return (
    <>
      <p class="muted">
        {currency ?? 'Cost'} a month for the whole cluster, at the prices of each snapshot's time
        {groups.length > dearest.length &&
          dearest.length > 0 &&
          `, with the ${number(dearest.length)} dearest of ${number(groups.length)} groups`}
        .
      </p>
      <TimeChart
        label="Cost over time"
        times={points.map(([takenAt]) => Date.parse(takenAt))}
        series={[
          { label: 'All nodes', colour: 'blue', values: totals },
          { label: 'Idle', colour: 'slate', look: 'dashed', values: valuesOf(({ part }) => part === 'IDLE') },
          ...dearest,
        ]}
        formatValue={(value) => money(value, 2, currency)}
        formatTick={number}
        formatTime={date}
      />
    </>
  );
}

export function CostHistory({ cluster, grouping }: { cluster: string; grouping: CostGrouping }): JSX.Element {
  const byGroup = STORED_GROUPINGS.includes(grouping);
  const loaded = useQuery(CostHistoryDocument, { cluster, groupBy: byGroup ? grouping : 'cluster' });
  return (
    <Card title="History">
      <Await loaded={loaded}>
        {({ costHistory: { rows, warnings } }) => (
          <div class="stack tight">
            <Chart rows={rows} byGroup={byGroup} />
            {warnings.length > 0 && <WarningList warnings={warnings} />}
          </div>
        )}
      </Await>
    </Card>
  );
}
