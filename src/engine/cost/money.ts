import type { PriceSource } from '../contract/prices.js';

/** A twelfth of a year, as the clouds' calculators and OpenCost have it. */
export const HOURS_PER_MONTH = 730;

/** Rounds away what adding binary fractions leaves behind. Adding 0 turns −0 into 0. */
export function tidy(amount: number): number {
  return Number(amount.toFixed(9)) + 0;
}

export function moneyOf(hourly: number | null): { hourlyCost: number | null; monthlyCost: number | null } {
  if (hourly === null) return { hourlyCost: null, monthlyCost: null };
  return { hourlyCost: tidy(hourly), monthlyCost: Number((hourly * HOURS_PER_MONTH).toFixed(6)) + 0 };
}

/** A cluster's prices are all in one currency: see `PriceBook`. */
export function currencyOf(sources: readonly PriceSource[]): string | null {
  return sources[0]?.currency ?? null;
}
