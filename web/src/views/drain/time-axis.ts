const DAY = 86_400;
const STEPS = [5, 10, 15, 30, 60, 120, 300, 600, 900, 1800, 3600, 7200, 21_600, 43_200];
const MOST_TICKS = 8;
const SHORTEST_SECONDS = 20;

export interface TimeAxis {
  start: number;
  end: number;
  step: number;
  /** In seconds after `start`. */
  ticks: number[];
}

/** Ends a little after the last event, so that what never ends is seen to go on. */
export function timeAxis(start: number, lastSeconds: number): TimeAxis {
  const span = Math.max((lastSeconds - start) * 1.08, SHORTEST_SECONDS);
  const step = STEPS.find((seconds) => span / seconds <= MOST_TICKS) ?? Math.ceil(span / MOST_TICKS / DAY) * DAY;
  const ticks = Array.from({ length: Math.round(span / step) }, (_, index) => index * step);
  return { start, end: start + span, step, ticks };
}

/** The part of the axis that a stretch of time covers, as shares of its width; null where it covers none. */
export function place({ start, end }: TimeAxis, from: number, to = end): { left: number; width: number } | null {
  const [first, last] = [Math.max(from, start), Math.min(to, end)];
  if (first > last || (first === last && from < to)) return null;
  return { left: (first - start) / (end - start), width: (last - first) / (end - start) };
}
