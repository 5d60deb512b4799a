import { existsSync, lstatSync, readFileSync } from 'node:fs';
import { inRoot, run } from './project.js';

const packagesIn = (lockFile) => JSON.parse(readFileSync(inRoot(lockFile), 'utf8')).packages;

/** Compares the lock file with npm's own record of what it installed. */
function isInstalled() {
  const record = 'node_modules/.package-lock.json';
  if (!existsSync(inRoot(record))) return false;
  const installed = packagesIn(record);
  return Object.entries(packagesIn('package-lock.json')).every(
    ([path, { version, optional }]) => path === '' || optional || installed[path]?.version === version,
  );
}

export function install() {
  // A linked node_modules belongs to another checkout, and `npm ci` would empty it.
  if (lstatSync(inRoot('node_modules'), { throwIfNoEntry: false })?.isSymbolicLink()) return;
  if (isInstalled()) return;
  console.error('Installing dependencies…');
  // No dependency needs its install script, and Prisma's would download an engine that is never used.
  run('npm', ['ci', '--include=dev', '--ignore-scripts', '--no-audit', '--loglevel=error']);
}
