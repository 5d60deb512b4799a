import type { Command } from 'commander';
import { withFix } from '../../engine/contract/common.js';
import type { Cluster, LabelChange } from '../../server/clusters/clusters.schemas.js';
import type { FleetAnswer, FleetFitAnswer, FleetFitRow } from '../../server/fleet/fleet.schemas.js';
import { readFields } from '../files.js';
import {
  addOutputFlag,
  addServerFlags,
  duration,
  type OutputFlags,
  repeatable,
  type ServerFlags,
  wholeNumber,
} from '../flags.js';
import { addManifestFlags, type ManifestFlags, manifestOf } from '../question.js';
import { fleetFitReport, fleetReport, labelsInWords } from '../reports/fleet.js';
import { CliError, EXIT, type Session } from '../session.js';
import { clusterPath, Server } from '../sources/server.js';
import { mergedWarnings, withoutSecrets } from '../sources/without-secrets.js';

const SELECTOR = ['-l, --selector <labels>', 'only the clusters with these labels'] as const;

interface FleetFlags extends ServerFlags, OutputFlags {
  readonly selector?: string;
}

interface FitFlags extends FleetFlags, ManifestFlags {
  readonly cluster?: readonly string[];
  readonly replicas?: number;
  readonly allowPreemption?: boolean;
  readonly maxAge?: number;
  readonly any?: boolean;
  readonly with?: readonly string[];
}

export function addFleetCommands(program: Command, session: Session): void {
  const fleet = program
    .command('fleet')
    .description("Compare a server's clusters, fit a manifest on all, or label one");

  const list = fleet.command('list', { isDefault: true }).description('Show a row for each cluster');
  addServerFlags(addOutputFlag(list.option(...SELECTOR))).action(async (flags: FleetFlags) => {
    const answer = await overview(new Server(flags, session), flags.selector);
    session.print(flags.output, answer, (isWide) => fleetReport(answer, isWide));
  });

  const fit = addManifestFlags(fleet.command('fit').description('Tell on which clusters a manifest fits'), true)
    .option(...SELECTOR)
    .option('--cluster <name>', 'only this cluster', repeatable)
    .option('--replicas <count>', 'override the replicas of a manifest with one workload', wholeNumber)
    .option('--allow-preemption', 'count it as fitting also where other pods must be preempted')
    .option('--any', 'exit with 0 if it fits on one cluster (default: on all)')
    .option('--max-age <duration>', 'count an older snapshot as an error', duration)
    .option('--with <file|json>', 'further fields of the request, such as changes', repeatable);
  addServerFlags(addOutputFlag(fit)).action((flags: FitFlags) => fitOnFleet(flags, session));

  const label = fleet
    .command('label')
    .description("Set and remove a cluster's labels")
    .argument('<cluster>', "the cluster's name")
    .argument('<labels...>', 'key=value to set one, key- to remove one');
  addServerFlags(label).action(async (name: string, words: string[], flags: ServerFlags) => {
    const server = new Server(flags, session);
    const { labels } = await server.request<Cluster>('PATCH', clusterPath(name, 'labels'), labelChangeOf(words));
    session.note(`The labels of ${name} are now: ${labelsInWords(labels) || 'none'}`);
  });
}

async function fitOnFleet(flags: FitFlags, session: Session): Promise<void> {
  const { namespace, replicas, allowPreemption, maxAge } = flags;
  const manifest = await manifestOf(flags, session);
  let request: object = { manifest, namespace, replicas, allowPreemption, maxSnapshotAgeSeconds: maxAge };
  for (const extra of flags.with ?? [])
    request = withFix(request, { request: await readFields(extra, '--with', session) });

  const server = new Server(flags, session);
  const rows: FleetFitRow[] = [];
  for (const cluster of await clustersIn(server, flags)) {
    session.progress(`Asking ${cluster}`);
    rows.push(...(await fitOn(cluster, request, server)));
  }
  if (rows.length === 0) throw new CliError('No cluster is selected. "stowage fleet -o wide" shows their labels.');
  session.print(flags.output, { rows }, (isWide) => fleetFitReport({ rows }, isWide));
  if (rows[flags.any === true ? 'some' : 'every'](({ passed }) => passed)) return;
  session.exitCode = rows.some(({ errorCode }) => errorCode !== null) ? EXIT.error : EXIT.no;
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

/** As `kubectl label` takes them. */
function labelChangeOf(words: readonly string[]): LabelChange {
  const [set, remove]: [[string, string][], string[]] = [[], []];
  for (const word of words) {
    const equals = word.indexOf('=');
    if (equals > 0) set.push([word.slice(0, equals), word.slice(equals + 1)]);
    else if (word.endsWith('-')) remove.push(word.slice(0, -1));
    else throw new CliError(`Cannot read "${word}"; expected key=value, or key- to remove a label`);
  }
  return { set: Object.fromEntries(set), remove };
}
