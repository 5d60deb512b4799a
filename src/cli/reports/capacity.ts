import type { CapacityAnswer, CapacityRow, DeviceRow } from '../../engine/contract/capacity.js';
import type { HistoryAnswer } from '../../server/capacity/capacity.schemas.js';
import { remarksOn } from '../../engine/headline/headcount.js';
import { type Block, table, type Cell, type Report, type Row } from '../output/report.js';
import { bytes, moment, number } from '../output/words.js';
import { upTo, warningsSection } from './common.js';

const GAUGE_WIDTH = 20;
const NEARLY_FULL = 0.9;
const DEVICE_COLUMNS = ['Group', 'Device class', 'Model', 'Total', 'Allocated', 'Blocked', 'Free', 'Stranded'];

export function capacityReport({ rows, devices, headcount }: CapacityAnswer, isWide: boolean): Report {
  const lines = rows.map((row, index): Row => {
    const amount = (value: number | null): string => amountOf(value, row);
    const group = row.group === rows[index - 1]?.group ? '' : (row.group ?? '(none)');
    return [group, row.resource, amount(row.allocatable), amount(row.requested), amount(row.free), gauge(row)];
  });
  return [
    table(['Group', 'Resource', 'Allocatable', 'Requested', 'Free', 'In use'], lines, upTo(60, isWide)),
    ...(devices.length > 0 ? [table(DEVICE_COLUMNS, devices.map(deviceLine), upTo(60, isWide))] : []),
    // An older server gives none.
    ...(headcount ? remarksOn(headcount).map((text): Block => ({ type: 'text', text, tone: 'doubt' })) : []),
  ];
}

export function historyReport({ rows, warnings }: HistoryAnswer, isWide: boolean): Report {
  const lines = rows.map((row, index): Row => {
    const amounts = [row.allocatable, row.requested, row.free].map((value) => amountOf(value, row));
    const when = row.takenAt === rows[index - 1]?.takenAt ? '' : moment(row.takenAt);
    return [when, row.group ?? '(none)', row.resource, ...amounts, gauge(row)];
  });
  return [
    rows.length > 0
      ? table(['Time', 'Group', 'Resource', 'Allocatable', 'Requested', 'Free', 'In use'], lines)
      : { type: 'text', text: 'No totals are stored for this time.' },
    ...warningsSection(warnings, isWide),
  ];
}

function deviceLine({ group, deviceClass, driver, model, total, allocated, blocked, free, stranded }: DeviceRow): Row {
  const names = [group ?? '(none)', deviceClass ?? `(none: ${driver})`, model ?? '-'];
  const counts = [total, allocated, blocked, free].map(number);
  return [...names, ...counts, stranded > 0 ? { text: number(stranded), tone: 'doubt' } : '0'];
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
