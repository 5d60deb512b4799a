import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';

export const inRoot = (path: string) => fileURLToPath(new URL(`../../../${path}`, import.meta.url));

/** Polls until the probe gives something truthy. */
export async function eventually<Value>(what: string, probe: () => Value | Promise<Value>, seconds = 90) {
  const deadline = Date.now() + seconds * 1000;
  while (Date.now() < deadline) {
    const value = await probe();
    if (value) return value;
    await sleep(25);
  }
  throw new Error(`Gave up waiting until ${what}`);
}

/** The built server in a process of its own, with none of the developer's settings. */
export class ServerProcess {
  /** All that it has printed, on either stream. */
  output = '';
  /** Its exit code; null if a signal ended it. */
  readonly exited: Promise<number | null>;
  private readonly child: ChildProcess;

  constructor(env: Record<string, string>, script = 'dist/main.js') {
    this.child = spawn(process.execPath, [inRoot(script)], {
      cwd: inRoot(''),
      env: {
        PATH: process.env.PATH,
        PORT: '0',
        STOWAGE_DEMO: 'false',
        STOWAGE_WARM_UP: 'false',
        STOWAGE_WORKERS: '2',
        STOWAGE_UPLOAD_WORKERS: '2',
        ...env,
      },
      stdio: ['ignore', 'pipe', 'pipe'],
    });
    for (const stream of [this.child.stdout, this.child.stderr]) {
      stream?.setEncoding('utf8').on('data', (text) => (this.output += text));
    }
    this.exited = once(this.child, 'close').then(([code]) => code);
  }

  get pid() {
    return this.child.pid;
  }

  get logs() {
    const wholeLines = this.output.split('\n').slice(0, -1);
    return wholeLines.filter((line) => line.startsWith('{')).map((line) => JSON.parse(line));
  }

  /** Waits for a log line with this message. */
  logged(message: string) {
    return eventually(`the server logs "${message}"`, () => {
      const line = this.logs.find(({ msg }) => msg === message);
      if (!line && this.child.exitCode !== null) throw new Error(`The server ended:\n${this.output}`);
      return line;
    });
  }

  async listening(): Promise<string> {
    return (await this.logged('listening')).url;
  }

  signal(signal: NodeJS.Signals): void {
    this.child.kill(signal);
  }

  stop(signal: NodeJS.Signals = 'SIGTERM') {
    this.child.kill(signal);
    return this.exited;
  }
}
