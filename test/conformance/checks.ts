import { isDeepStrictEqual } from 'node:util';
import type { DrainOutcome, RolloutOutcome } from './recording.js';

/** One aspect of one case, as Kubernetes and as Stowage answered it. */
export interface Check {
  readonly aspect: string;
  readonly expected: unknown;
  readonly actual: unknown;
  readonly agrees: boolean;
}

/** No check at all where the recording says nothing of the aspect. */
export function check<T>(
  aspect: string,
  expected: T | undefined,
  actual: T | undefined,
  isSame: (actual: T, expected: T) => boolean = isDeepStrictEqual,
): Check[] {
  if (expected === undefined) return [];
  return [{ aspect, expected, actual, agrees: actual !== undefined && isSame(actual, expected) }];
}

/** Recorded times include the latency of the API and kubectl's polling once a second. */
function isNear(actual: number | null, expected: number | null): boolean {
  return actual === null || expected === null
    ? actual === expected
    : Math.abs(actual - expected) <= 2 + 0.05 * expected;
}

const areNear = (actual: readonly number[], expected: readonly number[]): boolean =>
  actual.length === expected.length && expected.every((time, index) => isNear(actual[index] ?? null, time));

export function drainChecks(expected: DrainOutcome, actual: DrainOutcome): Check[] {
  const workloadChecks = Object.entries(expected.workloads).flatMap(([name, wanted]) => {
    const given = actual.workloads[name];
    const removals = check(`removals of ${name}`, wanted.removedAt, given?.removedAt ?? [], areNear);
    if (wanted.removedAt.length === 0) return removals;
    // With dozens of pods coming and going, the lowest point depends on fractions of a second.
    const slack = Math.floor(wanted.removedAt.length / 20);
    const isAsLow = (a: number, b: number): boolean => Math.abs(a - b) <= slack;
    return [
      ...removals,
      ...check(`replacements of ${name}`, wanted.replacementsReadyAt, given?.replacementsReadyAt, areNear),
      ...check(`lowest availability of ${name}`, wanted.minReady, given?.minReady, isAsLow),
      ...check(
        `final state of ${name}`,
        [wanted.finalReady, wanted.finalPending],
        given && [given.finalReady, given.finalPending],
      ),
    ];
  });
  return [
    ...check('outcome', expected.outcome, actual.outcome),
    ...check('pods that stay', expected.stayed, actual.stayed),
    ...check('duration', expected.durationSeconds, actual.durationSeconds, isNear),
    ...workloadChecks,
  ];
}

export function rolloutChecks(expected: RolloutOutcome, actual: RolloutOutcome): Check[] {
  const duration = expected.outcome === 'STUCK' ? undefined : expected.durationSeconds;
  return [
    ...check('outcome', expected.outcome, actual.outcome),
    ...check('placed', expected.placed, actual.placed),
    ...check('lowest availability', expected.minReady, actual.minReady),
    ...check('duration', duration, actual.durationSeconds, isNear),
  ];
}
