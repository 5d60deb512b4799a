import type { Command } from 'commander';
import type { WatchedQuestion } from '../../server/watches/watched-questions.js';
import type { Watch } from '../../server/watches/watches.schemas.js';
import { addDrainFlags, drainFields, type KubectlDrainFlags } from '../drain-flags.js';
import { addClusterFlags, addOutputFlag, type ClusterFlags, type OutputFlags, repeatable } from '../flags.js';
import { addSimpleGate, applySimpleGate, type SimpleGateFlags } from '../gate/simple.js';
import { addManifestFlags, type ManifestFlags, manifestOf, withExtraFields } from '../question.js';
import { passes, watchesReport, watchReport } from '../reports/watch.js';
import { EXIT, type Session } from '../session.js';
import { targetOf } from '../sources/remote-planner.js';
import { clusterPath } from '../sources/server.js';
import { withoutSecrets } from '../sources/without-secrets.js';
import { workloadNamed } from './capacity.js';
import { addResilienceFlags, resilienceFields, type ResilienceFlags } from './drain.js';
import { addFitFlags, type FitFlags } from './fit.js';
import { addPeakFlags, peakFields, type PeakFlags } from './peak.js';

const NAME = ['<name>', "the watch's name"] as const;

interface PutFlags extends ClusterFlags {
  readonly with?: readonly string[];
}

/** A question's own fields. `namespace` is that of the kubeconfig context, where one named the cluster. */
type Fields = (namespace: string | undefined) => object | Promise<object>;

const watchPath = (cluster: string, name: string): string =>
  clusterPath(cluster, `watches/${encodeURIComponent(name)}`);

export function addWatchCommands(program: Command, session: Session): void {
  const watch = program
    .command('watch')
    .alias('watches')
    .description('Have a question answered for every new snapshot');
  addPutCommands(watch.command('put').description('Create or replace a watch'), session);

  const list = watch.command('list', { isDefault: true }).description("List a cluster's watches, with their results");
  addClusterFlags(addOutputFlag(list)).action(async (flags: ClusterFlags & OutputFlags) => {
    const { server, cluster } = await targetOf(flags, session);
    const watches = await server.list<Watch>(clusterPath(cluster, 'watches'));
    session.print(flags.output, watches, () => watchesReport(watches));
  });

  const show = watch
    .command('show')
    .description("Show a watch's newest result")
    .argument(...NAME);
  addClusterFlags(addOutputFlag(addSimpleGate(show))).action(
    async (name: string, flags: ClusterFlags & OutputFlags & SimpleGateFlags) => {
      const { server, cluster } = await targetOf(flags, session);
      const found = await server.request<Watch>('GET', watchPath(cluster, name));
      session.print(flags.output, found, (isWide) => watchReport(found, isWide));
      if (found.latest?.error) session.exitCode = EXIT.error;
      else if (found.latest === null || !passes(found.latest)) session.exitCode = EXIT.no;
      if (found.latest) applySimpleGate(found.latest, flags, session);
    },
  );

  const remove = watch
    .command('delete')
    .description('Delete a watch with its results')
    .argument(...NAME);
  addClusterFlags(remove).action(async (name: string, flags: ClusterFlags) => {
    const { server, cluster } = await targetOf(flags, session);
    await server.request('DELETE', watchPath(cluster, name));
    session.note(`Deleted the watch ${name} of ${cluster}.`);
  });
}

/** Each takes the flags of the command that asks its question once. */
function addPutCommands(parent: Command, session: Session): void {
  const add = (question: WatchedQuestion, description: string, addOwnFlags: (command: Command) => Command): Command =>
    addClusterFlags(
      addOwnFlags(
        parent
          .command(question)
          .description(description)
          .argument(...NAME),
      ).option('--with <file|json>', 'further fields of the question, such as changes', repeatable),
    );

  add('headroom', 'Watch how many more replicas fit', addManifestFlags)
    .argument('[workload]', 'such as deploy/web; stands instead of -f')
    .action((name: string, workload: string | undefined, flags: PutFlags & ManifestFlags) =>
      put(name, 'headroom', flags, session, async (fallback) => {
        const namespace = flags.namespace ?? fallback;
        const target = workload === undefined ? { namespace } : { workload: workloadNamed(workload, namespace) };
        return { manifest: await manifestOf(flags, session), ...target };
      }),
    );

  add('fit', 'Watch whether a manifest fits', addFitFlags).action((name: string, flags: FitFlags) =>
    put(name, 'fit', flags, session, async (fallback) => {
      const { namespace = fallback, replicas, restart, allowPreemption } = flags;
      return { manifest: await manifestOf(flags, session), namespace, replicas, restart, allowPreemption };
    }),
  );

  add('drain', 'Watch whether a drain completes and its workloads recover', addDrainFlags)
    .argument('[nodes...]', 'the nodes, in order')
    .action((name: string, nodes: string[], flags: PutFlags & KubectlDrainFlags) =>
      put(name, 'drain', flags, session, () => drainFields(flags, nodes)),
    );

  add('resilience', 'Watch whether workloads recover from the loss of each node or zone', addResilienceFlags).action(
    (name: string, flags: ResilienceFlags) => put(name, 'resilience', flags, session, () => resilienceFields(flags)),
  );

  add('peak', 'Watch whether all workloads can scale up at once', addPeakFlags).action(
    (name: string, flags: PeakFlags) =>
      put(name, 'peak', flags, session, (fallback) => ({
        ...peakFields(flags, fallback),
        allowPreemption: flags.allowPreemption,
      })),
  );
}

async function put(
  name: string,
  question: WatchedQuestion,
  flags: PutFlags,
  session: Session,
  own: Fields,
): Promise<void> {
  const { server, cluster, defaultNamespace } = await targetOf(flags, session);
  const given = await withExtraFields(await own(defaultNamespace), flags.with, session);
  const fields = { ...(await withoutSecrets(given, server, cluster)).request, snapshot: undefined };
  const request = question === 'headroom' ? fields : { [question]: fields };
  const { revision } = await server.request<Watch>('PUT', watchPath(cluster, name), request);
  session.note(
    `The watch ${name} of ${cluster} is at revision ${revision}. "stowage watch show ${name}" gives its result.`,
  );
}
