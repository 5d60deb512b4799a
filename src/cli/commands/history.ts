import type { Command } from 'commander';
import { type ForecastAnswer, forecastRequest } from '../../engine/contract/forecast.js';
import type { CostHistoryAnswer } from '../../server/cost/cost.schemas.js';
import { addClusterFlags, addOutputFlag, type ClusterFlags, decimal, type OutputFlags, wholeNumber } from '../flags.js';
import { costHistoryReport } from '../reports/cost.js';
import { forecastReport } from '../reports/forecast.js';
import type { Session } from '../session.js';
import { readFromCluster } from '../sources/remote-planner.js';
import { validated } from '../validated.js';

interface CostHistoryFlags extends ClusterFlags, OutputFlags {
  readonly by?: string;
  readonly since?: string;
  readonly until?: string;
  readonly maxPoints: number;
}

interface ForecastFlags extends ClusterFlags, OutputFlags {
  readonly horizonDays?: number;
  readonly historyDays?: number;
  readonly fullAt?: number;
  readonly leadDays?: number;
}

/** These read a server's stored history, which a dump does not have. */
export function addHistoryCommands(program: Command, session: Session): void {
  addCostHistory(program, session);
  addForecast(program, session);
}

function addCostHistory(program: Command, session: Session): void {
  const command = program
    .command('cost-history')
    .description("Show what the nodes have cost, from a server's history")
    .option('--by <group>', 'cluster, pool, zone or namespace (default: cluster)')
    .option('--since <time>', 'the earliest time, such as 2026-01-31T12:00:00Z')
    .option('--until <time>', 'the latest time')
    .option('--max-points <count>', 'the most points in time', wholeNumber, 20);
  addClusterFlags(addOutputFlag(command)).action(async (flags: CostHistoryFlags) => {
    const query = { groupBy: flags.by, from: flags.since, to: flags.until, maxPoints: flags.maxPoints };
    const answer = await readFromCluster<CostHistoryAnswer>('cost-history', query, flags, session);
    session.print(flags.output, answer, (isWide) => costHistoryReport(answer, isWide));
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
  addClusterFlags(addOutputFlag(command)).action(async (flags: ForecastFlags) => {
    const { horizonDays, historyDays, fullAt, leadDays } = flags;
    const query = validated(forecastRequest, { horizonDays, historyDays, fullAt, leadDays });
    const answer = await readFromCluster<ForecastAnswer>('forecast', query, flags, session);
    session.print(flags.output, answer, (isWide) => forecastReport(answer, isWide));
  });
}
