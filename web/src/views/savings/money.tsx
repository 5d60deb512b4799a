import type { JSX } from 'preact';
import { money } from '../../../../src/engine/base/words.js';
import type { PriceSource } from '../../../../src/engine/contract/prices.js';

export const HOURS_A_MONTH = 730;

export type Money = (amount: number) => string;

/** Nodes are priced to a tenth of a cent, which small amounts keep where they have one. */
export function moneyIn(sources: readonly PriceSource[]): Money {
  const currency = sources[0]?.currency;
  return (amount) => money(amount, amount < 10 && Math.round(amount * 1000) % 10 !== 0 ? 3 : 2, currency);
}

export function PriceSources({ sources }: { sources: readonly PriceSource[] }): JSX.Element | null {
  if (sources.length === 0) return null;
  return <p class="muted small">Prices: {sources.map(({ description }) => description).join('; ')}</p>;
}
