import type { Command } from 'commander';
import { fitRequest } from '../../engine/contract/fit.js';
import type { FleetAnswer, FleetFitAnswer, FleetFitRow } from '../../server/fleet/fleet.schemas.js';
import { judge } from '../conclude.js';
import {
  addOutputFlag,
  addServerFlags,
  type OutputFlags,
  repeatable,
  type ServerFlags,
  wholeNumber,
} from '../flags.js';
import { type Check, sentenceOf } from '../gate/checks.js';
import { readIgnoreFile, type Suppression } from '../gate/suppressions.js';
import { addGateFlags, addManifestFlags, type ManifestFlags, manifestOf, withExtraFields } from '../question.js';
import { fleetFitReport, fleetReport } from '../reports/fleet.js';
import { CliError, EXIT, type Session } from '../session.js';
import { remotePlanner } from '../sources/remote-planner.js';
import { Server } from '../sources/server.js';
import { mergedWarnings, withoutSecrets } from '../sources/without-secrets.js';
import { validated } from '../validated.js';

const SELECTOR = ['-l, --selector <labels>', 'only the clusters with these labels'] as const;

interface FleetFlags extends ServerFlags, OutputFlags {
  readonly selector?: string;
}

interface FitFlags extends FleetFlags, ManifestFlags {
  readonly cluster?: readonly string[];
  readonly replicas?: number;
  readonly regressionsOnly?: boolean;
  readonly allowPreemption?: boolean;
  readonly any?: boolean;
  readonly with?: readonly string[];
  readonly maxAge?: number;
  readonly failOn?: readonly string[];
  readonly ignoreFile?: string;
}

export function addFleetCommands(program: Command, session: Session): void {
  const fleet = program.command('fleet').description("Compare a server's clusters, or fit a manifest on all");

  const list = fleet.command('list', { isDefault: true }).description('Show a row for each cluster');
  addServerFlags(addOutputFlag(list.option(...SELECTOR))).action(async (flags: FleetFlags) => {
    const answer = await overview(new Server(flags, session), flags.selector);
    session.print(flags.output, answer, (isWide) => fleetReport(answer, isWide));
  });

  const fit = addManifestFlags(fleet.command('fit').description('Tell on which clusters a manifest fits'), true)
    .option(...SELECTOR)
    .option('--cluster <name>', 'only this cluster', repeatable)
    .option('--replicas <count>', 'override the replicas of a manifest with one workload', wholeNumber)
    .option('--regressions-only', 'judge only what the manifest changes or makes worse')
    .option('--allow-preemption', 'count it as fitting also where other pods must be preempted')
    .option('--any', 'exit with 0 if it fits on one cluster (default: on all)')
    .option('--with <file|json>', 'further fields of the request, such as changes', repeatable);
  addGateFlags(addServerFlags(addOutputFlag(fit))).action((flags: FitFlags) => fitOnFleet(flags, session));
}

async function fitOnFleet(flags: FitFlags, session: Session): Promise<void> {
  const { namespace, replicas, regressionsOnly, allowPreemption, maxAge, output } = flags;
  const ignored = await readIgnoreFile(flags.ignoreFile, session);
  const manifest = await manifestOf(flags, session);
  const own = { manifest, namespace, replicas, regressionsOnly, allowPreemption, maxSnapshotAgeSeconds: maxAge };
  const request = await withExtraFields(own, flags.with, session);

  const server = new Server(flags, session);
  const rows: FleetFitRow[] = [];
  const failures = new Map<string, string[]>();
  for (const cluster of await clustersIn(server, flags)) {
    session.progress(`Asking ${cluster}`);
    for (const row of await fitOn(cluster, request, server)) {
      rows.push(row);
      const failed = await failedChecks(row, request, flags, ignored, session);
      if (failed.length > 0)
        failures.set(
          cluster,
          failed.map((check) => `${sentenceOf(check)} [${check.code}]`),
        );
    }
  }
  if (rows.length === 0) throw new CliError('No cluster is selected. "stowage clusters" shows their labels.');
  session.print(output, { rows }, (isWide) => fleetFitReport({ rows }, failures, isWide));
  if (output === 'json' || output === 'yaml') {
    for (const [cluster, lines] of failures) session.note(...lines.map((line) => `${cluster}: ${line}`));
  }
  if (rows[flags.any === true ? 'some' : 'every'](({ cluster, passed }) => passed && !failures.has(cluster))) return;
  session.exitCode = rows.some(({ errorCode }) => errorCode !== null) ? EXIT.error : EXIT.no;
}

/** A row has too little to judge by, so a cluster that passes is asked for its whole answer, on the same snapshot. */
async function failedChecks(
  { cluster, passed, snapshotId }: FleetFitRow,
  { allowPreemption, ...fields }: { readonly allowPreemption?: boolean },
  { server, token, failOn }: FitFlags,
  ignored: readonly Suppression[],
  session: Session,
): Promise<Check[]> {
  if (!passed || failOn === undefined) return [];
  const planner = await remotePlanner({ server, token, cluster }, session);
  const request = validated(fitRequest, { ...fields, snapshot: snapshotId, verdicts: false });
  const result = await planner.ask('fit', request);
  const { checks } = await judge('fit', { request, result, planner, ignored }, failOn, session);
  return checks.filter(({ fails }) => fails);
}

async function clustersIn(server: Server, { cluster, selector }: FitFlags): Promise<string[]> {
  if (cluster === undefined) return (await overview(server, selector)).rows.map((row) => row.cluster);
  if (selector !== undefined) throw new CliError('Give either --cluster or --selector');
  return [...new Set(cluster)];
}

function overview(server: Server, selector = ''): Promise<FleetAnswer> {
  return server.request('GET', `fleet?${new URLSearchParams({ selector }).toString()}`);
}

/** A request for each cluster, since the digests that stand for the manifest's secrets hold for one snapshot only. */
async function fitOn(cluster: string, request: object, server: Server): Promise<FleetFitRow[]> {
  const stripped = await withoutSecrets(request, server, cluster);
  const body = { ...stripped.request, snapshot: undefined, clusters: [cluster] };
  const { rows } = await server.request<FleetFitAnswer>('POST', 'fleet/fit', body);
  return rows.map((row) => (row.verdict ? { ...row, warnings: mergedWarnings(row.warnings, stripped.warnings) } : row));
}
