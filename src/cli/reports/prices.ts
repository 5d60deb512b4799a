import type { PriceSource } from '../../engine/contract/prices.js';
import { items, section, type Block } from '../output/report.js';

/** With a fixed number of decimals, so that a column lines up. */
export function money(amount: number, decimals: number, currency: string | null = null): string {
  const figure = amount.toLocaleString('en', { minimumFractionDigits: decimals, maximumFractionDigits: decimals });
  return currency === null ? figure : `${figure} ${currency}`;
}

/** For every report that shows a price. An older server names no sources. */
export function priceSourcesSection(sources: readonly PriceSource[] = []): Block[] {
  const list = sources.map(({ description, currency }) => ({
    text: currency === null ? description : `${description}, in ${currency}`,
    details: [],
  }));
  return section('Prices', items(list));
}
