import { z } from 'zod';
import { isCustomKind, type Kind, KINDS } from '../../engine/kubernetes/index.js';
import { ALL_KINDS } from '../../ingest/index.js';

/** Objects by kind. A kind that is absent was not listed; 0 means that none exist. */
export type KindCounts = Partial<Record<Kind, number>>;

const BUILT_IN_KINDS = ALL_KINDS.filter((kind) => !isCustomKind(kind));
const CUSTOM_KINDS = ALL_KINDS.filter(isCustomKind);

/** A kind's plural in camel case: `csiStorageCapacities`. */
function fieldFor(kind: Kind): string {
  const stem = kind.slice(0, -1).replace(/^(CSI|.)/, (start) => start.toLowerCase());
  return stem + KINDS[kind].plural.slice(stem.length);
}

const countFields: Record<string, z.ZodInt> = {
  ...Object.fromEntries(BUILT_IN_KINDS.map((kind) => [fieldFor(kind), z.int().describe(`${kind} objects.`)])),
  customResources: z.int().describe('Objects of the custom kinds that a snapshot keeps.'),
};

export const snapshotCounts = z
  .object(countFields)
  .meta({ id: 'SnapshotCounts', description: 'Objects by kind. A kind that was not listed counts 0; see `kinds`.' });

export function presentCounts(counts: KindCounts): Record<string, number> {
  return {
    ...Object.fromEntries(BUILT_IN_KINDS.map((kind) => [fieldFor(kind), counts[kind] ?? 0])),
    customResources: CUSTOM_KINDS.reduce((sum, kind) => sum + (counts[kind] ?? 0), 0),
  };
}

export function listedKinds(counts: KindCounts): Kind[] {
  return ALL_KINDS.filter((kind) => kind in counts);
}
