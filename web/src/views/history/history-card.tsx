import type { ComponentChildren, JSX } from 'preact';
import { useState } from 'preact/hooks';
import { useQuery } from '../../api/use-query.js';
import { HistoryDocument, type HistoryQuery } from '../../generated/graphql.js';
import { date, percent, plural } from '../../lib/format.js';
import { TimeChart } from '../../ui/chart/time-chart.js';
import { Segmented } from '../../ui/form.js';
import { Card } from '../../ui/parts.js';
import { Await } from '../../ui/states.js';
import {
  amountIn,
  describeUsage,
  type Resource,
  RESOURCE_NAMES,
  RESOURCES,
  shareOf,
  UNITS,
} from '../cluster/resources.js';

interface ChartProps {
  rows: HistoryQuery['history']['rows'];
  resource: Resource;
  onPick?: (takenAt: string) => void;
}

function Chart({ rows: all, resource, onPick }: ChartProps): JSX.Element {
  if (all[0]?.takenAt === all.at(-1)?.takenAt) {
    return <p class="empty muted">The chart starts with this cluster's second snapshot.</p>;
  }
  const rows = all.filter((row) => row.resource === resource);
  const [first, last] = [rows[0], rows.at(-1)];
  if (!first || !last || first === last)
    return <p class="empty muted">Fewer than two snapshots have a known limit on this.</p>;
  const noteAt = (index: number): string => {
    const row = rows[index] ?? last;
    return `${percent(shareOf(row) ?? 0)} requested · ${plural(row.nodes ?? 0, 'node')}`;
  };
  return (
    <div class="stack tight">
      <p class="muted">
        From {describeUsage(first, resource)} on {plural(first.nodes ?? 0, 'node')} to {describeUsage(last, resource)}{' '}
        on {plural(last.nodes ?? 0, 'node')}.{resource === 'pod-ips' && ' Only nodes with a known limit count.'}
      </p>
      <TimeChart
        label={`${RESOURCES[resource]} over time`}
        times={rows.map(({ takenAt }) => Date.parse(takenAt))}
        series={[
          { label: 'Allocatable', colour: 'slate', look: 'dashed', values: rows.map((row) => row.allocatable) },
          { label: 'Requested', colour: 'blue', look: 'area', values: rows.map((row) => row.requested) },
        ]}
        unit={UNITS[resource]}
        formatValue={amountIn(UNITS[resource])}
        formatTime={date}
        noteAt={noteAt}
        onPick={onPick && ((index) => onPick((rows[index] ?? last).takenAt))}
      />
    </div>
  );
}

interface Props extends Pick<ChartProps, 'onPick'> {
  cluster: string;
  children?: ComponentChildren;
}

export function HistoryCard({ cluster, onPick, children }: Props): JSX.Element {
  const [resource, setResource] = useState<Resource>('cpu');
  const loaded = useQuery(HistoryDocument, { cluster, resources: RESOURCE_NAMES });
  return (
    <Card
      title="History"
      tools={<Segmented label="Resource over time" options={RESOURCES} value={resource} onChange={setResource} />}
    >
      <Await loaded={loaded}>
        {({ history }) => <Chart rows={history.rows} resource={resource} onPick={onPick} />}
      </Await>
      {children}
    </Card>
  );
}
