import { groupBy } from '../base/collections.js';

export const WEEK = 7;
const DAY_MS = 86_400_000;

/** A day's peak demand. Days are counted from the epoch, in UTC. */
export interface Point {
  readonly day: number;
  readonly value: number;
}

/** Oldest first, with at most one point for a day. Days may be missing. */
export type Series = readonly Point[];

export function dayOf(milliseconds: number): number {
  return Math.floor(milliseconds / DAY_MS);
}

export function dateOf(day: number): string {
  return new Date(day * DAY_MS).toISOString().slice(0, 10);
}

export function weekdayOf(day: number): number {
  return ((day % WEEK) + WEEK) % WEEK;
}

export function byWeekday<P extends Point>(series: readonly P[]): Map<number, P[]> {
  return groupBy(series, ({ day }) => weekdayOf(day));
}

/** Each item with the one after it. */
export function neighbours<T>(items: readonly T[]): [T, T][] {
  return items.flatMap((item, i): [T, T][] => {
    const next = items[i + 1];
    return next === undefined ? [] : [[item, next]];
  });
}

/** Each point with the next on the same weekday. The weekly cycle has no part in their difference. */
export function weekOnWeek<P extends Point>(series: readonly P[]): [P, P][] {
  return [...byWeekday(series).values()].flatMap(neighbours);
}
