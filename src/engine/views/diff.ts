import type { SnapshotRef, Warning } from '../contract/common.js';
import type { DiffAnswer, Difference, FieldChange } from '../contract/diff.js';
import { byName } from '../base/collections.js';
import { byWorkload, isWorkloadObject, workloadKey } from '../model/workload.js';
import type { Fields, Outline } from './outline.js';

function fieldChanges(before: Fields | null, after: Fields | null): FieldChange[] {
  if (before === null || after === null) return [];
  return Object.keys({ ...before, ...after })
    .filter((field) => before[field] !== after[field])
    .sort()
    .map((field) => ({ field, from: before[field] ?? null, to: after[field] ?? null }));
}

function compare<Item extends { readonly fields: Fields | null }>(
  before: readonly Item[],
  after: readonly Item[],
  keyOf: (item: Item) => string,
): [Item, Difference][] {
  const unmatched = new Map(before.map((item) => [keyOf(item), item]));
  const differences: [Item, Difference][] = [];
  for (const item of after) {
    const earlier = unmatched.get(keyOf(item));
    unmatched.delete(keyOf(item));
    const fields = earlier ? fieldChanges(earlier.fields, item.fields) : [];
    if (!earlier || fields.length > 0) differences.push([item, { change: earlier ? 'CHANGED' : 'ADDED', fields }]);
  }
  for (const item of unmatched.values()) differences.push([item, { change: 'REMOVED', fields: [] }]);
  return differences;
}

function kindsOnlyIn({ facts }: Outline, other: Outline): Warning[] {
  return facts.kinds
    .filter((kind) => isWorkloadObject({ kind }) && !other.facts.kinds.includes(kind))
    .map((kind) => ({
      code: 'PARTIAL_SNAPSHOT',
      severity: 'WARNING',
      subject: kind,
      message: `The snapshot ${other.facts.id} lists no ${kind} objects. If it had some, they may show as added or removed, and their changes are missed.`,
    }));
}

function refOf({ facts: { id, cluster, takenAt } }: Outline): SnapshotRef {
  return { id, cluster, takenAt };
}

export function diffOf(from: Outline, to: Outline): DiffAnswer {
  return {
    snapshot: refOf(to),
    from: refOf(from),
    to: refOf(to),
    warnings: [...kindsOnlyIn(from, to), ...kindsOnlyIn(to, from)],
    nodes: compare(from.nodes, to.nodes, ({ name }) => name)
      .map(([{ name }, difference]) => ({ name, ...difference }))
      .sort(byName),
    workloads: compare(from.workloads, to.workloads, ({ ref }) => workloadKey(ref))
      .map(([{ ref }, difference]) => ({ ...ref, ...difference }))
      .sort(byWorkload),
  };
}
