import type { JSX } from 'preact';
import { useQuery } from '../../api/use-query.js';
import { HistoryDocument, type HistoryQuery } from '../../generated/graphql.js';
import { date, percent } from '../../lib/format.js';
import { Card } from '../../ui/parts.js';
import { Await } from '../../ui/states.js';
import { RESOURCE_NAMES, RESOURCES, shareOf } from './resources.js';

function Chart({ rows }: { rows: HistoryQuery['history']['rows'] }): JSX.Element {
  const [from, to] = [rows[0]?.takenAt, rows.at(-1)?.takenAt];
  if (from === undefined || to === undefined || from === to) {
    return <p class="empty muted">The chart starts with this cluster's second snapshot.</p>;
  }
  const span = Date.parse(to) - Date.parse(from);
  const lines = RESOURCE_NAMES.map((resource) => ({
    resource,
    points: rows
      .filter((row) => row.resource === resource && row.allocatable)
      .map((row) => ({ x: (Date.parse(row.takenAt) - Date.parse(from)) / span, share: shareOf(row) ?? 0 })),
  })).filter(({ points }) => points.length > 0);
  const top = Math.max(1, ...lines.flatMap(({ points }) => points.map(({ share }) => share)));

  return (
    <div class="history">
      <div class="scale">
        {[1, 0.5, 0].map((part) => (
          <span key={part}>{percent(top * part)}</span>
        ))}
      </div>
      <svg
        viewBox="0 0 1 1"
        preserveAspectRatio="none"
        role="img"
        aria-label="The requested share of each resource over time"
      >
        <path d="M0 0H1M0 .5H1M0 1H1" />
        {lines.map(({ resource, points }) => (
          <polyline
            key={resource}
            class={`series-${resource}`}
            points={points.map(({ x, share }) => `${x},${1 - share / top}`).join(' ')}
          />
        ))}
      </svg>
      <div class="row spread">
        <span>{date(from)}</span>
        <span>{date(to)}</span>
      </div>
      <ul class="legend">
        {lines.map(({ resource, points }) => (
          <li key={resource}>
            <span class={`swatch series-${resource}`} />
            {RESOURCES[resource]} {percent(points[0]?.share ?? 0)} to {percent(points.at(-1)?.share ?? 0)}
          </li>
        ))}
      </ul>
    </div>
  );
}

export function History({ cluster }: { cluster: string }): JSX.Element {
  const loaded = useQuery(HistoryDocument, { cluster, resources: RESOURCE_NAMES });
  return (
    <Card title="History">
      <Await loaded={loaded}>{({ history }) => <Chart rows={history.rows} />}</Await>
    </Card>
  );
}
