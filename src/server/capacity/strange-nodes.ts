import { counted, listed } from '../../engine/base/words.js';
import type { Warning } from '../../engine/contract/common.js';

/** With more than one, the right dump is not doubted after a wrong one. */
export const NEIGHBOURS_COMPARED = 3;

/** Says so where a dump seems to have been sent to the wrong cluster. */
export function strangeNodesWarnings(cluster: string, names: readonly string[], known: readonly string[]): Warning[] {
  const own = new Set(names);
  if (own.size === 0 || known.length === 0 || known.some((name) => own.has(name))) return [];
  const message =
    `The dump, with ${counted(own.size, 'node')}, shares none with the other snapshots of ${cluster}, which have ${listed(known, 2)}. ` +
    'Unless every node has been replaced, it is of another cluster: delete it with its history, and upload it under another name.';
  return [{ code: 'NO_NODE_IN_COMMON', severity: 'WARNING', subject: null, message }];
}
