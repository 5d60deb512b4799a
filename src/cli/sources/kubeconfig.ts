import { existsSync, readFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import type { KubeConfig } from '@kubernetes/client-node';
import type { ClusterFlags } from '../flags.js';
import { CliError, type Session } from '../session.js';

const LONGEST_NAME = 253;

/** The kubeconfig that kubectl would use, set to the chosen context; undefined if there is none. */
export async function loadKubeconfig(flags: ClusterFlags, session: Session): Promise<KubeConfig | undefined> {
  const files = kubeconfigFiles(flags, session);
  if (files.length === 0) return undefined;
  const config = await newConfig();
  const parts: KubeConfig[] = [];
  for (const file of files) parts.push(load(await newConfig(), file));
  // Where several files have one name, the first wins. The client's own merge refuses that.
  config.loadFromOptions({
    clusters: parts.flatMap(({ clusters }) => clusters),
    users: parts.flatMap(({ users }) => users),
    contexts: parts.flatMap(({ contexts }) => contexts),
    currentContext: flags.context ?? parts.map(({ currentContext }) => currentContext).find(Boolean),
  });
  return config;
}

/** The service account of the pod that this runs in, if it does. */
export async function loadServiceAccount(session: Session): Promise<KubeConfig | undefined> {
  if (session.variable('KUBERNETES_SERVICE_HOST') === undefined) return undefined;
  const config = await newConfig();
  config.loadFromCluster();
  return config;
}

/** A context's name may have characters that a cluster's may not, as an ARN does. */
export function clusterNameOf(context: string): string {
  return context
    .replace(/[^\w.-]+/g, '-')
    .replace(/^[_.-]+/, '')
    .slice(0, LONGEST_NAME);
}

export function missingContext(context: string | undefined, known: readonly string[]): CliError {
  const fault = context ? `has no context "${context}"` : 'has no current context';
  const what = context && known.includes(context) ? `names no server for the context "${context}"` : fault;
  return new CliError(`The kubeconfig ${what}. Its contexts: ${known.join(', ') || 'none'}`);
}

/** As kubectl does, this passes over the files of KUBECONFIG that are missing or empty. */
export function kubeconfigFiles({ kubeconfig }: ClusterFlags, session: Session): string[] {
  if (kubeconfig !== undefined) {
    if (!existsSync(kubeconfig)) throw new CliError(`Found no kubeconfig at ${kubeconfig}`);
    return [kubeconfig];
  }
  const home = session.variable('HOME') ?? session.variable('USERPROFILE');
  const standard = home === undefined ? [] : [join(home, '.kube', 'config')];
  return (session.variable('KUBECONFIG')?.split(delimiter) ?? standard).filter(hasContent);
}

function hasContent(file: string): boolean {
  return existsSync(file) && /^\s*(?!---\s*$)[^\s#]/m.test(readFileSync(file, 'utf8'));
}

/** The client is large, so it is loaded only when a command needs it. */
async function newConfig(): Promise<KubeConfig> {
  const client = await import('@kubernetes/client-node');
  return new client.KubeConfig();
}

function load(config: KubeConfig, file: string): KubeConfig {
  try {
    config.loadFromFile(file, { onInvalidEntry: 'filter' });
    return config;
  } catch (cause) {
    // The parser's message quotes the file, which holds credentials.
    throw new CliError(`Cannot read the kubeconfig ${file}. Check it with kubectl config view`, { cause });
  }
}
