import { spawn } from 'node:child_process';
import { once } from 'node:events';

/** Runs a script as pasted commands would be. `onLine` hears what it tells its reader, as it does. */
export async function runScript(script: string, env: NodeJS.ProcessEnv, onLine?: (line: string) => unknown) {
  const shell = spawn('sh', ['-c', script], { env, stdio: ['ignore', 'pipe', 'pipe'] });
  const output = { stdout: '', stderr: '' };
  const reactions: unknown[] = [];
  shell.stderr.on('data', (text: Buffer) => (output.stderr += text));
  shell.stdout.on('data', (text: Buffer) => {
    output.stdout += text;
    reactions.push(
      ...String(text)
        .split('\n')
        .map((line) => onLine?.(line)),
    );
  });
  await once(shell, 'close');
  await Promise.all(reactions);
  return { code: shell.exitCode, ...output };
}
