import type { PriceSource } from '../../engine/contract/prices.js';
import { items, section, type Block } from '../output/report.js';

/** For every report that shows a price. An older server names no sources. */
export function priceSourcesSection(sources: readonly PriceSource[] = []): Block[] {
  const list = sources.map(({ description, currency }) => ({
    text: currency === null ? description : `${description}, in ${currency}`,
    details: [],
  }));
  return section('Prices', items(list));
}
