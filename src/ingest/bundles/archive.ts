import { Readable } from 'node:stream';
import { extract } from 'tar-stream';
import { InputError } from '../../engine/base/input-error.js';
import type { DumpFile } from '../dump-file.js';
import { bundleFileAt } from './layouts.js';
import { explained, SourceFailure, withoutClosing } from './parts.js';
import { isHidden } from './paths.js';

const brokenArchive = (): InputError => InputError.at('INVALID_ARCHIVE', '', 'The tar archive is cut off or corrupt');

/** The files of a tar archive that a collector's layout names. Each must be done with before the next is asked for. */
export async function* filesInArchive(archive: AsyncIterable<Buffer>): AsyncGenerator<DumpFile> {
  const source = Readable.from(archive, { objectMode: false });
  const entries = extract();
  source.on('error', (error) => entries.destroy(new SourceFailure(error))).pipe(entries);
  try {
    for await (const entry of explained(entries, brokenArchive)) {
      const { name, type } = entry.header;
      const pieces = explained(entry as AsyncIterable<Buffer>, brokenArchive);
      const inBundle = type === 'file' && !isHidden(name) ? bundleFileAt(name) : undefined;
      if (inBundle) yield { name, content: withoutClosing(pieces), inBundle };
      while ((await pieces.next()).done !== true);
    }
  } finally {
    source.destroy();
  }
}
