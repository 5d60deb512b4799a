import { type ChildProcess, execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { closeSync, openSync } from 'node:fs';
import { type AddressInfo, createServer } from 'node:net';
import { join } from 'node:path';

/** The path of a Kubernetes program: in the folder `K8S_BIN`, or else on PATH. */
export const programPath = (name: string): string => join(process.env.K8S_BIN ?? '', name);

/** The installed version, such as `v1.34.3`, or null if there is none. */
export function installedVersion(): string | null {
  try {
    const output = execFileSync(programPath('kube-scheduler'), ['--version'], { encoding: 'utf8' });
    return /v\d+\.\d+\.\d+/.exec(output)?.[0] ?? null;
  } catch {
    return null;
  }
}

export async function freePorts(count: number): Promise<number[]> {
  const servers = Array.from({ length: count }, () => createServer().listen(0, '127.0.0.1'));
  await Promise.all(servers.map((server) => once(server, 'listening')));
  const ports = servers.map((server) => (server.address() as AddressInfo).port);
  await Promise.all(servers.map((server) => once(server.close(), 'close')));
  return ports;
}

const running = new Set<ChildProcess>();
process.on('exit', () => running.forEach((child) => child.kill('SIGKILL')));

/** A long-running program with its output in a file. It does not outlive this process. */
export class Program {
  readonly process: ChildProcess;

  constructor(
    name: string,
    args: readonly string[],
    readonly logFile: string,
  ) {
    const log = openSync(logFile, 'a');
    this.process = spawn(programPath(name), args, { stdio: ['ignore', log, log] });
    closeSync(log);
    running.add(this.process);
    this.process.once('exit', () => running.delete(this.process));
  }

  get isRunning(): boolean {
    return running.has(this.process);
  }

  async stop(): Promise<void> {
    if (!this.isRunning) return;
    this.process.kill('SIGKILL');
    await once(this.process, 'exit');
  }
}
