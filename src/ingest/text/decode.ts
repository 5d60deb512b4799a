import { StringDecoder } from 'node:string_decoder';
import { InputError } from '../../engine/base/input-error.js';

interface Decoder {
  write(bytes: Uint8Array): string;
  end(): string;
}

/** Text from UTF-8 or UTF-16, with or without a byte order mark. */
export function decodeText(bytes: Uint8Array): string {
  const decoder = decoderFor(bytes);
  return (decoder.write(bytes) + decoder.end()).replace(/^\uFEFF/, '');
}

export async function* decodePieces(source: AsyncIterable<Uint8Array>): AsyncGenerator<string, void> {
  let decoder: Decoder | undefined;
  for await (const bytes of source) yield (decoder ??= decoderFor(bytes)).write(bytes);
  yield decoder?.end() ?? '';
}

/** Without a mark, the zero bytes of the first character tell the encoding: both formats start in ASCII. */
function decoderFor([first, second, third, fourth]: Uint8Array): Decoder {
  if ((first === 0 && second === 0) || (third === 0 && fourth === 0)) {
    throw InputError.at('UNSUPPORTED_FORMAT', '', 'The file is binary or UTF-32. Save it as UTF-8');
  }
  if ((first === 0xff && second === 0xfe) || second === 0) return utf16('utf-16le');
  if ((first === 0xfe && second === 0xff) || first === 0) return utf16('utf-16be');
  return new StringDecoder('utf8');
}

function utf16(encoding: string): Decoder {
  const decoder = new TextDecoder(encoding);
  return { write: (bytes) => decoder.decode(bytes, { stream: true }), end: () => decoder.decode() };
}
