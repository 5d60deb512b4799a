import type { IngestLimits } from '../limits.js';
import type { Fields } from '../values.js';

/** What a parser needs beside its text. */
export interface ParseContext {
  readonly limits: IngestLimits;
  /** Names an offset of that text for a person. */
  place(offset: number): string;
}

/** Receives a dump as it is split. */
export interface DumpSink {
  /** An element of a list. `list` holds the list's own fields that came before it. */
  item(value: unknown, list: Fields): void;
  /** The end of a list, with all of its fields but the items. */
  endList(list: Fields): Promise<void>;
  /** A document that is not a list. */
  object(value: unknown): void;
  /** A line in which kubectl reported a failure. */
  kubectlError(place: () => string): void;
}
