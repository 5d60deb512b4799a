import { counted } from '../base/words.js';
import { type ForecastRow, LEAST_HISTORY_DAYS } from '../contract/forecast.js';
import { backtestOf } from './backtest.js';
import { dateOf, type Series, WEEK } from './series.js';
import { type Prediction, type Trend, trendOf } from './trend.js';

/** Something that can run out. */
export interface Subject extends Pick<
  ForecastRow,
  'scope' | 'name' | 'workload' | 'resource' | 'unit' | 'used' | 'limit' | 'resizedBy'
> {
  readonly demand: Series;
  /** Where more nodes are the remedy: how much each raises the limit, and how long it takes to come. */
  readonly order?: { readonly roomPerNode: number; readonly leadDays: number };
}

const NO_FORECAST = {
  earliestDate: null,
  expectedDate: null,
  latestDate: null,
  nodesToOrder: null,
  nodesToOrderAtMost: null,
  orderByDate: null,
  growthPerDay: null,
  weeklySwing: null,
  backtestDays: null,
  backtestError: null,
  backtestNaiveError: null,
  backtestCoverage: null,
  curve: null,
} satisfies Partial<ForecastRow>;

/** More digits would claim a precision that no forecast has. Adding 0 turns −0 into 0. */
export const figure = (value: number): number => Number(Number(value.toFixed(6)).toPrecision(4)) + 0;

function whyTooThin(demand: Series, today: number): string | null {
  if (demand.length < LEAST_HISTORY_DAYS) {
    const need = `A forecast needs ${LEAST_HISTORY_DAYS}: two weeks to learn from, and one to be scored on.`;
    return `The history has figures for ${counted(demand.length, 'day')}. ${need}`;
  }
  const last = demand.at(-1)?.day ?? today;
  return today - last > WEEK ? `The history ends on ${dateOf(last)}, over a week before the latest snapshot.` : null;
}

/** From today, which is known, so that its range has no width. */
export function daysAhead(trend: Trend, used: number, today: number, horizonDays: number): Prediction[] {
  const ahead = Array.from({ length: horizonDays }, (_, i) => trend.at(today + i + 1));
  return [{ low: used, expected: used, high: used }, ...ahead];
}

/** When the subject runs out, within `horizonDays` after `today`. */
export function outlookOf({ demand, order, ...subject }: Subject, today: number, horizonDays: number): ForecastRow {
  const reason = whyTooThin(demand, today);
  const row = { ...subject, reason, historyDays: demand.length, ...NO_FORECAST };
  if (reason !== null) return { ...row, status: 'TOO_LITTLE_HISTORY' };

  const { used, limit } = subject;
  const trend = trendOf(demand);
  const days = daysAhead(trend, used, today, horizonDays);
  const dateWhenFull = (end: keyof Prediction, daysEarlier = 0): string | null => {
    const index = days.findIndex((day) => day[end] >= limit);
    return index < 0 ? null : dateOf(today + index - daysEarlier);
  };
  const nodesFor = (end: keyof Prediction): number | null => {
    if (!order || order.roomPerNode <= 0) return null;
    const excess = Math.max(...days.map((day) => day[end])) - limit;
    return excess < 0 ? 0 : Math.floor(excess / order.roomPerNode) + 1;
  };
  const [earliestDate, expectedDate] = [dateWhenFull('high'), dateWhenFull('expected')];
  const inSight = earliestDate === null ? 'LASTS' : 'MAY_RUN_OUT';
  const coming = expectedDate === null ? inSight : 'RUNS_OUT';
  const backtest = backtestOf(demand);
  return {
    ...row,
    status: used >= limit ? 'EXHAUSTED' : coming,
    earliestDate,
    expectedDate,
    latestDate: dateWhenFull('low'),
    nodesToOrder: nodesFor('expected'),
    nodesToOrderAtMost: nodesFor('high'),
    orderByDate: order ? dateWhenFull('high', order.leadDays) : null,
    growthPerDay: figure(trend.growthPerDay),
    weeklySwing: figure(trend.weeklySwing),
    backtestDays: backtest.days,
    backtestError: figure(backtest.error),
    backtestNaiveError: figure(backtest.naiveError),
    backtestCoverage: figure(backtest.coverage),
  };
}
