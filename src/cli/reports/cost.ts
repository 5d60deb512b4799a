import { groupBy } from '../../engine/base/collections.js';
import type { CostAnswer, CostRow } from '../../engine/contract/cost.js';
import { costOutcome } from '../../engine/headline/index.js';
import type { CostHistoryAnswer } from '../../server/cost/cost.schemas.js';
import { faint, items, type Report, type Row, section, table } from '../output/report.js';
import { listed, moment, money } from '../output/words.js';
import { upTo, warningsSection } from './common.js';
import { verdictBlock } from './headline.js';
import { priceSourcesSection } from './prices.js';

const COST_COLUMNS = ['Group', 'Part', 'CPU', 'Memory', 'GPU', 'An hour', 'A month'];

export function costReport(answer: CostAnswer, isWide: boolean): Report {
  const unpriced = [...groupBy(answer.unpricedNodes, ({ reason }) => reason)].map(([reason, nodes]) => {
    const names = nodes.map(({ name }) => name);
    return { text: `${reason}: ${listed(names, upTo(4, isWide))}` };
  });
  return [
    verdictBlock(costOutcome(answer)),
    table(COST_COLUMNS, dearestFirst(answer.rows).map(costLine), upTo(40, isWide)),
    ...section('Nodes without a price', items(unpriced, upTo(10, isWide))),
    ...priceSourcesSection(answer.priceSources),
  ];
}

export function costHistoryReport({ rows, priceSources, warnings }: CostHistoryAnswer, isWide: boolean): Report {
  const lines = rows.map((row): Row => [moment(row.takenAt), ...costLine(row), row.currency ?? '']);
  return [
    rows.length > 0
      ? table(['Time', ...COST_COLUMNS, 'Currency'], lines)
      : { type: 'text', text: 'No cost is stored for this time.' },
    ...priceSourcesSection(priceSources),
    ...warningsSection(warnings, isWide),
  ];
}

/** A long table is cut short, and what it leaves out should be the cheap end. */
function dearestFirst(rows: readonly CostRow[]): CostRow[] {
  const totalOf = (parts: readonly CostRow[]): number => parts.reduce((sum, row) => sum + row.knownHourlyCost, 0);
  return [...groupBy(rows, ({ group }) => group).values()].sort((a, b) => totalOf(b) - totalOf(a)).flat();
}

function costLine(row: CostRow): Row {
  const hourly = [row.cpuHourlyCost, row.memoryHourlyCost, row.gpuHourlyCost, row.hourlyCost];
  return [
    row.group ?? faint('(none)'),
    row.part.toLowerCase(),
    ...hourly.map((amount) => (amount === null ? '-' : money(amount, 3))),
    row.monthlyCost === null ? '-' : money(row.monthlyCost, 2),
  ];
}
