import type { JSX } from 'preact';
import type { ImpactFragment } from '../../generated/graphql.js';
import type { Life, Stage } from './gantt-rows.js';

/** More marks than this would merge into one bar. */
const MOST_MARKS = 60;
/** The share of the track that a step needs for its figure to fit. */
const ROOM_FOR_FIGURE = 0.03;

const along = (seconds: number, end: number): string => `${(seconds / end) * 100}%`;

interface BarProps {
  kind: string;
  from?: number | null;
  /** Absent where it never ends. */
  to?: number | null;
  end: number;
}

function Bar({ kind, from, to, end }: BarProps): JSX.Element | null {
  if (from == null || from === to) return null;
  const style = { left: along(from, end), width: along((to ?? end) - from, end) };
  return <span class={`bar ${kind}${to == null ? ' endless' : ''}`} style={style} />;
}

export function StageTrack({ stage, end }: { stage: Stage; end: number }): JSX.Element {
  return <Bar kind="stage" from={stage.startedAtSeconds} to={stage.endedAtSeconds} end={end} />;
}

/** The pod that leaves is on the upper line, and its replacement on the lower. */
export function PodTrack({ life, end }: { life: Life; end: number }): JSX.Element {
  const { rejections, removed, gone, replacement: next } = life;
  const stride = Math.ceil(rejections.length / MOST_MARKS);
  return (
    <>
      <Bar kind="waiting" from={rejections[0]?.atSeconds} to={removed} end={end} />
      {rejections.map(
        ({ atSeconds }, index) =>
          index % stride === 0 && <span key={index} class="bar rejection" style={{ left: along(atSeconds, end) }} />,
      )}
      <Bar kind="terminating" from={removed} to={gone} end={end} />
      {next && (
        <>
          <Bar kind="pending" from={next.created} to={next.scheduled ?? next.removed} end={end} />
          <Bar kind="starting" from={next.scheduled} to={next.ready ?? next.removed} end={end} />
          <Bar kind="ready" from={next.ready} to={next.removed} end={end} />
        </>
      )}
    </>
  );
}

export function AvailabilityTrack({ impact, end }: { impact: ImpactFragment; end: number }): JSX.Element {
  const { availability, initialReady } = impact;
  const steps =
    availability[0]?.atSeconds === 0 ? availability : [{ atSeconds: 0, ready: initialReady }, ...availability];
  return (
    <>
      {steps.map(({ atSeconds, ready }, index) => {
        const seconds = (steps[index + 1]?.atSeconds ?? end) - atSeconds;
        const isBrief = seconds / end < ROOM_FOR_FIGURE;
        const tone = ready >= initialReady ? 'good' : ready === 0 ? 'bad' : 'warn';
        return (
          <span
            key={index}
            class={`step ${tone}${isBrief ? ' brief' : ''}`}
            style={{ left: along(atSeconds, end), width: along(seconds, end) }}
          >
            {!isBrief && ready}
          </span>
        );
      })}
    </>
  );
}
