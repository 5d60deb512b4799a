/** Why an expression has no value. ERROR is what Kubernetes would meet too; UNKNOWN means that Stowage cannot tell. */
export class CelFailure extends Error {
  constructor(
    readonly kind: 'ERROR' | 'UNKNOWN',
    message: string,
  ) {
    super(message);
  }
}

/** A map of which the keys in `entries` are known, and perhaps not the others. It cannot be counted or walked. */
export class PartialMap {
  constructor(
    readonly name: string,
    readonly entries: ReadonlyMap<string, unknown>,
    readonly mayHold: (key: string) => boolean,
  ) {}
}

/** A map that gives `fallback` for a key that it lacks, as a device's attributes do for an unknown domain. */
export class DefaultingMap {
  constructor(
    readonly entries: ReadonlyMap<string, unknown>,
    readonly fallback: unknown,
  ) {}
}

/**
 * An expression's variables. A value is a string, boolean, bigint (int), number (double), null, array, `Map`, one of
 * the maps above, a `Quantity` or a `Semver`. A `CelFailure` in a map is raised when it is read.
 */
export type CelVariables = ReadonlyMap<string, unknown>;
