import { gunzipSync } from 'node:zlib';
import { InputError } from '../../engine/base/input-error.js';

/** A field that has more than this is left out of an outline. */
const OUTLINE_FIELD_LENGTH = 4096;

/** What can be read of a stored answer without opening it. Prisma takes no interface as JSON. */
export type Outline = {
  /** The answer's small fields, as JSON. */
  readonly json: string;
  /** The names of the others. */
  readonly omitted: string[];
};

export function outlineOf(answer: object): Outline {
  const fields: [string, unknown][] = Object.entries(answer);
  const small = fields.filter((field) => JSON.stringify(field).length <= OUTLINE_FIELD_LENGTH);
  const omitted = fields.filter((field) => !small.includes(field)).map(([name]) => name);
  return { json: JSON.stringify(Object.fromEntries(small)), omitted };
}

function serialise(answer: unknown): string {
  try {
    return JSON.stringify(answer);
  } catch (error) {
    // A string ends at 512 MiB, which hundreds of workloads on thousands of nodes reach.
    if (!(error instanceof RangeError)) throw error;
    const message = 'The answer is too large to send. Ask less at once, or without verdicts';
    throw InputError.at('ANSWER_TOO_LARGE', '', message);
  }
}

/** JSON in a buffer of its own. `Buffer.from` would put a small answer in a shared pool, which cannot be transferred. */
export function encode(answer: unknown): Uint8Array<ArrayBuffer> {
  const text = serialise(answer);
  const bytes = Buffer.allocUnsafeSlow(Buffer.byteLength(text));
  bytes.write(text);
  return bytes;
}

/** Reads gzipped JSON. For worker threads only, since it blocks. */
export function unpack(packed: Uint8Array): unknown {
  return JSON.parse(gunzipSync(packed).toString());
}

export function asBuffer({ buffer, byteOffset, byteLength }: Uint8Array): Buffer {
  return Buffer.from(buffer, byteOffset, byteLength);
}
