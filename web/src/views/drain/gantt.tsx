import type { JSX } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import type { DrainResultFragment } from '../../generated/graphql.js';
import { duration } from '../../lib/format.js';
import { matcher, Search } from '../../ui/form.js';
import { Card } from '../../ui/parts.js';
import { Cell, Heading, RowGrid } from '../../ui/row-grid.js';
import { AssumedTimes } from './assumed-times.js';
import { departures, type GanttRow, ganttRows, keyOf, leavesIn, type Stage } from './gantt-rows.js';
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
        <Cell class="name">
          {row.stage.name} <span class="muted suffix">{row.stage.detail}</span>
        </Cell>
        <Cell />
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
  const route = removed === undefined ? `Stays on ${node ?? 'its node'}` : (replacement?.node ?? 'Nowhere');
  return (
    <>
      <Cell class={row.isFirst ? 'name' : ''} title={pod}>
        {name} <span class="muted suffix">{pod === name ? '' : /(new-)?[^-]*$/.exec(pod)?.[0]}</span>
      </Cell>
      <Cell class={replacement?.node === undefined ? 'bad' : 'muted'} title={route}>
        {route}
      </Cell>
    </>
  );
}

const titleOf = ({ name, detail }: Stage): string => `${name}: ${detail}`;

/** A workload's rows stay together. */
function searchTextOf(row: GanttRow): string {
  if (row.type === 'stage') return titleOf(row.stage);
  return row.type === 'pod' ? row.life.workload : keyOf(row.impact);
}

interface Props {
  answer: Pick<DrainResultFragment, 'timeline' | 'workloads' | 'durationSeconds' | 'timing'>;
  stages: Stage[];
}

export function Gantt({ answer, stages }: Props): JSX.Element {
  const [search, setSearch] = useState('');
  const [zoom, setZoom] = useState('');
  const stage = stages.find((other) => titleOf(other) === zoom);
  const leaving = useMemo(() => departures(answer.timeline), [answer]);
  const all = useMemo(
    () =>
      stage
        ? ganttRows(
            leaving.filter((life) => leavesIn(life, stage)),
            answer.workloads,
            [stage],
          )
        : ganttRows(leaving, answer.workloads, stages),
    [answer, leaving, stage, stages],
  );
  const rows = useMemo(() => {
    const matches = matcher(search);
    return all.filter((row) => matches(searchTextOf(row)));
  }, [all, search]);
  const last = Math.max(answer.timeline.at(-1)?.atSeconds ?? 0, answer.durationSeconds ?? 0);
  const axis = timeAxis(stage?.startedAtSeconds ?? 0, stage?.endedAtSeconds ?? last);
  const tickWidth = `${(axis.step / (axis.end - axis.start)) * 100}%`;
  const reached = stages.filter(({ startedAtSeconds }) => startedAtSeconds !== null).map(titleOf);

  return (
    <Card
      title="Timeline"
      tools={
        <>
          {reached.length > 1 && (
            <select
              class="zoom"
              aria-label="Zoom"
              value={stage ? zoom : ''}
              onChange={(event) => setZoom(event.currentTarget.value)}
            >
              <option value="">The whole plan</option>
              {reached.map((title) => (
                <option key={title}>{title}</option>
              ))}
            </select>
          )}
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
            <Heading>Goes to</Heading>
            <Heading class="axis">
              {axis.ticks.map((seconds) => (
                <span key={seconds} style={{ width: tickWidth }}>
                  {axis.start > 0 && '+'}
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
              {row.type === 'stage' && <StageTrack stage={row.stage} axis={axis} />}
              {row.type === 'pod' && <PodTrack life={row.life} axis={axis} />}
              {row.type === 'availability' && <AvailabilityTrack impact={row.impact} axis={axis} />}
            </Cell>
          </>
        )}
      </RowGrid>
      <ul class="legend">
        {Object.entries(LEGEND).map(([kind, label]) => (
          <li key={kind}>
            <span class={`bar ${kind}`} />
            {label}
          </li>
        ))}
      </ul>
      <AssumedTimes timing={answer.timing} />
    </Card>
  );
}
