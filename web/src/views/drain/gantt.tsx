import type { JSX } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import type { AssumedTiming } from '../../../../src/engine/contract/question.js';
import { duration } from '../../lib/format.js';
import { matcher, Search } from '../../ui/form.js';
import { Card } from '../../ui/parts.js';
import { Cell, Heading, RowGrid } from '../../ui/row-grid.js';
import { AssumedTimes } from './assumed-times.js';
import { Labels } from './gantt-labels.js';
import { type Chart, chartOf, type Course, endOf, ganttRows, type Stage, zoomedTo } from './gantt-rows.js';
import { AvailabilityTrack, NodeTrack, PodTrack, StageTrack } from './gantt-tracks.js';
import { describeRow, nodesOf, searchTextOf } from './gantt-words.js';
import { isRetried, type Life } from './lives.js';
import { timeAxis } from './time-axis.js';

const VISIBLE_ROWS = 20;

const anyPod =
  (has: (life: Life) => boolean) =>
  ({ lives }: Chart): boolean =>
    lives.some(has);

/** Each kind of bar, and whether a chart has one. */
const LEGEND: readonly (readonly [kind: string, label: string, isIn: (chart: Chart) => boolean])[] = [
  ['new-node', 'New node Ready', ({ nodes }): boolean => nodes.length > 0],
  ['waiting', 'Held by a budget', anyPod(({ rejections }) => rejections.some(isRetried))],
  ['rejection', '429, retried', anyPod(({ rejections }) => rejections.some(isRetried))],
  ['api-error', '500, not retried', anyPod(({ rejections }) => !rejections.every(isRetried))],
  ['terminating', 'Terminating', anyPod(({ removed }) => removed !== undefined)],
  ['outage', 'Stopped with its node', anyPod(({ outage }) => outage !== undefined)],
  ['pending', 'Replacement Pending', anyPod(({ replacement: next }) => next?.created !== next?.scheduled)],
  ['starting', 'Starting', anyPod(({ replacement }) => replacement?.scheduled !== undefined)],
  ['ready', 'Ready', anyPod(({ replacement }) => replacement?.ready !== undefined)],
];

const titleOf = (stage: Stage): string => `${stage.name}: ${nodesOf(stage)}`;

function lastChangeIn({ timeline, workloads }: Course): number {
  const times = [timeline.at(-1), ...workloads.map(({ availability }) => availability.at(-1))];
  return times.reduce((last, event) => Math.max(last, event?.atSeconds ?? 0), 0);
}

interface Props {
  course: Course;
  stages: Stage[];
  timing: AssumedTiming[];
}

export function Gantt({ course, stages, timing }: Props): JSX.Element {
  const [search, setSearch] = useState('');
  const [zoom, setZoom] = useState('');
  const stage = stages.find((other) => titleOf(other) === zoom);
  const whole = useMemo(() => chartOf(course, stages), [course, stages]);
  const chart = useMemo(() => (stage ? zoomedTo(stage, whole) : whole), [whole, stage]);
  const all = useMemo(() => ganttRows(chart), [chart]);
  const rows = useMemo(() => {
    const matches = matcher(search);
    return all.filter((row) => matches(searchTextOf(row)));
  }, [all, search]);
  const axis = useMemo(
    () => timeAxis(stage?.startedAtSeconds ?? 0, Math.max(endOf(chart), stage ? 0 : lastChangeIn(course))),
    [chart, course, stage],
  );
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
            <Search label="Workload, pod or node" value={search} onChange={setSearch} />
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
            <Heading>{whole.lives.length > 0 ? 'Pod' : 'Workload'}</Heading>
            <Heading>{whole.lives.length > 0 ? 'Goes to' : 'Ready pods'}</Heading>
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
              {row.type === 'node' && <NodeTrack node={row.node} axis={axis} />}
              {row.type === 'pod' && <PodTrack life={row.life} axis={axis} />}
              {row.type === 'availability' && <AvailabilityTrack impact={row.impact} axis={axis} />}
            </Cell>
          </>
        )}
      </RowGrid>
      <ul class="legend">
        {LEGEND.filter(([, , isIn]) => isIn(chart)).map(([kind, label]) => (
          <li key={kind}>
            <span class={`bar ${kind}`} />
            {label}
          </li>
        ))}
      </ul>
      <AssumedTimes timing={timing} />
    </Card>
  );
}
