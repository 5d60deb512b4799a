import { fleetFitOutcome } from '../../engine/headline/fleet.js';
import type { FleetAnswer, FleetFitAnswer, FleetFitRow, FleetRow } from '../../server/fleet/fleet.schemas.js';
import { type Cell, faint, items, type Report, type Row, section, someRows, table } from '../output/report.js';
import { counted, inWords, listed, moment, money, number, time } from '../output/words.js';
import { brief, upTo, warningsSection } from './common.js';
import { verdictBlock } from './headline.js';
import { labelsInWords } from './stored.js';

const UNKNOWN = faint('-');
const COLUMNS = [
  'Cluster',
  'Age',
  'Version',
  'Nodes',
  'Tightest',
  'Pending',
  'Undrainable',
  'Findings',
  'Agreement',
  'A month',
];

export function fleetReport({ rows }: FleetAnswer, isWide: boolean): Report {
  if (rows.length === 0) return [{ type: 'text', text: 'No cluster is selected.' }];
  const cells = rows.map((row): Row => [...cellsOf(row), ...(isWide ? [labelsInWords(row.labels)] : [])]);
  const errors = rows.flatMap(({ cluster, errorMessage }) =>
    errorMessage === null ? [] : { tone: 'bad' as const, text: `${cluster}: ${errorMessage}` },
  );
  return [table([...COLUMNS, ...(isWide ? ['Labels'] : [])], cells), ...section('Errors', items(errors))];
}

function cellsOf(row: FleetRow): Row {
  const { snapshotAgeSeconds, tightestResource, tightestShare, agreement, monthlyCost } = row;
  return [
    row.cluster,
    snapshotAgeSeconds === null ? UNKNOWN : age(snapshotAgeSeconds),
    row.kubernetesVersion ?? UNKNOWN,
    row.nodes === null ? UNKNOWN : number(row.nodes),
    tightestShare === null ? UNKNOWN : `${tightestResource ?? ''} ${Math.round(100 * tightestShare)}%`,
    troubles(row.pendingPods),
    troubles(row.undrainableNodes),
    findingsCell(row),
    // Rounded down, so that 100% means all.
    agreement === null ? UNKNOWN : `${number(Math.floor(1000 * agreement) / 10)}%`,
    monthlyCost === null ? UNKNOWN : money(monthlyCost, 0, row.currency),
  ];
}

function age(seconds: number): string {
  const days = Math.floor(seconds / 86_400);
  return days >= 2 ? `${days}d` : time(seconds < 60 ? Math.max(Math.floor(seconds), 0) : seconds - (seconds % 60));
}

function troubles(count: number | null): Cell {
  if (count === null) return UNKNOWN;
  return count === 0 ? '0' : { text: number(count), tone: 'bad' };
}

function findingsCell({ errorFindings, warningFindings }: FleetRow): Cell {
  if (errorFindings === null || warningFindings === null) return UNKNOWN;
  const text = `${counted(errorFindings, 'error')}, ${counted(warningFindings, 'warning')}`;
  return errorFindings > 0 ? { text, tone: 'bad' } : text;
}

/** `failures` has, by cluster, what fails the gate although the manifest fits. */
export function fleetFitReport(
  { rows }: FleetFitAnswer,
  failures: ReadonlyMap<string, readonly string[]>,
  isWide: boolean,
): Report {
  const outcome = verdictBlock(fleetFitOutcome(rows));
  const isAnyPassing = rows.some(({ cluster, passed }) => passed && !failures.has(cluster));
  const gate = failures.size === 0 ? '' : `; the gate fails on ${listed([...failures.keys()])}`;
  const failed = [...failures].map(([cluster, lines]) => ({
    text: cluster,
    details: someRows(
      lines.map((line) => [brief(line, isWide)]),
      upTo(5, isWide),
    ),
  }));
  const reasons = rows.flatMap(({ cluster, errorMessage, message }) => {
    const reason = errorMessage ?? message;
    return reason === null ? [] : { text: cluster, details: [[brief(reason, isWide)]] };
  });
  const concerns = rows.flatMap(({ cluster, passed, safety, headline }) =>
    passed && headline && safety !== 'SAFE' ? { text: `${cluster}: ${headline}` } : [],
  );
  const warnings = rows.flatMap((row) =>
    row.warnings.map((it) => ({ ...it, message: `${row.cluster}: ${it.message}` })),
  );
  return [
    gate === '' ? outcome : { ...outcome, tone: isAnyPassing ? 'doubt' : 'bad', text: outcome.text + gate },
    table(['Cluster', 'Verdict', 'Placed', 'New nodes', 'Adds a month', 'Snapshot'], rows.map(fitCellsOf)),
    ...section('What fails the gate', items(failed)),
    ...section('Why not', items(reasons)),
    ...section('Concerns', items(concerns)),
    ...warningsSection(warnings, isWide),
  ];
}

function fitCellsOf(row: FleetFitRow): Row {
  const { placed, requested, nodesAdded, monthlyCost, takenAt } = row;
  return [
    row.cluster,
    { text: inWords(row.verdict ?? 'ERROR'), tone: row.passed ? 'good' : 'bad' },
    placed === null || requested === null ? UNKNOWN : `${number(placed)} of ${number(requested)}`,
    nodesAdded === null ? UNKNOWN : number(nodesAdded),
    monthlyCost === null ? UNKNOWN : money(monthlyCost, 0, row.currency),
    takenAt === null ? UNKNOWN : moment(takenAt),
  ];
}
