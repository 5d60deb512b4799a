import { z } from 'zod';
import { type Kind, KINDS } from '../../engine/kubernetes/index.js';
import { ALL_KINDS } from '../../ingest/index.js';

/** Objects by kind. A kind that is absent was not listed; 0 means that none exist. */
export type KindCounts = Partial<Record<Kind, number>>;

/** A kind's plural in camel case: `csiStorageCapacities`. */
function fieldFor(kind: Kind): string {
  const stem = kind.slice(0, -1).replace(/^(CSI|.)/, (start) => start.toLowerCase());
  return stem + KINDS[kind].plural.slice(stem.length);
}

export const snapshotCounts = z
  .object(Object.fromEntries(ALL_KINDS.map((kind) => [fieldFor(kind), z.int().describe(`${kind} objects.`)])))
  .meta({ id: 'SnapshotCounts', description: 'Objects by kind. A kind that was not listed counts 0; see `kinds`.' });

export function presentCounts(counts: KindCounts): Record<string, number> {
  return Object.fromEntries(ALL_KINDS.map((kind) => [fieldFor(kind), counts[kind] ?? 0]));
}

export function listedKinds(counts: KindCounts): Kind[] {
  return ALL_KINDS.filter((kind) => kind in counts);
}
