import { Readable } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import { pipeline } from 'node:stream/promises';
import { createGzip } from 'node:zlib';
import { InvalidArgumentError, Option, type Command } from 'commander';
import { clusterSettings } from '../../engine/contract/settings.js';
import { exportSnapshot, parseKinds, type DumpOptions } from '../../ingest/index.js';
import { presentCounts } from '../../server/snapshots/counts.js';
import type { Snapshot } from '../../server/snapshots/snapshots.schemas.js';
import { dumpFiles, replaceFile, STDIO } from '../files.js';
import {
  addClusterFlags,
  addOutputFlag,
  repeatable,
  wholeNumber,
  type ClusterFlags,
  type OutputFlags,
} from '../flags.js';
import { snapshotReport } from '../reports/snapshot.js';
import { CliError, type Session } from '../session.js';
import { connect } from '../sources/connect.js';
import { clusterNameOf } from '../sources/kubeconfig.js';
import { KubernetesApi } from '../sources/kubernetes-api.js';
import { LiveCluster } from '../sources/live-cluster.js';
import { reduceDump, type ReducedDump } from '../../runtime/reduced-dump.js';
import { namedCluster } from '../sources/remote-planner.js';
import { clusterPath, Server } from '../sources/server.js';
import { validated } from '../validated.js';

interface Flags extends ClusterFlags, OutputFlags {
  readonly to?: string;
  readonly chunkSize: number;
  readonly kinds?: string;
  readonly kubernetesVersion?: string;
  readonly takenAt?: string;
}

interface Source {
  /** The kubeconfig context that is read, if any. */
  readonly context: string | undefined;
  read(): Promise<ReducedDump>;
}

export function addSnapshotCommand(program: Command, session: Session): void {
  const command = program
    .command('snapshot')
    .description('Read a cluster, strip its secrets, and store it')
    .addOption(
      new Option('--to <file>', 'write a file instead, gzipped if it ends in .gz; - for standard output').conflicts(
        'server',
      ),
    )
    .option('--chunk-size <count>', 'objects to list in one request', wholeNumber, 500);
  addOutputFlag(command)
    .optionsGroup('From a dump, in place of a live cluster:')
    .option('--from <path>', 'a dump, a folder such as a support bundle, or - for standard input', repeatable)
    .option('--kinds <list>', 'the kinds that were listed, even if they had no objects')
    .option('--kubernetes-version <version>', "the API server's version (default: the newest kubelet's)")
    .option('--taken-at <date>', 'when the dump was made (default: now)', isoDate)
    .optionsGroup('Cluster and server:');
  addClusterFlags(command).action(async (flags: Flags) => {
    const source = flags.from === undefined ? await liveSource(flags, session) : fileSource(flags.from, flags, session);
    await (flags.to === undefined
      ? upload(source, flags, session)
      : save(await source.read(), flags.to, flags, session));
  });
}

function isoDate(text: string): string {
  if (!/^\d{4}-\d\d-\d\dT.+(?:Z|[+-]\d\d:\d\d)$/.test(text) || Number.isNaN(Date.parse(text))) {
    throw new InvalidArgumentError('Expected a time with its zone, such as 2025-01-31T09:30:00Z.');
  }
  return new Date(text).toISOString();
}

function statedFacts({ kinds = '', kubernetesVersion, takenAt }: Flags): DumpOptions {
  validated(clusterSettings, { kubernetesVersion });
  return { kinds: parseKinds(kinds, '--kinds'), kubernetesVersion, takenAt };
}

function fileSource(paths: readonly string[], flags: Flags, session: Session): Source {
  return { context: flags.context, read: () => reduceDump(dumpFiles(paths, session), statedFacts(flags)) };
}

async function liveSource(flags: Flags, session: Session): Promise<Source> {
  if ((flags.kinds ?? flags.kubernetesVersion ?? flags.takenAt) !== undefined) {
    throw new CliError('--kinds, --kubernetes-version and --taken-at describe a dump, and need --from');
  }
  const connection = await connect(flags, session);
  return {
    context: connection.context,
    async read() {
      const channel = await connection.open();
      try {
        const cluster = await LiveCluster.open(new KubernetesApi(connection, channel), session);
        const dump = await reduceDump(cluster.pages(flags.chunkSize), { kubernetesVersion: cluster.version });
        return { ...dump, warnings: [...cluster.warnings, ...dump.warnings] };
      } finally {
        channel.close();
      }
    },
  };
}

async function upload(source: Source, flags: Flags, session: Session): Promise<void> {
  const cluster = namedCluster(flags, session) ?? (source.context && clusterNameOf(source.context));
  if (cluster === undefined) throw new CliError('Name the cluster with --cluster, or a file to write with --to');
  const server = new Server(flags, session);
  // A wrong address or token should show before a large cluster is read, not after.
  await server.request('GET', 'viewer');
  const dump = await source.read();
  session.progress(`Uploading to ${server.url}…`);
  const stored = await server.request<Snapshot>('POST', clusterPath(cluster, 'snapshots'), await gzipped(dump));
  const added = stored.warnings.filter(({ code }) => !dump.warnings.some((warning) => warning.code === code));
  const result = { ...stored, warnings: [...dump.warnings, ...added] };
  const title = `Stored snapshot ${stored.id} of ${cluster} on ${server.url}`;
  session.print(flags.output, result, (isWide) =>
    snapshotReport(title, { ...dump, warnings: result.warnings }, isWide),
  );
}

async function save(dump: ReducedDump, file: string, { output }: Flags, session: Session): Promise<void> {
  if (file === STDIO) {
    session.note(...dump.warnings.map(({ message }) => `warning: ${message}`));
    for await (const piece of exportSnapshot(dump, dump.chunks)) session.terminal.stdout.write(piece);
    return;
  }
  await replaceFile(file, file.endsWith('.gz') ? await gzipped(dump) : exportSnapshot(dump, dump.chunks));
  const { takenAt, kubernetesVersion, kinds, warnings } = dump;
  const result = { file, takenAt, kubernetesVersion, kinds, counts: presentCounts(dump.counts), warnings };
  session.print(output, result, (isWide) => snapshotReport(`Wrote ${file}`, dump, isWide));
}

function gzipped(dump: ReducedDump): Promise<Buffer> {
  return pipeline(Readable.from(exportSnapshot(dump, dump.chunks)), createGzip(), buffer);
}
