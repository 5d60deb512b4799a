import type { Command } from 'commander';
import { type ForecastAnswer, forecastRequest, type ForecastStatus } from '../../engine/contract/forecast.js';
import type { HistoryAnswer } from '../../server/capacity/capacity.schemas.js';
import type { CostHistoryAnswer } from '../../server/cost/cost.schemas.js';
import {
  addClusterFlags,
  addOutputFlag,
  type ClusterFlags,
  decimal,
  duration,
  type OutputFlags,
  wholeNumber,
} from '../flags.js';
import { addSimpleGate, applySimpleGate, type SimpleGateFlags } from '../gate/simple.js';
import { historyReport } from '../reports/capacity.js';
import { costHistoryReport } from '../reports/cost.js';
import { forecastReport } from '../reports/forecast.js';
import type { Session } from '../session.js';
import { readFromCluster } from '../sources/remote-planner.js';
import type { Query } from '../sources/server.js';
import { validated } from '../validated.js';

interface HistoryFlags extends ClusterFlags, OutputFlags, SimpleGateFlags {
  readonly by?: string;
  readonly selector?: string;
  readonly resources?: string;
  readonly since?: string;
  readonly until?: string;
  readonly maxPoints: number;
}

interface ForecastFlags extends ClusterFlags, OutputFlags, SimpleGateFlags {
  readonly horizonDays?: number;
  readonly historyDays?: number;
  readonly fullAt?: number;
  readonly leadDays?: number;
}

/** These read a server's stored history, which a dump does not have. */
export function addHistoryCommands(program: Command, session: Session): void {
  addHistory(program, session);
  addCostHistory(program, session);
  addForecast(program, session);
}

function addRangeFlags(command: Command): Command {
  command
    .option(
      '--since <time>',
      'the earliest time, such as 2026-01-31, 2026-01-31T12:00:00Z, or 7d for a week ago',
      pointInTime,
    )
    .option('--until <time>', 'the latest time', pointInTime)
    .option('--max-points <count>', 'the most points in time', wholeNumber, 20);
  return addClusterFlags(addOutputFlag(addSimpleGate(command)));
}

/** A duration counts back from now, as in `kubectl logs --since`. A day starts in UTC, and a date is the server's to check. */
function pointInTime(text: string): string {
  if (/^\d{4}-\d\d-\d\d$/.test(text)) return `${text}T00:00:00Z`;
  return /^\d{4}-/.test(text) ? text : new Date(Math.max(0, Date.now() - duration(text) * 1000)).toISOString();
}

function rangeOf({ by, since, until, maxPoints }: HistoryFlags): Query {
  return { groupBy: by, from: since, to: until, maxPoints };
}

function addHistory(program: Command, session: Session): void {
  const command = program
    .command('history')
    .description("Show what was allocatable and requested, from a server's history")
    .option('--by <group>', "cluster, pool, zone, node, namespace or a node label's key (default: cluster)")
    .option('-l, --selector <labels>', 'count only these nodes')
    .option('--resources <list>', 'such as pods or pod-ips', 'cpu,memory');
  addRangeFlags(command).action(async (flags: HistoryFlags) => {
    const query = { ...rangeOf(flags), selector: flags.selector, resources: flags.resources };
    const answer = await readFromCluster<HistoryAnswer>('history', query, flags, session);
    session.print(flags.output, answer, (isWide) => historyReport(answer, isWide));
    applySimpleGate(answer, flags, session);
  });
}

function addCostHistory(program: Command, session: Session): void {
  const command = program
    .command('cost-history')
    .description("Show what the nodes have cost, from a server's history")
    .option('--by <group>', 'cluster, pool, zone or namespace (default: cluster)');
  addRangeFlags(command).action(async (flags: HistoryFlags) => {
    const answer = await readFromCluster<CostHistoryAnswer>('cost-history', rangeOf(flags), flags, session);
    session.print(flags.output, answer, (isWide) => costHistoryReport(answer, isWide));
    applySimpleGate(answer, flags, session);
  });
}

function addForecast(program: Command, session: Session): void {
  const command = program
    .command('forecast')
    .description("Tell when pools, address ranges and watches run out, from a server's history")
    .option('--horizon-days <days>', 'how far to look ahead (default: 180)', wholeNumber)
    .option('--history-days <days>', 'how far to look back (default: 91)', wholeNumber)
    .option('--full-at <share>', 'the share of a resource at which it has run out, such as 0.85 (default: 1)', decimal)
    .option('--lead-days <days>', "from ordering a node until it is Ready (default: the pool's own)", wholeNumber);
  addSimpleGate(command, ['RUNS_OUT', 'MAY_RUN_OUT', 'NO_FORECAST']);
  addClusterFlags(addOutputFlag(command)).action(async (flags: ForecastFlags) => {
    const { horizonDays, historyDays, fullAt, leadDays } = flags;
    const query = validated(forecastRequest.omit({ curves: true }), { horizonDays, historyDays, fullAt, leadDays });
    const answer = await readFromCluster<ForecastAnswer>('forecast', query, flags, session);
    session.print(flags.output, answer, (isWide) => forecastReport(answer, isWide));
    const has = (...wanted: ForecastStatus[]): boolean => answer.rows.some(({ status }) => wanted.includes(status));
    applySimpleGate(answer, flags, session, {
      RUNS_OUT: has('EXHAUSTED', 'RUNS_OUT'),
      MAY_RUN_OUT: has('EXHAUSTED', 'RUNS_OUT', 'MAY_RUN_OUT'),
      NO_FORECAST: answer.reason !== null,
    });
  });
}
