import type { InputErrorCode } from '../../engine/base/error-codes.js';
import type { InputProblem } from '../../engine/base/input-error.js';
import type { IngestLimits } from '../limits.js';

const MOST_PROBLEMS = 20;

export type Step = string | number;

export interface ReadingOptions {
  /** Whether to refuse what the API server would. A dump has passed it already, and may come from a later version. */
  readonly strict: boolean;
  /** Whether to keep the fields that a later Kubernetes has added to a `spec`. */
  readonly keepsLaterFields?: boolean;
  readonly salt: string;
  readonly limits: IngestLimits;
  /** What each `repeated` reader read last, across the objects of a dump. */
  readonly lastRead?: Map<Reader, { readonly value: unknown; readonly kept: unknown }>;
}

export interface Problem extends InputProblem {
  readonly code?: InputErrorCode;
}

/** Checks a value's type and returns the part of it that is kept, if any. */
export type Reader = (value: unknown, reading: Reading) => unknown;

/** The state of one walk over an object. */
export class Reading {
  readonly strict: boolean;
  readonly path: Step[] = [];
  /** Reasons to refuse the object. */
  readonly problems: Problem[] = [];
  problemCount = 0;
  /** Fields that Kubernetes does not know, and that cannot bear on scheduling. */
  readonly strayFields: Problem[] = [];
  /** Gathers secret fields for a digest, while inside a controller's template. */
  secrets: { readonly depth: number; readonly entries: string[] } | null = null;

  constructor(
    readonly options: ReadingOptions,
    readonly objectPlace: () => string,
  ) {
    this.strict = options.strict;
  }

  /** Records a problem at the current place, or at `steps` below it. */
  refuse(message: string, ...steps: readonly Step[]): void {
    this.refuseAs(undefined, message, ...steps);
  }

  refuseAs(code: InputErrorCode | undefined, message: string, ...steps: readonly Step[]): void {
    if (this.problemCount++ < MOST_PROBLEMS) this.problems.push({ code, path: this.place(...steps), message });
  }

  noteStrayField(message: string, field: string): void {
    if (this.strayFields.length < MOST_PROBLEMS) this.strayFields.push({ path: this.place(field), message });
  }

  place(...steps: readonly Step[]): string {
    return this.objectPlace() + [...this.path, ...steps].map(spell).join('');
  }
}

function spell(step: Step): string {
  if (typeof step === 'number') return `[${step}]`;
  if (/^[A-Za-z][\w-]{0,62}$/.test(step)) return `.${step}`;
  // Anything but a plain key may be a secret that a slip of indentation turned into one.
  return /^[\w./-]{1,317}$/.test(step) ? `[${step}]` : '[…]';
}
