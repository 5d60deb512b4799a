import { QUESTIONS, type AnswerOf, type QuestionName, type RequestOf } from '../../engine/contract/catalog.js';
import type { ClusterFlags } from '../flags.js';
import { listed } from '../output/words.js';
import { CliError, type Session } from '../session.js';
import { clusterNameOf, loadKubeconfig } from './kubeconfig.js';
import type { Planner } from './planner.js';
import { answerOrCancel, type Job } from './remote-job.js';
import { clusterPath, type Query, Server, ServerError, withQuery } from './server.js';
import { mergedWarnings, withoutSecrets } from './without-secrets.js';

const MOST_NAMES = 10;
/** A server that has no jobs passes this over, and answers as it always did. */
const JOB_IF_LONG = { prefer: 'respond-async, wait=3' };

export interface Target {
  readonly server: Server;
  readonly cluster: string;
  readonly defaultNamespace: string | undefined;
}

export async function targetOf(flags: ClusterFlags, session: Session): Promise<Target> {
  const server = new Server(flags, session);
  const named = namedCluster(flags, session);
  const config = named === undefined ? await loadKubeconfig(flags, session) : undefined;
  const context = flags.context ?? config?.getCurrentContext();
  const cluster = named ?? (context ? clusterNameOf(context) : await onlyCluster(server));
  return { server, cluster, defaultNamespace: config?.getContextObject(context ?? '')?.namespace };
}

/** Names the clusters that there are, where the error is that this one is not. */
async function explained(error: unknown, { server, cluster }: Target): Promise<unknown> {
  if (!(error instanceof ServerError && error.code === 'CLUSTER_NOT_FOUND')) return error;
  return new CliError(`${server.url} has no cluster "${cluster}"\n${advice(await clustersOf(server))}`);
}

/** For whatever is done with a cluster and is not a question. */
export async function onCluster<Result>(
  flags: ClusterFlags,
  session: Session,
  work: (target: Target) => Promise<Result>,
): Promise<Result> {
  const target = await targetOf(flags, session);
  try {
    return await work(target);
  } catch (error) {
    throw await explained(error, target);
  }
}

export function readFromCluster<Answer>(
  route: string,
  query: Query,
  flags: ClusterFlags,
  session: Session,
): Promise<Answer> {
  return onCluster(flags, session, ({ server, cluster }) =>
    server.request('GET', withQuery(clusterPath(cluster, route), query)),
  );
}

export async function remotePlanner(flags: ClusterFlags, session: Session): Promise<Planner> {
  const target = await targetOf(flags, session);
  const { server, cluster, defaultNamespace } = target;
  return {
    defaultNamespace,
    linkTo: (planId) => server.linkTo(planId),
    async ask<Name extends QuestionName>(name: Name, request: RequestOf<Name>): Promise<AnswerOf<Name>> {
      try {
        const stripped = await withoutSecrets(request, server, cluster);
        const { status, content } = await server.exchange(
          'POST',
          clusterPath(cluster, QUESTIONS[name].route),
          stripped.request,
          JOB_IF_LONG,
        );
        const answer: AnswerOf<Name> =
          status === 202 ? await answerOrCancel(content as Job, server, session) : (content as AnswerOf<Name>);
        return { ...answer, warnings: mergedWarnings(answer.warnings, stripped.warnings) };
      } catch (error) {
        throw await explained(error, target);
      }
    },
  };
}

/** A flag wins over the environment, so `--context` does over STOWAGE_CLUSTER. */
export function namedCluster({ cluster, context }: ClusterFlags, session: Session): string | undefined {
  return cluster ?? (context === undefined ? session.variable('STOWAGE_CLUSTER') : undefined);
}

async function onlyCluster(server: Server): Promise<string> {
  const names = await clustersOf(server);
  const [only] = names;
  if (only === undefined || names.length > 1) throw new CliError(`No cluster is named\n${advice(names)}`);
  return only;
}

async function clustersOf(server: Server): Promise<string[]> {
  return (await server.list<{ name: string }>('clusters')).map(({ name }) => name);
}

function advice(clusters: readonly string[]): string {
  const choice =
    clusters.length === 0 ? 'Store' : `Pass --cluster with ${listed(clusters, MOST_NAMES, 'or')}, or store`;
  return `${choice} one with "stowage snapshot". With --from, a dump needs no server.`;
}
