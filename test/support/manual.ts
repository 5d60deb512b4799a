import { readFileSync } from 'node:fs';

/** The manual's commands for taking a snapshot with kubectl alone. */
export function kubectlRecipe() {
  const page = readFileSync(new URL('../../docs/snapshots.md', import.meta.url), 'utf8');
  return /## With kubectl\s+```sh\n([^`]*)```/.exec(page)?.[1] ?? '';
}
