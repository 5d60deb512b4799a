import { createGunzip } from 'node:zlib';

const PIECE_BYTES = 2 ** 18;

/** Stored JSON as a stream, which goes to a client without ever being whole in memory. */
export function unpacked(packed: Uint8Array): AsyncIterable<Uint8Array> {
  return createGunzip({ chunkSize: PIECE_BYTES }).end(packed);
}
