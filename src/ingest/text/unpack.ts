import { pipeline } from 'node:stream';
import { createGunzip } from 'node:zlib';
import { InputError } from '../../engine/base/input-error.js';
import { textAt } from '../values.js';

const PIECE_BYTES = 64 * 1024;
/** Enough to see a tar header's signature. */
const SIGNATURE_BYTES = 512;

/** JSON and YAML begin in ASCII, or with a byte order mark and then ASCII. */
const NOT_TEXT = /^(?:[^]?\0|[^]{2}\0\0)/;
const TAR_SIGNATURE = /^[^]{257}ustar(?: {2})?\0/;

const UNREADABLE_FORMATS: readonly [name: string, offset: number, signature: string][] = [
  ['a zip archive', 0, 'PK\x03\x04'],
  ['gzipped twice', 0, '\x1f\x8b'],
  ['compressed with zstd', 0, '\x28\xb5\x2f\xfd'],
  ['compressed with xz', 0, '\xfd7zXZ'],
  ['compressed with bzip2', 4, '1AY&SY'],
];

/** The source's bytes in small pieces, gunzipped if need be. The first piece is long enough for any signature. */
export async function* unpack(source: AsyncIterable<Uint8Array>): AsyncGenerator<Buffer, void> {
  const pieces = inPieces(source);
  try {
    const first = await pieces.next();
    if (first.done === true) return;
    const whole = prepend(first.value, pieces);
    let isFirst = true;
    for await (const piece of isGzip(first.value) ? inPieces(gunzip(whole)) : whole) {
      if (isFirst) refuseOtherFormats(piece);
      isFirst = false;
      yield piece;
    }
  } finally {
    await pieces.return();
  }
}

export function isArchive(head: Buffer): boolean {
  return TAR_SIGNATURE.test(head.toString('latin1', 0, SIGNATURE_BYTES));
}

function isGzip(head: Buffer): boolean {
  return head[0] === 0x1f && head[1] === 0x8b;
}

function refuseOtherFormats(head: Buffer): void {
  for (const [name, offset, signature] of UNREADABLE_FORMATS) {
    if (head.toString('latin1', offset, offset + signature.length) === signature) {
      throw InputError.at('UNSUPPORTED_FORMAT', '', `The file is ${name}. Unpack it, and send the JSON or YAML inside`);
    }
  }
  if (!isArchive(head) && NOT_TEXT.test(head.toString('latin1', 0, 4))) {
    const message = 'The file is binary, UTF-32, or UTF-16 with no byte order mark. Save it as UTF-8';
    throw InputError.at('UNSUPPORTED_FORMAT', '', message);
  }
}

async function* inPieces(source: AsyncIterable<Uint8Array>): AsyncGenerator<Buffer, void> {
  let head: Buffer | null = Buffer.alloc(0);
  for await (const bytes of source) {
    let buffer = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.byteLength);
    if (head !== null) {
      buffer = head.length === 0 ? buffer : Buffer.concat([head, buffer]);
      head = buffer.length < SIGNATURE_BYTES ? buffer : null;
      if (head !== null) continue;
    }
    for (let at = 0; at < buffer.length; at += PIECE_BYTES) yield buffer.subarray(at, at + PIECE_BYTES);
  }
  if (head !== null && head.length > 0) yield head;
}

export async function* prepend(first: Buffer, rest: AsyncIterable<Buffer>): AsyncGenerator<Buffer> {
  yield first;
  yield* rest;
}

async function* gunzip(source: AsyncIterable<Buffer>): AsyncGenerator<Buffer> {
  const stream = createGunzip({ chunkSize: PIECE_BYTES });
  // A failure on either side destroys the stream, and so surfaces in the loop below.
  pipeline(source, stream, () => undefined);
  try {
    yield* stream as AsyncIterable<Buffer>;
  } catch (error) {
    const code = textAt(error, 'code');
    if (code === 'Z_BUF_ERROR') throw InputError.at('TRUNCATED', '', 'The gzip file is cut off before its end');
    if (code?.startsWith('Z_') !== true) throw error;
    throw InputError.at('INVALID_GZIP', '', 'The gzip file is corrupt, or data that is not gzipped follows it');
  }
}
