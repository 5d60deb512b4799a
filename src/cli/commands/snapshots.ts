import { promisify } from 'node:util';
import { gunzip } from 'node:zlib';
import type { Command } from 'commander';
import type { DiffAnswer } from '../../engine/contract/diff.js';
import type { Snapshot } from '../../server/snapshots/snapshots.schemas.js';
import { replaceFile, STDIO } from '../files.js';
import {
  addClusterFlags,
  addLimitFlag,
  addOutputFlag,
  type ClusterFlags,
  type ListFlags,
  type OutputFlags,
} from '../flags.js';
import { addSimpleGate, applySimpleGate, type SimpleGateFlags } from '../gate/simple.js';
import { diffReport } from '../reports/diff.js';
import { storedSnapshotReport } from '../reports/snapshot.js';
import { snapshotsReport } from '../reports/stored.js';
import type { Session } from '../session.js';
import { onCluster, readFromCluster } from '../sources/remote-planner.js';
import { clusterPath } from '../sources/server.js';

type Flags = ClusterFlags & OutputFlags;

const ID_OR_LATEST = ['[id]', "the snapshot's id", 'latest'] as const;
const routeOf = (id: string): string => `snapshots/${encodeURIComponent(id)}`;

export function addSnapshotsCommands(program: Command, session: Session): void {
  const snapshots = program.command('snapshots').description('List, show, export and delete stored snapshots');

  const list = snapshots.command('list', { isDefault: true }).description("List a cluster's snapshots, newest first");
  addClusterFlags(addOutputFlag(addLimitFlag(list))).action(async (flags: Flags & ListFlags) => {
    const newest = await onCluster(flags, session, ({ server, cluster }) =>
      server.list<Snapshot>(clusterPath(cluster, 'snapshots'), {}, flags.limit),
    );
    session.print(flags.output, newest, () => snapshotsReport(newest, flags.limit));
  });

  const show = snapshots.command('show').description('Show what a snapshot holds, and what it lacks');
  addClusterFlags(addOutputFlag(show.argument(...ID_OR_LATEST))).action(async (id: string, flags: Flags) => {
    const found = await readFromCluster<Snapshot>(routeOf(id), {}, flags, session);
    session.print(flags.output, found, (isWide) => storedSnapshotReport(found, isWide));
  });

  const save = snapshots
    .command('export')
    .description('Write a snapshot to a file that --from takes')
    .argument(...ID_OR_LATEST)
    .requiredOption('--to <file>', 'the file, gzipped if it ends in .gz; - for standard output');
  addClusterFlags(save).action(async (id: string, flags: ClusterFlags & { to: string }) => {
    const packed = await onCluster(flags, session, ({ server, cluster }) =>
      server.download(clusterPath(cluster, `${routeOf(id)}/export`)),
    );
    // Unpacking also shows that the download is whole.
    const lines = await promisify(gunzip)(packed);
    if (flags.to === STDIO) return void session.terminal.stdout.write(lines);
    await replaceFile(flags.to, flags.to.endsWith('.gz') ? packed : lines);
    session.note(`Wrote ${flags.to}.`);
  });

  const remove = snapshots.command('delete').description('Delete a snapshot that no saved plan uses');
  addClusterFlags(remove.argument('<id>', "the snapshot's id")).action((id: string, flags: ClusterFlags) =>
    onCluster(flags, session, async ({ server, cluster }) => {
      await server.request('DELETE', clusterPath(cluster, routeOf(id)));
      session.note(`Deleted the snapshot ${id} of ${cluster}.`);
    }),
  );

  const diff = program
    .command('diff')
    .description('Show the nodes and workloads that differ between two snapshots')
    .argument('[before]', "a snapshot's id (default: the one before the other)")
    .argument('[after]', "a snapshot's id (default: the latest)");
  addClusterFlags(addOutputFlag(addSimpleGate(diff, ['CHANGES']))).action(
    async (from: string | undefined, to: string | undefined, flags: Flags & SimpleGateFlags) => {
      const answer = await readFromCluster<DiffAnswer>('diff', { from, to }, flags, session);
      session.print(flags.output, answer, (isWide) => diffReport(answer, isWide));
      applySimpleGate(answer, flags, session, { CHANGES: answer.nodes.length + answer.workloads.length > 0 });
    },
  );
}
