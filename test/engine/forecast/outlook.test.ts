import { describe, expect, test } from '@jest/globals';
import fc from 'fast-check';
import { outlookOf, type Subject } from '../../../src/engine/forecast/outlook.js';
import { dateOf, type Series } from '../../../src/engine/forecast/series.js';
import { trendOf } from '../../../src/engine/forecast/trend.js';
import { seeded } from '../../support/arbitrary.js';
import { type Recipe, synthetic } from './series.js';

const SUBJECT = { scope: 'POOL', name: 'a', workload: null, resource: 'cpu', unit: 'CORE', resizedBy: 0 } as const;

function outlook(demand: Series, limit: number, rest: Partial<Subject> = {}, today = demand.at(-1)?.day ?? 0) {
  return outlookOf({ ...SUBJECT, demand, limit, used: demand.at(-1)?.value ?? 0, ...rest }, today, 180);
}

test('steady growth runs out on its day, and the nodes to order last until the horizon', () => {
  // 155 now, and 335 at the horizon: 135.5 too much, at 10 a node.
  expect(outlook(synthetic({ growth: 1 }), 199.5, { order: { roomPerNode: 10, leadDays: 30 } })).toMatchObject({
    ...{ status: 'RUNS_OUT', earliestDate: dateOf(100), expectedDate: dateOf(100), latestDate: dateOf(100) },
    ...{ nodesToOrder: 14, nodesToOrderAtMost: 14, orderByDate: dateOf(70) },
    ...{ growthPerDay: 1, weeklySwing: 0, backtestError: 0, backtestCoverage: 1 },
  });
});

test('it is the busy day of the week that runs out first', () => {
  const row = outlook(synthetic({ growth: 1, swing: 30 }), 199.5);
  expect(row).toMatchObject({ expectedDate: dateOf(72), growthPerDay: 1, weeklySwing: 30, backtestError: 0 });
});

test.each([21, 24, 25, 31])('a weekly cycle alone is no growth, over %d days', (days) => {
  expect(outlook(synthetic({ days, swing: 50 }), 151)).toMatchObject({ status: 'LASTS', growthPerDay: 0 });
});

test.each([
  ['shrinking demand', { growth: -0.5, noise: 1 }, 120, 'LASTS'],
  ['a noisy one near its limit', { noise: 2 }, 106, 'MAY_RUN_OUT'],
  ['one at its limit', {}, 100, 'EXHAUSTED'],
])('%s', (_, recipe, limit, status) => {
  expect(outlook(synthetic(recipe), limit).status).toBe(status);
});

test('an odd day moves no expected date, and a jump on the last day does', () => {
  const raised = (on: number) =>
    synthetic({ growth: 1 }).map(({ day, value }) => ({ day, value: value + (day === on ? 30 : 0) }));
  expect(outlook(raised(52), 199.5).expectedDate).toBe(dateOf(100));
  expect(outlook(raised(55), 199.5).expectedDate).toBe(dateOf(70));
});

test('the score shows a past in which the method went wrong', () => {
  const quickening = synthetic({}).map(({ day, value }) => ({ day, value: value + 2 * Math.max(0, day - 35) }));
  const { backtestError, backtestCoverage } = outlook(quickening, 500);
  expect(backtestError).toBeGreaterThan(5);
  expect(backtestCoverage).toBeLessThan(0.6);
});

test.each([
  ['no history', [], 0, 'figures for 0 days'],
  ['twenty days', synthetic({ days: 20, growth: 5 }), 19, 'figures for 20 days'],
  ['a history that has stopped', synthetic({ growth: 5 }), 70, 'ends on 1970-02-25'],
])('%s is refused, with the reason and no dates', (_, demand, today, reason) => {
  expect(outlook(demand, 400, {}, today)).toMatchObject({
    ...{ status: 'TOO_LITTLE_HISTORY', reason: expect.stringContaining(reason) },
    ...{ earliestDate: null, expectedDate: null, latestDate: null, nodesToOrder: null, backtestError: null },
  });
});

describe('over 200 seeded series, the 90% range 28 days ahead', () => {
  test.each<[string, Recipe, number]>([
    ['noise', { noise: 2 }, 10],
    ['a random walk', { walk: 1 }, 14],
    ['both, with a weekly cycle', { noise: 1, walk: 1, swing: 20 }, 15],
    ['both, after only three weeks', { noise: 1, walk: 1, swing: 20, days: 21 }, 25],
  ])('holds the truth and is no wider than it must be: %s', (_, { days = 91, ...recipe }, widest) => {
    const trials = Array.from({ length: 200 }, (_, seed) => {
      const whole = synthetic({ ...recipe, growth: 0.5, days: days + 28, seed });
      const { day, value } = whole[days + 27];
      const { low, expected, high } = trendOf(whole.slice(0, days)).at(day);
      return { isHeld: low <= value && value <= high, margin: high - expected };
    });
    const held = trials.filter(({ isHeld }) => isHeld).length / trials.length;
    const margin = trials.reduce((sum, trial) => sum + trial.margin, 0) / trials.length;
    expect(held).toBeGreaterThanOrEqual(0.8);
    expect(margin).toBeLessThan(widest);
  });
});

test('whatever the values and the gaps, figures are finite and dates are in order', () => {
  const steps = fc.array(fc.tuple(fc.constantFrom(1, 1, 1, 2, 7, 30), fc.nat(1000)), { minLength: 21, maxLength: 60 });
  const property = fc.property(steps, fc.nat(3000), (drawn, limit) => {
    let day = 0;
    const demand = drawn.map(([gap, value]) => ({ day: (day += gap), value }));
    const row = outlook(demand, limit, { order: { roomPerNode: 7, leadDays: 0 } });
    const dates = [row.earliestDate, row.expectedDate, row.latestDate].map((date) => date ?? 'never');
    expect(dates).toEqual(dates.toSorted());
    expect(Object.values(row).filter((value) => typeof value === 'number' && !Number.isFinite(value))).toEqual([]);
    expect(row.nodesToOrder).toBeLessThanOrEqual(row.nodesToOrderAtMost ?? NaN);
    expect(row.nodesToOrder === 0).toBe(row.expectedDate === null);
  });
  fc.assert(property, seeded(150));
});
