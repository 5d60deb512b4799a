import type { ForecastCurve } from '../contract/forecast.js';
import { daysAhead, figure, type Subject } from './outlook.js';
import { dateOf } from './series.js';
import { type Prediction, trendOf } from './trend.js';

/** The figures behind a forecast, for a chart. The subject must have enough history for one. */
export function curveOf({ demand, used }: Subject, today: number, horizonDays: number): ForecastCurve {
  const peaks = new Map(demand.map(({ day, value }) => [day, figure(Math.max(value, 0))]));
  const firstDay = demand[0]?.day ?? today;
  const days = daysAhead(trendOf(demand), used, today, horizonDays);
  const ends = (end: keyof Prediction): number[] => days.map((day) => figure(Math.max(day[end], 0)));
  return {
    firstDate: dateOf(firstDay),
    past: Array.from({ length: today - firstDay + 1 }, (_, i) => peaks.get(firstDay + i) ?? null),
    low: ends('low'),
    expected: ends('expected'),
    high: ends('high'),
  };
}
