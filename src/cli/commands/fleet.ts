import type { Command } from 'commander';
import { withFix } from '../../engine/contract/common.js';
import type { Cluster, LabelChange } from '../../server/clusters/clusters.schemas.js';
import type { FleetAnswer, FleetFitAnswer } from '../../server/fleet/fleet.schemas.js';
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
    const query = new URLSearchParams({ selector: flags.selector ?? '' }).toString();
    const answer = await new Server(flags, session).request<FleetAnswer>('GET', `fleet?${query}`);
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
  const { selector, cluster: clusters, namespace, replicas, allowPreemption, maxAge } = flags;
  const manifest = await manifestOf(flags, session);
  let request: object = {
    manifest,
    selector,
    clusters,
    namespace,
    replicas,
    allowPreemption,
    maxSnapshotAgeSeconds: maxAge,
  };
  for (const extra of flags.with ?? [])
    request = withFix(request, { request: await readFields(extra, '--with', session) });

  const answer = await wholeAnswer(new Server(flags, session), request);
  const { rows } = answer;
  if (rows.length === 0) throw new CliError('No cluster is selected. "stowage fleet -o wide" shows their labels.');
  session.print(flags.output, answer, (isWide) => fleetFitReport(answer, isWide));
  if (rows[flags.any === true ? 'some' : 'every'](({ passed }) => passed)) return;
  session.exitCode = rows.some(({ errorCode }) => errorCode !== null) ? EXIT.error : EXIT.no;
}

/** A large fleet outlasts one request, so the clusters that it did not reach are asked again while that gains any. */
async function wholeAnswer(server: Server, request: object): Promise<FleetFitAnswer> {
  const { rows } = await server.request<FleetFitAnswer>('POST', 'fleet/fit', request);
  const clusters = rows.filter(({ errorCode }) => errorCode === 'DEADLINE_EXCEEDED').map(({ cluster }) => cluster);
  if (clusters.length === 0 || clusters.length === rows.length) return { rows };
  const rest = await wholeAnswer(server, { ...request, selector: undefined, clusters });
  const later = new Map(rest.rows.map((row) => [row.cluster, row]));
  return { rows: rows.map((row) => later.get(row.cluster) ?? row) };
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
