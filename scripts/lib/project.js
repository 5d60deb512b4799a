import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, extname, join, relative } from 'node:path';
import { fileURLToPath } from 'node:url';

export const root = fileURLToPath(new URL('../..', import.meta.url));

export const inRoot = (...segments) => join(root, ...segments);

/** The paths of the files under a folder that end in one of the extensions, in order. */
export function filesUnder(folder, ...extensions) {
  return readdirSync(folder, { recursive: true })
    .filter((file) => extensions.includes(extname(file)))
    .sort()
    .map((file) => join(folder, file));
}

function digestOf(files) {
  const hash = createHash('sha256');
  for (const file of files) hash.update(relative(root, file)).update(readFileSync(file));
  return hash.digest('hex');
}

export function write(file, text) {
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, text);
}

/** Runs `step` unless the stamp shows that it last ran on the same inputs. */
export async function unlessFresh(stamp, inputs, step) {
  const digest = digestOf(inputs);
  if (existsSync(stamp) && readFileSync(stamp, 'utf8') === digest) return;
  await step();
  write(stamp, digest);
}

/** Runs a program in the project's root. Its output goes to stderr, which leaves stdout to the caller. */
export function run(command, args, env = {}) {
  const { status, error } = spawnSync(command, args, {
    cwd: root,
    stdio: ['ignore', 2, 2],
    env: { ...process.env, ...env },
  });
  if (status !== 0) throw new Error(`${[command, ...args].join(' ')} failed`, { cause: error });
}
