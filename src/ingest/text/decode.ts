import { decodeBuffer, getEncoding } from 'encoding-sniffer';
import iconv from 'iconv-lite';

/** Only a byte order mark outranks this, as on the UTF-16 that PowerShell writes. */
const UTF_8 = { transportLayerEncodingLabel: 'utf-8' };

export function decodeText(bytes: Uint8Array): string {
  return decodeBuffer(Buffer.from(bytes.buffer, bytes.byteOffset, bytes.byteLength), UTF_8);
}

export async function* decodePieces(source: AsyncIterable<Buffer>): AsyncGenerator<string, void> {
  let decoder: ReturnType<typeof iconv.getDecoder> | undefined;
  for await (const bytes of source) yield (decoder ??= iconv.getDecoder(getEncoding(bytes, UTF_8))).write(bytes);
  yield decoder?.end() ?? '';
}
