import type { Command } from 'commander';
import type { Cluster, LabelChange } from '../../server/clusters/clusters.schemas.js';
import { addOutputFlag, addServerFlags, type OutputFlags, type ServerFlags } from '../flags.js';
import { clustersReport, labelsInWords } from '../reports/stored.js';
import { CliError, type Session } from '../session.js';
import { readCluster } from '../sources/cluster-settings.js';
import { onCluster } from '../sources/remote-planner.js';
import { clusterPath, Server } from '../sources/server.js';

const NAME = ['<cluster>', "the cluster's name"] as const;

export function addClustersCommands(program: Command, session: Session): void {
  const clusters = program.command('clusters').alias('cluster').description('List, create, label and delete clusters');

  const list = clusters.command('list', { isDefault: true }).description('List clusters, with their labels');
  addServerFlags(addOutputFlag(list)).action(async (flags: ServerFlags & OutputFlags) => {
    const all = await new Server(flags, session).list<Cluster>('clusters');
    session.print(flags.output, all, () => clustersReport(all));
  });

  const create = clusters
    .command('create')
    .description('Create a cluster, to give it settings before its first snapshot')
    .argument(...NAME);
  addServerFlags(create).action(async (name: string, flags: ServerFlags) => {
    const server = new Server(flags, session);
    const all = await server.list<Cluster>('clusters');
    if (all.some((cluster) => cluster.name === name)) throw new CliError(`${server.url} has a cluster ${name} already`);
    // An empty body would clear the settings of a cluster that has come meanwhile.
    await server.request('PUT', clusterPath(name), { labels: {} });
    session.note(`Created the cluster ${name}.`);
  });

  const label = clusters
    .command('label')
    .description("Set and remove a cluster's labels")
    .argument(...NAME)
    .argument('<labels...>', 'key=value to set one, key- to remove one');
  addServerFlags(label).action((name: string, words: string[], flags: ServerFlags) =>
    onCluster({ ...flags, cluster: name }, session, async ({ server }) => {
      const { labels } = await server.request<Cluster>('PATCH', clusterPath(name, 'labels'), labelChangeOf(words));
      session.note(`The labels of ${name} are now: ${labelsInWords(labels) || 'none'}`);
    }),
  );

  const remove = clusters
    .command('delete')
    .description('Delete a cluster from Stowage, with its snapshots, history, plans and watches')
    .argument(...NAME)
    .option('--yes', 'confirm it, since it cannot be undone');
  addServerFlags(remove).action((name: string, flags: ServerFlags & { yes?: boolean }) =>
    onCluster({ ...flags, cluster: name }, session, async ({ server }) => {
      await readCluster(server, name);
      if (flags.yes !== true) throw new CliError(`This deletes all that is stored of ${name}, for good. Add --yes.`);
      await server.request('DELETE', clusterPath(name));
      session.note(`Deleted the cluster ${name}.`);
    }),
  );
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
