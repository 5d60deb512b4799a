import type { JSX } from 'preact';
import type { WorkloadImpact } from '../../../../src/engine/contract/drain.js';
import type { NewNode, Stage } from './gantt-rows.js';
import { isRetried, type Life } from './lives.js';
import { place, type TimeAxis } from './time-axis.js';

/** More marks than this would merge into one bar. */
const MOST_MARKS = 60;
/** The share of the track that a step needs for its figure to fit. */
const ROOM_FOR_FIGURE = 0.03;

const styleOf = ({ left, width }: { left: number; width: number }): Record<string, string> => ({
  left: `${left * 100}%`,
  width: `${width * 100}%`,
});

interface BarProps {
  kind: string;
  from?: number | null;
  /** Absent where it never ends. */
  to?: number | null;
  axis: TimeAxis;
}

/** What takes no time is drawn at the least width. */
function Bar({ kind, from, to, axis }: BarProps): JSX.Element | null {
  const box = from == null ? null : place(axis, from, to ?? undefined);
  return box && <span class={`bar ${kind}${to == null ? ' endless' : ''}`} style={styleOf(box)} />;
}

export function StageTrack({ stage, axis }: { stage: Stage; axis: TimeAxis }): JSX.Element {
  return (
    <Bar
      kind={stage.fails ? 'stage failed' : 'stage'}
      from={stage.startedAtSeconds}
      to={stage.endedAtSeconds}
      axis={axis}
    />
  );
}

export function NodeTrack({ node, axis }: { node: NewNode; axis: TimeAxis }): JSX.Element {
  return <Bar kind="new-node" from={node.readyAtSeconds} to={node.goneAtSeconds} axis={axis} />;
}

/** The pod that leaves is on the upper line, and its replacement on the lower. */
export function PodTrack({ life, axis }: { life: Life; axis: TimeAxis }): JSX.Element {
  const { rejections, removed, gone, outage, replacement: next } = life;
  const stride = Math.ceil(rejections.length / MOST_MARKS);
  return (
    <>
      <Bar kind="waiting" from={rejections.find(isRetried)?.atSeconds} to={removed} axis={axis} />
      {rejections.map(
        (event, index) =>
          index % stride === 0 && (
            <Bar
              key={index}
              kind={isRetried(event) ? 'rejection' : 'api-error'}
              from={event.atSeconds}
              to={event.atSeconds}
              axis={axis}
            />
          ),
      )}
      <Bar kind="terminating" from={removed} to={gone} axis={axis} />
      <Bar kind="outage" from={outage?.from} to={outage?.to} axis={axis} />
      {next && (
        <>
          {next.created !== next.scheduled && (
            <Bar kind="pending" from={next.created} to={next.scheduled ?? next.removed} axis={axis} />
          )}
          <Bar kind="starting" from={next.scheduled} to={next.ready ?? next.removed} axis={axis} />
          <Bar kind="ready" from={next.ready} to={next.removed} axis={axis} />
        </>
      )}
    </>
  );
}

export function AvailabilityTrack({ impact, axis }: { impact: WorkloadImpact; axis: TimeAxis }): JSX.Element {
  const { availability, initialReady } = impact;
  const steps =
    availability[0]?.atSeconds === 0 ? availability : [{ atSeconds: 0, ready: initialReady }, ...availability];
  return (
    <>
      {steps.map(({ atSeconds, ready }, index) => {
        const box = place(axis, atSeconds, steps[index + 1]?.atSeconds);
        if (!box) return null;
        const isBrief = box.width < ROOM_FOR_FIGURE;
        const tone = ready >= initialReady ? 'good' : ready === 0 ? 'bad' : 'warn';
        return (
          <span key={index} class={`step ${tone}${isBrief ? ' brief' : ''}`} style={styleOf(box)}>
            {!isBrief && <span>{ready}</span>}
          </span>
        );
      })}
    </>
  );
}
