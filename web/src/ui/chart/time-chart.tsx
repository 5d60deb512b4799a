import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { nearestIndex, pathThrough, ticksUpTo } from './scale.js';

/** One for each of the chart's times; null where there is none. */
type Values = readonly (number | null)[];

export interface Series {
  label: string;
  colour: 'blue' | 'amber' | 'green' | 'violet' | 'red' | 'slate';
  values: Values;
  /** A band reaches from `lows` up to `values`. */
  lows?: Values;
  look?: 'area' | 'dashed';
}

interface Props {
  label: string;
  /** In milliseconds since the epoch, in order. */
  times: readonly number[];
  series: readonly Series[];
  unit?: Parameters<typeof ticksUpTo>[1];
  formatValue: (value: number) => string;
  /** Where a value's own format is too long for the axis. */
  formatTick?: (value: number) => string;
  formatTime: (time: number) => string;
  /** A further line in the read-out. */
  noteAt?: (index: number) => string;
  onPick?: (index: number) => void;
}

/** The plot's own units, which the browser stretches. */
const SIZE = 1000;

function readingOf({ values, lows }: Series, index: number, format: Props['formatValue']): string | null {
  const [value = null, low = null] = [values[index], lows?.[index]];
  if (value === null) return null;
  return low === null ? format(value) : `${format(low)} to ${format(value)}`;
}

function Shape({
  series,
  pointsOf,
}: {
  series: Series;
  pointsOf: (values: Values) => ([number, number] | null)[];
}): JSX.Element {
  const { colour, values, lows, look } = series;
  const floor = lows ?? (look === 'area' ? values.map((value) => (value === null ? null : 0)) : undefined);
  const outline = floor && [...pointsOf(values), ...pointsOf(floor).reverse()].filter((point) => point !== null);
  return (
    <g class={`hue-${colour}`}>
      {outline && <path class="chart-fill" d={pathThrough(outline)} />}
      {!lows && (
        <path class={look === 'dashed' ? 'chart-line dashed' : 'chart-line'} d={pathThrough(pointsOf(values))} />
      )}
    </g>
  );
}

/** Amounts over time, from zero. The pointer, a finger or the arrow keys read the values at one time. */
export function TimeChart(props: Props): JSX.Element {
  const { label, times, series, unit, formatValue, formatTick = formatValue, formatTime, noteAt, onPick } = props;
  const [pointed, point] = useState<number>();
  const at = pointed !== undefined && pointed < times.length ? pointed : undefined;
  const [from = 0, to = 0, last] = [times[0], times.at(-1), times.length - 1];
  const ticks = ticksUpTo(Math.max(0, ...series.flatMap(({ values }) => values.map((value) => value ?? 0))), unit);
  const across = (index: number): number => ((times[index] ?? from) - from) / (to - from || 1);
  const down = (value: number): number => 1 - value / (ticks.at(-1) ?? 1);
  const pointsOf = (values: Values): ([number, number] | null)[] =>
    values.map((value, index) => (value === null ? null : [across(index) * SIZE, down(value) * SIZE]));

  const indexUnder = ({ clientX, currentTarget }: MouseEvent): number => {
    const { left, width } = (currentTarget as HTMLElement).getBoundingClientRect();
    return nearestIndex(times, from + ((clientX - left) / width) * (to - from));
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    const step = { ArrowLeft: -1, ArrowRight: 1, Home: -Infinity, End: Infinity }[event.key];
    if (step !== undefined) point(Math.min(Math.max((at ?? last) + step, 0), last));
    else if (event.key === 'Enter') onPick?.(at ?? last);
    else return;
    event.preventDefault();
  };

  return (
    <div class="chart">
      <div class="chart-scale" aria-hidden>
        {ticks.toReversed().map((tick) => (
          <span key={tick}>{formatTick(tick)}</span>
        ))}
      </div>
      <div
        class={onPick ? 'chart-plot pickable' : 'chart-plot'}
        role="group"
        aria-label={label}
        tabIndex={0}
        onPointerMove={(event) => point(indexUnder(event))}
        onPointerDown={(event) => point(indexUnder(event))}
        onPointerLeave={({ pointerType }) => pointerType === 'mouse' && point(undefined)}
        onClick={(event) => onPick?.(indexUnder(event))}
        onFocus={() => point((index) => index ?? last)}
        onBlur={() => point(undefined)}
        onKeyDown={onKeyDown}
      >
        <svg viewBox={`0 0 ${SIZE} ${SIZE}`} preserveAspectRatio="none" aria-hidden>
          <path class="chart-grid" d={ticks.map((tick) => `M0 ${down(tick) * SIZE}H${SIZE}`).join('')} />
          {series.map((each) => (
            <Shape key={each.label} series={each} pointsOf={pointsOf} />
          ))}
          {at !== undefined && <path class="chart-cursor" d={`M${across(at) * SIZE} 0V${SIZE}`} />}
        </svg>
        {at !== undefined && (
          <div class="chart-reading" style={{ '--across': across(at) }} role="status">
            <strong>{formatTime(times[at] ?? from)}</strong>
            {series.map((each) => {
              const reading = readingOf(each, at, formatValue);
              return (
                reading !== null && (
                  <p key={each.label}>
                    <span class={`dot hue-${each.colour}`} />
                    {each.label} <strong>{reading}</strong>
                  </p>
                )
              );
            })}
            {noteAt && <p class="muted">{noteAt(at)}</p>}
          </div>
        )}
      </div>
      <div class="row spread">
        <span>{formatTime(from)}</span>
        <span>{formatTime(to)}</span>
      </div>
      <ul class="legend">
        {series.map(({ label: name, colour, look, lows }) => (
          <li key={name}>
            <span class={`chart-key hue-${colour} ${lows ? 'range' : (look ?? '')}`} />
            {name}
          </li>
        ))}
      </ul>
    </div>
  );
}
