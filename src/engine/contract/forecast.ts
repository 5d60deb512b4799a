import { z } from 'zod';
import { resourceUnit } from './capacity.js';
import { answerFields } from './common.js';

/** Two weeks to learn a weekly cycle from, and one to score the method on. */
export const LEAST_HISTORY_DAYS = 21;

export const forecastRequest = z.strictObject({
  horizonDays: z.int().min(1).max(730).default(180).describe('How far to look ahead.'),
  historyDays: z.int().min(LEAST_HISTORY_DAYS).max(366).default(91).describe('How far to look back.'),
  fullAt: z
    .number()
    .gt(0)
    .max(1)
    .default(1)
    .describe('The share of an allocatable resource at which it counts as run out, such as 0.85.'),
  leadDays: z
    .int()
    .min(0)
    .max(730)
    .optional()
    .describe("From ordering a node until it is Ready. By default, the pool's `provisionSeconds`."),
  curves: z.boolean().optional().describe('Gives each row its `curve`.'),
});
export type ForecastRequest = z.output<typeof forecastRequest>;

export const forecastStatus = z
  .enum(['EXHAUSTED', 'RUNS_OUT', 'MAY_RUN_OUT', 'LASTS', 'TOO_LITTLE_HISTORY'])
  .meta({ id: 'ForecastStatus', description: 'MAY_RUN_OUT means that only the early end of the range is in sight.' });
export type ForecastStatus = z.output<typeof forecastStatus>;

const date = z.string().nullable();
const amount = z.number().nullable();

const forecastCurve = z
  .object({
    firstDate: z.string().describe('The day on which `past` begins.'),
    past: z.array(amount).describe("Each day's peak demand at the present size, up to the latest snapshot's day."),
    low: z.array(z.number()).describe("The low end of the 90% range, for each day from the latest snapshot's on."),
    expected: z.array(z.number()).describe('The expected demand on those days.'),
    high: z.array(z.number()).describe('The high end of the range.'),
  })
  .meta({ id: 'ForecastCurve', description: 'The figures behind a forecast, for a chart.' });
export type ForecastCurve = z.output<typeof forecastCurve>;

export const forecastRow = z
  .object({
    scope: z
      .enum(['CLUSTER', 'POOL', 'POOL_MAXIMUM', 'ADDRESS_RANGE', 'WATCH'])
      .meta({ id: 'ForecastScope', description: 'CLUSTER and POOL are about the present nodes.' }),
    name: z.string().nullable().describe("The cluster's, pool's or watch's name; null for the nodes in no pool."),
    workload: z.string().nullable().describe("A watch's workload, as namespace/Kind/name."),
    resource: z.string().describe('As in capacity; `nodes` for the address ranges, and `replicas` for a watch.'),
    unit: resourceUnit.describe('What the amounts count.'),
    used: z.number().describe('The demand now.'),
    limit: z.number().describe('The demand at which it has run out.'),
    status: forecastStatus.describe('Whether that happens within the horizon.'),
    reason: z.string().nullable().describe('Why there is no forecast.'),
    earliestDate: date.describe('The early end of the 90% range, as a day in UTC. A date beyond the horizon is null.'),
    expectedDate: date.describe('The day on which the expected demand reaches the limit.'),
    latestDate: date.describe('The late end of the range.'),
    nodesToOrder: z.int().nullable().describe('For a POOL: the further nodes with which it lasts until the horizon.'),
    nodesToOrderAtMost: z.int().nullable().describe('The same, at the high end of the range.'),
    orderByDate: date.describe('The earliest date less the lead time. It may have passed.'),
    growthPerDay: amount.describe("The trend of the day's peak demand, without the effect of resizing."),
    weeklySwing: amount.describe('From the quietest weekday to the busiest.'),
    resizedBy: z.int().describe('The nodes now, less those on the first day of its history.'),
    historyDays: z.int().describe('The days on which it has a figure.'),
    backtestDays: z.int().nullable().describe('How far ahead the method was scored on this history.'),
    backtestError: amount.describe('Its mean absolute error there, in `unit`.'),
    backtestNaiveError: amount.describe('The error of assuming that the last week repeats.'),
    backtestCoverage: amount.describe('The share of those days that were within the 90% range.'),
    curve: forecastCurve.nullable().describe('Null unless `curves` is set and there is a forecast.'),
  })
  .meta({ id: 'ForecastRow', description: 'When one thing runs out.' });
export type ForecastRow = z.output<typeof forecastRow>;

export const forecastAnswer = z
  .object({
    snapshot: answerFields.snapshot.describe('The latest snapshot, from whose day the forecast starts.'),
    horizonDate: z.string().describe('The last day that was looked at.'),
    reason: z.string().nullable().describe('Why no row has a forecast.'),
    warnings: answerFields.warnings,
    rows: z.array(forecastRow).describe('The cluster, its pools, its address ranges, and then its watches.'),
  })
  .meta({ id: 'ForecastAnswer', description: 'When pools, address ranges and watches run out.' });
export type ForecastAnswer = z.output<typeof forecastAnswer>;
