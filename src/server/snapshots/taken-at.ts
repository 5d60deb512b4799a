import { InputError } from '../../engine/base/input-error.js';

/** How far a sender's clock may be ahead of the server's. */
export const CLOCK_SKEW_SECONDS = 300;

export const IN_THE_FUTURE = `Is more than ${CLOCK_SKEW_SECONDS / 60} minutes in the future. Check the date, its zone and the sender's clock`;

/** The latest time at which a snapshot that exists now can have been taken. */
export function latestCredibleTime(): Date {
  return new Date(Date.now() + CLOCK_SKEW_SECONDS * 1000);
}

/** A snapshot from the future would stay the latest, and retention would delete the good ones in its favour. */
export function refuseFutureTime(takenAt: Date): void {
  if (takenAt <= latestCredibleTime()) return;
  const message = `${IN_THE_FUTURE}. The upload says ${takenAt.toISOString()}, which the parameter takenAt overrides`;
  throw InputError.at('INVALID_REQUEST', 'takenAt', message);
}
