import { getOrCreate } from '../base/collections.js';
import type { AgreementCode, Disagreement } from '../contract/agreement.js';
import type { Cluster } from '../model/cluster.js';
import { derived } from '../model/derived.js';
import type { Touched } from '../model/touched.js';

export interface Comparison {
  /** How many facts were compared. */
  readonly checked: number;
  readonly differences: readonly Omit<Disagreement, 'code'>[];
}

export const UNCHECKED: Comparison = { checked: 0, differences: [] };

/** One fact, and how the model differs from it, if it does. */
export function oneFact(subject: string, message: string | null): Comparison {
  return { checked: 1, differences: message === null ? [] : [{ subject, message, count: 1 }] };
}

/** Objects that differ in the same way stand as their first. */
export function andOthers(count: number, what: string): string {
  return count > 1 ? ` The same holds for ${count - 1} more of ${what}.` : '';
}

/** Puts one sort of fact to the model. The cluster must be as its snapshot has it. */
export interface Check {
  readonly code: AgreementCode;
  compareAll(cluster: Cluster): Comparison[];
  compareTouched(cluster: Cluster, touched: Touched): Comparison[];
}

interface Definition<Subject> {
  readonly code: AgreementCode;
  all(cluster: Cluster): Iterable<Subject>;
  /** The subjects on which an answer rests. */
  touched(cluster: Cluster, touched: Touched): Iterable<Subject>;
  compare(cluster: Cluster, subject: Subject): Comparison;
}

/** Each subject is compared once, and only when an answer needs it, so that a quick question stays quick. */
export function defineCheck<Subject extends object>(definition: Definition<Subject>): Check {
  const known = derived(() => new WeakMap<Subject, Comparison>());
  const compareEach = (cluster: Cluster, subjects: Iterable<Subject>): Comparison[] =>
    [...new Set(subjects)].map((subject) =>
      getOrCreate(known(cluster), subject, () => cluster.fork(() => definition.compare(cluster, subject))),
    );
  return {
    code: definition.code,
    compareAll: (cluster) => compareEach(cluster, definition.all(cluster)),
    compareTouched: (cluster, touched) => compareEach(cluster, definition.touched(cluster, touched)),
  };
}
