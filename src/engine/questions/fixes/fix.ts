import type { Change } from '../../contract/changes.js';
import { type Fix, withFix } from '../../contract/common.js';

/** Ever stronger forms of one change: if a step works, all later ones do. */
export interface Ladder {
  readonly steps: number;
  at(step: number): Fix;
}

export function only(fix: Fix): Ladder {
  return { steps: 1, at: () => fix };
}

/** None for no fixes. */
export function ladderOf(fixes: readonly Fix[]): Ladder[] {
  const strongest = fixes.at(-1);
  return strongest ? [{ steps: fixes.length, at: (step) => fixes[step] ?? strongest }] : [];
}

export function changing(description: string, ...changes: Change[]): Fix {
  return { description, request: { changes } };
}

/** Applies an object of the cluster again, with another spec. */
export function reapplying(
  description: string,
  { apiVersion, kind, metadata }: { apiVersion?: string; kind: string; metadata: { name: string; namespace?: string } },
  spec: object,
): Fix {
  const { name, namespace } = metadata;
  const manifest = JSON.stringify({ apiVersion, kind, metadata: { name, namespace }, spec });
  return changing(description, { apply: { manifest } });
}

/** One fix that makes all these changes, each once. */
export function together(fixes: readonly Fix[]): Fix {
  const distinct = [...new Map(fixes.map((fix) => [JSON.stringify(fix.request), fix])).values()];
  return {
    description: distinct.map(({ description }) => description).join(' '),
    request: distinct.reduce<Fix['request']>(withFix, {}),
  };
}
