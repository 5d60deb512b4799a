// For a stream that holds one file after another, as an archive and a form do.

/** Tells a failure of whatever feeds the stream from a fault in the stream. */
export class SourceFailure extends Error {
  constructor(override readonly cause: Error) {
    super(cause.message);
  }
}

/** Puts `fault` in the place of a parser's own error. */
export async function* explained<Item>(stream: AsyncIterable<Item>, fault: () => Error): AsyncGenerator<Item, void> {
  try {
    yield* stream;
  } catch (error) {
    throw error instanceof SourceFailure ? error.cause : fault();
  }
}

/** A file's reader may stop early, which must not close the whole. */
export function withoutClosing<Item>(pieces: AsyncIterator<Item>): AsyncIterable<Item> {
  return { [Symbol.asyncIterator]: () => ({ next: () => pieces.next() }) };
}
