import type { RequestOptions } from 'node:https';
import type { KubeConfig } from '@kubernetes/client-node';
import type { ClusterFlags } from '../flags.js';
import { CliError, type Session } from '../session.js';
import type { Connection } from './connection.js';
import { kubeconfigFiles, loadKubeconfig, loadServiceAccount, missingContext } from './kubeconfig.js';
import { connectThroughKubectl } from './kubectl-proxy.js';

const IDLE_MILLISECONDS = 90_000;

/** Through kubectl where it is installed, since the official client knows only part of a kubeconfig. */
export async function connect(flags: ClusterFlags, session: Session): Promise<Connection> {
  const hasKubeconfig = kubeconfigFiles(flags, session).length > 0;
  const throughKubectl = hasKubeconfig ? await connectThroughKubectl(flags, session) : undefined;
  if (throughKubectl !== undefined) return throughKubectl;

  const kubeconfig = await loadKubeconfig(flags, session);
  if (kubeconfig !== undefined) {
    const advice = 'Without kubectl on the PATH, only part of a kubeconfig is understood, and HTTPS_PROXY is not.';
    return { ...connectDirectly(kubeconfig), context: kubeconfig.getCurrentContext(), advice };
  }
  const account = flags.context === undefined ? await loadServiceAccount(session) : undefined;
  if (account !== undefined) return connectDirectly(account);
  throw new CliError('Found no kubeconfig. Name one with --kubeconfig, or a dump with --from');
}

function connectDirectly(config: KubeConfig): Connection {
  const context = config.getCurrentContext();
  const address = context ? config.getCurrentCluster()?.server : undefined;
  if (address === undefined) {
    const known = config.getContexts().map(({ name }) => name);
    throw missingContext(context, known);
  }
  const options = async (): Promise<RequestOptions> => {
    const applied = { timeout: IDLE_MILLISECONDS };
    await config.applyToHTTPSOptions(applied);
    return applied;
  };
  const channel = { root: address.replace(/\/+$/, ''), options, close: (): void => undefined };
  return { context: undefined, address, open: () => Promise.resolve(channel) };
}
