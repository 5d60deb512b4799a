import type { CapacityAnswer, CapacityRow } from '../../engine/contract/capacity.js';
import { table, type Cell, type Report, type Row } from '../output/report.js';
import { bytes, number } from '../output/words.js';
import { upTo } from './common.js';

const GAUGE_WIDTH = 20;
const NEARLY_FULL = 0.9;

export function capacityReport({ rows }: CapacityAnswer, isWide: boolean): Report {
  const lines = rows.map((row, index): Row => {
    const amount = (value: number | null): string => amountOf(value, row);
    const group = row.group === rows[index - 1]?.group ? '' : (row.group ?? '(none)');
    return [group, row.resource, amount(row.allocatable), amount(row.requested), amount(row.free), gauge(row)];
  });
  return [table(['Group', 'Resource', 'Allocatable', 'Requested', 'Free', 'In use'], lines, upTo(60, isWide))];
}

function amountOf(value: number | null, { unit }: CapacityRow): string {
  if (value === null) return '-';
  return unit === 'BYTE' ? (value < 0 ? '-' : '') + bytes(Math.abs(value)) : number(value);
}

function gauge({ allocatable, requested }: CapacityRow): Cell {
  if (allocatable === null || allocatable <= 0) return '';
  const share = Math.max(0, requested / allocatable);
  const bar = '█'.repeat(Math.round(Math.min(share, 1) * GAUGE_WIDTH)).padEnd(GAUGE_WIDTH, '░');
  const text = `${bar} ${Math.round(share * 100)}%`;
  return share >= NEARLY_FULL ? { text, tone: 'doubt' } : text;
}
