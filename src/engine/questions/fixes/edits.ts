import type { Fix, WorkloadRef } from '../../contract/common.js';
import type { Patch } from '../../contract/fit.js';
import type { Origin } from '../../model/workload-kinds/origin.js';
import { applyPatch, pointerStep } from '../json-patch.js';

export type Path = readonly (string | number)[];

/** A field's new value; undefined removes it. */
export type Edit = readonly [path: Path, value: unknown];

/** An object as the question's `patches` see it. */
export interface Editable {
  readonly ref: WorkloadRef;
  readonly object: { readonly kind: string; readonly origin?: Origin };
}

function valueAt(document: unknown, path: Path): unknown {
  return path.reduce<unknown>((at, step) => (at instanceof Object ? Reflect.get(at, step) : undefined), document);
}

/** JSON Patch creates no parents, so the step is made at the first field that is missing. */
function stepFor(workload: WorkloadRef, document: unknown, [path, value]: Edit): Patch {
  const pointerTo = (steps: Path): string => steps.map((step) => `/${pointerStep(String(step))}`).join('');
  if (value === undefined) return { workload, op: 'remove', path: pointerTo(path) };
  const depth = path.findIndex((_, i) => valueAt(document, path.slice(0, i + 1)) === undefined) + 1;
  if (depth === 0) return { workload, op: 'replace', path: pointerTo(path), value };
  const nested = path.slice(depth).reduceRight<unknown>((inner, step) => ({ [step]: inner }), value);
  return { workload, op: 'add', path: pointerTo(path.slice(0, depth)), value: nested };
}

/** The same edit in the custom resource; none where that has no such field. */
function inResource({ paths }: Origin, [path, value]: Edit): Edit[] {
  const [own, theirs] = paths.find(([prefix]) => prefix.every((step, i) => path[i] === step)) ?? [];
  return own && theirs ? [[[...theirs, ...path.slice(own.length)], value]] : [];
}

/** Whether the mapping that would hold this field is one that the user wrote, and not one that an operator adds. */
export function isWritten({ object: { origin } }: Editable, path: Path): boolean {
  if (origin === undefined) return true;
  return inResource(origin, [path, undefined]).some(
    ([moved]) => valueAt(origin.source.object, moved.slice(0, -1)) !== undefined,
  );
}

/** A fix with no patches is one that the workload's kind has no field for. */
export const isInapplicable = ({ request: { patches } }: Fix): boolean =>
  Array.isArray(patches) && patches.length === 0;

export function patching(description: string, { ref, object }: Editable, edits: readonly Edit[]): Fix {
  const { origin } = object;
  if (origin === undefined) return patchesFor(description, ref, object, edits);
  const moved = edits.flatMap((edit) => inResource(origin, edit));
  // What the operator adds by default cannot be removed from the resource.
  const isPossible =
    moved.length === edits.length &&
    moved.every(([path, value]) => (value ?? valueAt(origin.source.object, path)) !== undefined);
  return patchesFor(description, origin.source.ref, origin.source.object, isPossible ? moved : []);
}

function patchesFor(description: string, ref: WorkloadRef, object: unknown, edits: readonly Edit[]): Fix {
  let document = object;
  const patches = edits.map((edit) => {
    const patch = stepFor(ref, document, edit);
    document = applyPatch(document, patch, 'patches');
    return patch;
  });
  return { description, request: { patches } };
}
