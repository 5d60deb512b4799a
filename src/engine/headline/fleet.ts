import { countOf } from '../base/collections.js';
import { counted, number } from '../base/words.js';
import type { Outcome, Safety } from './outcomes.js';

interface MemberFit {
  readonly passed: boolean;
  /** An older server gives none. */
  readonly safety?: Safety | null;
}

export function fleetFitOutcome(rows: readonly MemberFit[]): Outcome {
  if (rows.length === 0) return { severity: 'CAUTION', text: 'No cluster is selected' };
  const fitting = countOf(rows, ({ passed }) => passed);
  const risky = countOf(rows, ({ passed, safety }) => passed && (safety ?? 'SAFE') !== 'SAFE');
  const text = `Fits on ${number(fitting)} of ${counted(rows.length, 'cluster')}`;
  if (risky > 0) return { severity: 'CAUTION', text: `${text}, but with concerns on ${number(risky)}` };
  return { severity: fitting === rows.length ? 'SAFE' : fitting === 0 ? 'DANGER' : 'CAUTION', text };
}
