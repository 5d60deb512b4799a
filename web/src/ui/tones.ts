import type { DrainOutcome } from '../../../src/engine/contract/drain.js';
import type { RolloutOutcome, Verdict } from '../generated/graphql.js';
import type { Tone } from './parts.js';

const TONES: Partial<Record<string, Tone>> = {
  FITS: 'good',
  FITS_AFTER_SCALE_UP: 'good',
  FITS_WITH_PREEMPTION: 'warn',
  UNKNOWN: 'warn',
  DOES_NOT_FIT: 'bad',
  COMPLETED: 'good',
  BLOCKED: 'bad',
  FAILED: 'bad',
  REFUSED: 'bad',
  TIMED_OUT: 'bad',
  STUCK: 'bad',
} satisfies Record<Verdict | DrainOutcome | RolloutOutcome, Tone>;

export const toneOf = (result: string): Tone => TONES[result] ?? 'plain';
