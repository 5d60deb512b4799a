const DAY = 86_400;
const STEPS = [5, 10, 15, 30, 60, 120, 300, 600, 900, 1800, 3600, 7200, 21_600, 43_200];
const MOST_TICKS = 8;
const SHORTEST_SECONDS = 20;

export interface TimeAxis {
  end: number;
  step: number;
  ticks: number[];
}

/** Ends a little after the last event, so that what never ends is seen to go on. */
export function timeAxis(lastSeconds: number): TimeAxis {
  const end = Math.max(lastSeconds * 1.08, SHORTEST_SECONDS);
  const step = STEPS.find((seconds) => end / seconds <= MOST_TICKS) ?? Math.ceil(end / MOST_TICKS / DAY) * DAY;
  return { end, step, ticks: Array.from({ length: Math.round(end / step) }, (_, index) => index * step) };
}
