import { Readable } from 'node:stream';
import { extract } from 'tar-stream';
import { InputError } from '../../engine/base/input-error.js';
import type { DumpFile } from '../dump-file.js';
import { bundleFileAt } from './layouts.js';

/** macOS keeps a file's attributes in `._name` beside it. */
const HIDDEN = /(?:^|\/)\.[^/.]/;

/** The files of a tar archive that a collector's layout names. Each must be done with before the next is asked for. */
export async function* filesInArchive(archive: AsyncIterable<Buffer>): AsyncGenerator<DumpFile> {
  const source = Readable.from(archive, { objectMode: false });
  const entries = extract();
  source.on('error', (error) => entries.destroy(new SourceFailure(error))).pipe(entries);
  try {
    for await (const entry of explained(entries)) {
      const { name, type } = entry.header;
      const pieces = explained(entry as AsyncIterable<Buffer>);
      const inBundle = type === 'file' && !HIDDEN.test(name) ? bundleFileAt(name) : undefined;
      // Its reader may stop early, which must not close the archive.
      const content = { [Symbol.asyncIterator]: () => ({ next: () => pieces.next() }) };
      if (inBundle) yield { name, content, inBundle };
      while ((await pieces.next()).done !== true);
    }
  } finally {
    source.destroy();
  }
}

/** Tells a failure of whatever feeds the archive from a fault in the archive. */
class SourceFailure extends Error {
  constructor(override readonly cause: Error) {
    super(cause.message);
  }
}

async function* explained<Item>(stream: AsyncIterable<Item>): AsyncGenerator<Item, void> {
  try {
    yield* stream;
  } catch (error) {
    if (error instanceof SourceFailure) throw error.cause;
    throw InputError.at('INVALID_ARCHIVE', '', 'The tar archive is cut off or corrupt');
  }
}
