import { on } from 'node:events';
import { Readable } from 'node:stream';
import busboy, { type FileInfo } from 'busboy';
import { InputError } from '../../engine/base/input-error.js';
import type { DumpFile } from '../dump-file.js';
import { bundleFileAt } from './layouts.js';
import { explained, SourceFailure, withoutClosing } from './parts.js';

type Part = [field: string, content: Readable, info: Partial<FileInfo>];

const brokenForm = (): InputError => InputError.at('INVALID_REQUEST', '', 'The multipart form is cut off or corrupt');

export function isForm(contentType: string): boolean {
  return /^multipart\/form-data\s*;.*\bboundary=/i.test(contentType);
}

function parserFor(contentType: string): busboy.Busboy {
  try {
    return busboy({ headers: { 'content-type': contentType }, preservePath: true, defParamCharset: 'utf8' });
  } catch {
    throw brokenForm();
  }
}

/**
 * The files of a multipart form, whose fields say where each was found: `folder` or `bundle`. Under any other name it was
 * picked by hand. Each must be done with before the next is asked for.
 */
export async function* filesInForm(body: AsyncIterable<Uint8Array>, contentType: string): AsyncGenerator<DumpFile> {
  const form = parserFor(contentType);
  const parts = on(form, 'file', { close: ['close'] }) as AsyncIterable<Part>;
  // A part may fail while it waits its turn. The form reports that too.
  form.on('file', (_, content) => content.on('error', () => undefined));
  form.on('field', (name) => {
    const message = `Is text, and a form may hold only files, as from curl -F ${name}=@FILE`;
    form.destroy(new SourceFailure(InputError.at('INVALID_REQUEST', name, message)));
  });
  form.on('error', () => undefined);
  const source = Readable.from(body, { objectMode: false });
  source.on('error', (error) => form.destroy(new SourceFailure(error))).pipe(form);
  try {
    for await (const [field, stream, info] of explained(parts, brokenForm)) {
      const name = info.filename ?? field;
      const pieces = explained(stream as AsyncIterable<Buffer>, brokenForm);
      const inBundle = field === 'bundle' ? bundleFileAt(name) : undefined;
      if (field !== 'bundle' || inBundle) {
        yield { name, content: withoutClosing(pieces), mayBeUnrelated: field === 'folder', inBundle };
      }
      while ((await pieces.next()).done !== true);
    }
  } finally {
    source.destroy();
  }
}
