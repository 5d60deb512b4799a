import { type ChildProcessByStdio, execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Readable } from 'node:stream';
import { promisify } from 'node:util';
import { isList, textAt, valueAt } from '../../ingest/values.js';
import type { ClusterFlags } from '../flags.js';
import { CliError, type Session } from '../session.js';
import type { Channel, Connection } from './connection.js';
import { parseOrUndefined } from './json.js';
import { missingContext } from './kubeconfig.js';

const LISTENING = 'Starting to serve on';
const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;
/** A credential plugin may be waiting for someone to sign in. */
const IDLE_MILLISECONDS = 600_000;

/**
 * Leaves the kubeconfig, its credential plugins and the proxy settings to kubectl; undefined where there is none to
 * leave them to. One `kubectl proxy` serves all pages, so a plugin prompts once, and not for each.
 */
export async function connectThroughKubectl(flags: ClusterFlags, session: Session): Promise<Connection | undefined> {
  // On Windows Node cannot reach a Unix socket, and a port would lend the credentials to every user of the machine.
  if (process.platform === 'win32' || session.variable('PATH') === undefined) return undefined;
  const fileFlags = flags.kubeconfig === undefined ? [] : [`--kubeconfig=${flags.kubeconfig}`];
  const config = await viewConfig(fileFlags, session);
  if (config === undefined) return undefined;

  const context = flags.context ?? textAt(config, 'current-context');
  const cluster = textAt(entryOf(config, 'contexts', context), 'context', 'cluster');
  const address = textAt(entryOf(config, 'clusters', cluster), 'cluster', 'server');
  if (context === undefined || address === undefined) {
    const known = entriesOf(config, 'contexts').flatMap((entry) => textAt(entry, 'name') ?? []);
    throw missingContext(context, known);
  }
  return { context, address, open: () => startProxy([...fileFlags, `--context=${context}`], session) };
}

/** The merged kubeconfig, without its credentials. */
async function viewConfig(fileFlags: readonly string[], { terminal: { env } }: Session): Promise<unknown> {
  try {
    const args = [...fileFlags, 'config', 'view', '--output=json'];
    return parseOrUndefined((await promisify(execFile)('kubectl', args, { env, maxBuffer: Infinity })).stdout);
  } catch (cause) {
    if (textAt(cause, 'code') === 'ENOENT') return undefined;
    // The parser's message may quote the file, which holds credentials.
    throw new CliError('Cannot read the kubeconfig. Check it with kubectl config view', { cause });
  }
}

function entriesOf(config: unknown, section: string): readonly unknown[] {
  const entries = valueAt(config, section);
  return isList(entries) ? entries : [];
}

function entryOf(config: unknown, section: string, name: string | undefined): unknown {
  return entriesOf(config, section).find((entry) => textAt(entry, 'name') === name);
}

async function startProxy(flags: readonly string[], session: Session): Promise<Channel> {
  // Only this user may enter the folder, and so reach the socket.
  const folder = mkdtempSync(join(tmpdir(), 'stowage-'));
  const socketPath = join(folder, 'api');
  const args = ['proxy', `--unix-socket=${socketPath}`, '--append-server-path', '--reject-methods=^[^G]'];
  const child = spawn('kubectl', [...flags, ...args], {
    env: session.terminal.env,
    stdio: ['inherit', 'pipe', 'pipe'],
  });
  const close = (): void => {
    for (const signal of SIGNALS) process.off(signal, closeAndEnd);
    child.kill();
    // A plugin that still waits for its answer holds these open.
    for (const stream of [child.stdout, child.stderr]) stream.destroy();
    rmSync(folder, { recursive: true, force: true });
  };
  const closeAndEnd = (signal: NodeJS.Signals): void => {
    close();
    process.kill(process.pid, signal);
  };
  for (const signal of SIGNALS) process.on(signal, closeAndEnd);
  if (!(await isListening(child, session))) {
    close();
    throw new CliError('kubectl cannot use this kubeconfig');
  }
  return {
    root: 'http://localhost',
    options: () => Promise.resolve({ socketPath, timeout: IDLE_MILLISECONDS }),
    close,
  };
}

/** All else that kubectl or a plugin prints is a prompt or an error, and is for the user. */
function isListening(child: ChildProcessByStdio<null, Readable, Readable>, session: Session): Promise<boolean> {
  const show = (text: Buffer): void => {
    session.note();
    session.terminal.stderr.write(text);
  };
  child.stderr.on('data', show);
  const listening = new Promise<boolean>((resolve) => {
    child.stdout.on('data', (text: Buffer) => (text.includes(LISTENING) ? resolve(true) : show(text)));
  });
  return Promise.race([listening, once(child, 'close').then(() => false)]);
}
