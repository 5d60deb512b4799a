import { mean } from 'simple-statistics';
import { type Series, WEEK, weekdayOf } from './series.js';
import { LEAST_POINTS, trendOf } from './trend.js';

const MOST_DAYS = 4 * WEEK;
const MOST_TRIALS = 8;
/** A series without noise has a range of no width, which rounding alone would leave. */
const TOLERANCE = 1e-9;

export interface Backtest {
  /** How far ahead each trial looked. */
  readonly days: number;
  readonly error: number;
  readonly naiveError: number;
  readonly coverage: number;
}

/**
 * Scores the method on the series' own past: cuts it off a week earlier each time, forecasts from what is left, and
 * compares with what came. It needs a week of points beyond `LEAST_POINTS`.
 */
export function backtestOf(series: Series): Backtest {
  const [firstCut, last] = [series[LEAST_POINTS - 1]?.day ?? 0, series.at(-1)?.day ?? 0];
  const days = Math.min(MOST_DAYS, Math.max(WEEK, Math.floor((last - firstCut) / 2)));
  const cuts = Array.from({ length: MOST_TRIALS }, (_, i) => last - days - i * WEEK).filter((cut) => cut >= firstCut);
  const scores = cuts.flatMap((cut) => {
    const known = series.filter(({ day }) => day <= cut);
    const trend = trendOf(known);
    return series
      .filter(({ day }) => day > cut && day <= cut + days)
      .map(({ day, value }) => {
        const { expected, high } = trend.at(day);
        const repeated = known.findLast((it) => weekdayOf(it.day) === weekdayOf(day)) ?? known.at(-1);
        const error = Math.abs(value - expected);
        const isCovered = error <= high - expected + TOLERANCE * Math.abs(value);
        return { error, naiveError: Math.abs(value - (repeated?.value ?? 0)), coverage: Number(isCovered) };
      });
  });
  const meanOf = (field: keyof (typeof scores)[number]): number => mean(scores.map((score) => score[field]));
  return { days, error: meanOf('error'), naiveError: meanOf('naiveError'), coverage: meanOf('coverage') };
}
