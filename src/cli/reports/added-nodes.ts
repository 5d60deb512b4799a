import { groupBy } from '../../engine/base/collections.js';
import type { AddedNode, Scaling } from '../../engine/contract/autoscaling.js';
import { items, section, table, type Block, type Row } from '../output/report.js';
import { counted, number, time } from '../output/words.js';
import { upTo } from './common.js';
import { priceSourcesSection } from './prices.js';

export function priceOrDash(price: number | null): string {
  return price === null ? '-' : number(price);
}

/** Such as `2 nodes (m6i.large)`. */
export function addedNodesInWords(nodes: readonly AddedNode[]): string {
  const kinds = new Set(nodes.map(({ instanceType, pool }) => instanceType ?? pool));
  return `${counted(nodes.length, 'node')} (${[...kinds].join(', ')})`;
}

/** Nodes that are alike are one row. An older server lists none. */
export function addedNodesSection({ nodesAdded = [], priceSources }: Partial<Scaling>, isWide: boolean): Block[] {
  const cellsOf = ({ pool, instanceType, zone, capacityType, hourlyPrice, readyAtSeconds }: AddedNode): string[] => [
    ...[pool, instanceType, zone, capacityType].map((text) => text ?? '-'),
    priceOrDash(hourlyPrice),
    time(readyAtSeconds),
  ];
  const rows = [...groupBy(nodesAdded, (node) => cellsOf(node).join()).values()].map((alike): Row => [
    number(alike.length),
    ...alike.slice(0, 1).flatMap(cellsOf),
  ]);
  const doubts = [...new Set(nodesAdded.flatMap(({ uncertainty }) => uncertainty ?? []))];
  const added = section(
    'Nodes that are added',
    table(['Nodes', 'Pool', 'Type', 'Zone', 'Capacity', 'Each, per hour', 'Ready at'], rows, upTo(10, isWide)),
    items(doubts.map((text) => ({ text, tone: 'doubt' }))),
  );
  return [...added, ...priceSourcesSection(priceSources)];
}
