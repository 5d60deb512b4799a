import { mean, median, medianAbsoluteDeviation } from 'simple-statistics';
import { byWeekday, neighbours, type Point, type Series, WEEK, weekdayOf, weekOnWeek } from './series.js';

/** With this many points, at least seven pairs share a weekday. */
export const LEAST_POINTS = 2 * WEEK;
/** 90% of a normal distribution is within this many standard deviations. */
const Z = 1.645;
/** In median absolute deviations, which makes it about four standard ones. */
const JUMP = 6;

export interface Prediction {
  readonly low: number;
  readonly expected: number;
  readonly high: number;
}

export interface Trend {
  readonly growthPerDay: number;
  readonly weeklySwing: number;
  /** For a day after the last of the series. */
  at(day: number): Prediction;
}

/**
 * Demand as a straight line, a weekly cycle, a random walk and noise. The first two are estimated with medians, so that
 * an odd day moves nothing, and the others set the width of the range. It needs `LEAST_POINTS`.
 */
export function trendOf(series: Series): Trend {
  const [first, last] = [series[0]?.day ?? 0, series.at(-1)?.day ?? 0];
  const growthPerDay = seasonalSlope(series);
  const level = series.map(({ day, value }) => ({ day, value: value - growthPerDay * (day - last) }));
  const offsets = weekdayOffsets(level, first, last);
  const offsetOn = (day: number): number => offsets.get(weekdayOf(day)) ?? 0;
  const residuals = level.map(({ day, value }) => ({ day, value: value - offsetOn(day) }));
  const start = presentLevel(residuals, last);

  const { noise, walkPerDay } = variancesOf(residuals);
  const span = last - first;
  // That of a random walk's drift, and that of a least-squares slope through noise.
  const slopeVariance = walkPerDay / span + (12 * noise) / (series.length * span ** 2);
  // The start is a median over a week, and an offset one over as many days as there are weeks.
  const startVariance = (noise * Math.PI) / 2 / WEEK + (noise * WEEK) / series.length + walkPerDay * (WEEK / 2);
  const deviations = studentsRange(series.length / WEEK);
  return {
    growthPerDay,
    weeklySwing: Math.max(...offsets.values()) - Math.min(...offsets.values()),
    at(day) {
      const ahead = day - last;
      const expected = start + growthPerDay * ahead + offsetOn(day);
      const margin = deviations * Math.sqrt(startVariance + noise + walkPerDay * ahead + slopeVariance * ahead ** 2);
      return { low: expected - margin, expected, high: expected + margin };
    },
  };
}

/** `Z` for Student's t, by the Cornish-Fisher expansion: a variance from a few weeks is itself uncertain. */
function studentsRange(degrees: number): number {
  return Z + (Z ** 3 + Z) / (4 * degrees) + (5 * Z ** 5 + 16 * Z ** 3 + 3 * Z) / (96 * degrees ** 2);
}

/** The seasonal Kendall slope: the median over all pairs of points on the same weekday. */
function seasonalSlope(series: Series): number {
  const slopesFrom = (a: Point, later: Series): number[] => later.map((b) => (b.value - a.value) / (b.day - a.day));
  return median(
    [...byWeekday(series).values()].flatMap((days) => days.flatMap((a, i) => slopesFrom(a, days.slice(i + 1)))),
  );
}

/** How far each weekday is above the week around it. Against the whole series, a step would pass for a cycle. */
function weekdayOffsets(level: Series, first: number, last: number): Map<number, number> {
  const above = ({ day, value }: Point): number => {
    const from = Math.max(first, Math.min(day - Math.floor(WEEK / 2), last - WEEK + 1));
    return value - median(level.filter((it) => it.day >= from && it.day < from + WEEK).map((it) => it.value));
  };
  return new Map([...byWeekday(level)].map(([weekday, days]) => [weekday, median(days.map(above))]));
}

/** The last week's median, unless demand has just jumped. The last day may be incomplete, so a drop proves nothing. */
function presentLevel(residuals: Series, last: number): number {
  const usual = median(residuals.filter(({ day }) => day > last - WEEK).map(({ value }) => value));
  const newest = residuals.at(-1)?.value ?? usual;
  const jitter = medianAbsoluteDeviation(weekOnWeek(residuals).map(([a, b]) => b.value - a.value));
  return newest - usual > JUMP * jitter ? newest : usual;
}

/**
 * Over a gap of g days, the mean squared change is 2 × noise + g × walk. Two gaps give both: if it is 10 from day to day
 * and 22 from week to week, the walk is (22 − 10) ÷ 6 = 2 a day, and the noise (10 − 2) ÷ 2 = 4.
 */
function variancesOf(residuals: Series): { noise: number; walkPerDay: number } {
  const changeOver = (pairs: readonly [Point, Point][]): { gap: number; squared: number } => ({
    gap: mean(pairs.map(([a, b]) => b.day - a.day)),
    squared: mean(pairs.map(([a, b]) => (b.value - a.value) ** 2)),
  });
  const [near, far] = [changeOver(neighbours(residuals)), changeOver(weekOnWeek(residuals))];
  if (far.gap - near.gap < 1) return { noise: 0, walkPerDay: far.squared / far.gap };
  // The slope was fitted to these very points, and has absorbed a part of their walk.
  const absorbed = Math.min(far.gap / (near.gap * residuals.length), 0.5);
  const walkPerDay = Math.max(0, far.squared - near.squared) / (far.gap - near.gap) / (1 - absorbed);
  return { noise: Math.max(0, far.squared - walkPerDay * far.gap) / 2, walkPerDay };
}
