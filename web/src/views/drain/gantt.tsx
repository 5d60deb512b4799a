import type { JSX } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import type { DrainResultFragment } from '../../generated/graphql.js';
import { duration } from '../../lib/format.js';
import { matcher, Search } from '../../ui/form.js';
import { Card } from '../../ui/parts.js';
import { Cell, Heading, RowGrid } from '../../ui/row-grid.js';
import { type GanttRow, ganttRows, keyOf, type Stage } from './gantt-rows.js';
import { AvailabilityTrack, PodTrack, StageTrack } from './gantt-tracks.js';
import { describeRow } from './gantt-words.js';
import { timeAxis } from './time-axis.js';

const VISIBLE_ROWS = 20;

const LEGEND = {
  waiting: 'Held by a budget',
  rejection: '429',
  terminating: 'Terminating',
  pending: 'Replacement Pending',
  starting: 'Starting',
  ready: 'Ready',
};

function Labels({ row }: { row: GanttRow }): JSX.Element {
  if (row.type === 'stage') {
    return (
      <>
        <Cell class="name">{row.stage.name}</Cell>
        <Cell class="muted">{row.stage.detail}</Cell>
      </>
    );
  }
  if (row.type === 'availability') {
    const { minReady, initialReady } = row.impact;
    return (
      <>
        <Cell class="muted">Ready pods</Cell>
        <Cell class={minReady === 0 && initialReady > 0 ? 'bad' : 'muted'}>
          {minReady} of {initialReady} at worst
        </Cell>
      </>
    );
  }
  const { pod, workload, node, removed, replacement } = row.life;
  const name = workload.slice(workload.indexOf(' ') + 1);
  const destination = replacement ? (replacement.node ?? 'Pending') : 'nowhere';
  const route = removed === undefined ? `stays on ${node ?? 'its node'}` : `${node ?? 'Pending'} › ${destination}`;
  return (
    <>
      <Cell class={row.isFirst ? 'name' : ''} title={pod}>
        {name} <span class="muted suffix">{pod === name ? '' : /(new-)?[^-]*$/.exec(pod)?.[0]}</span>
      </Cell>
      <Cell class="muted" title={route}>
        {route}
      </Cell>
    </>
  );
}

/** A workload's rows stay together. */
function searchTextOf(row: GanttRow): string {
  if (row.type === 'stage') return `${row.stage.name} ${row.stage.detail}`;
  return row.type === 'pod' ? row.life.workload : keyOf(row.impact);
}

interface Props {
  answer: Pick<DrainResultFragment, 'timeline' | 'workloads' | 'durationSeconds'>;
  stages: Stage[];
}

export function Gantt({ answer, stages }: Props): JSX.Element {
  const [search, setSearch] = useState('');
  const all = useMemo(() => ganttRows(answer, stages), [answer, stages]);
  const rows = useMemo(() => {
    const matches = matcher(search);
    return all.filter((row) => matches(searchTextOf(row)));
  }, [all, search]);
  const { end, step, ticks } = timeAxis(Math.max(answer.timeline.at(-1)?.atSeconds ?? 0, answer.durationSeconds ?? 0));
  const tickWidth = `${(step / end) * 100}%`;

  return (
    <Card
      title="Timeline"
      tools={
        <>
          <ul class="legend">
            {Object.entries(LEGEND).map(([kind, label]) => (
              <li key={kind}>
                <span class={`bar ${kind}`} />
                {label}
              </li>
            ))}
          </ul>
          {(all.length > VISIBLE_ROWS || search) && (
            <Search label="Search workloads" value={search} onChange={setSearch} />
          )}
        </>
      }
    >
      <RowGrid
        label="Timeline"
        class="gantt"
        rows={rows}
        height={VISIBLE_ROWS}
        header={
          <>
            <Heading>Pod</Heading>
            <Heading>Node</Heading>
            <Heading class="axis">
              {ticks.map((seconds) => (
                <span key={seconds} style={{ width: tickWidth }}>
                  {duration(seconds)}
                </span>
              ))}
            </Heading>
          </>
        }
        detail={describeRow}
      >
        {(row) => (
          <>
            <Labels row={row} />
            <Cell
              class="track"
              title={describeRow(row)}
              aria-label={describeRow(row)}
              style={{ backgroundSize: tickWidth }}
            >
              {row.type === 'stage' && <StageTrack stage={row.stage} end={end} />}
              {row.type === 'pod' && <PodTrack life={row.life} end={end} />}
              {row.type === 'availability' && <AvailabilityTrack impact={row.impact} end={end} />}
            </Cell>
          </>
        )}
      </RowGrid>
    </Card>
  );
}
