import { on } from 'node:events';
import type { Readable } from 'node:stream';
import type { MessagePort } from 'node:worker_threads';

/** How far the sender may run ahead of the receiver. */
const WINDOW_BYTES = 8 * 2 ** 20;
/** Small pieces count as this much, which bounds the number of messages in flight too. */
const MIN_PIECE_BYTES = 4096;

/** Bytes, or the end of the stream. A channel that closes before the end was broken off. */
type Message = Uint8Array | 'end';

const weightOf = (piece: Uint8Array): number => Math.max(piece.length, MIN_PIECE_BYTES);

export interface SendOptions {
  /** How long the source may stay silent while the receiver waits for it. */
  readonly idleSeconds: number;
  readonly onIdle: () => void;
}

/**
 * Streams bytes to another thread with backpressure, until the source ends or the channel closes.
 * The source is left open, so that an HTTP client can still be told why its upload was refused.
 */
export function sendBytes(source: Readable, port: MessagePort, { idleSeconds, onIdle }: SendOptions): void {
  let inFlight = 0;
  const idle = setTimeout(() => (inFlight === 0 ? onIdle() : idle.refresh()), idleSeconds * 1000);
  const send = (piece: Buffer): void => {
    idle.refresh();
    // A socket's buffers may be shared, so only a copy can be given away.
    const copy = new Uint8Array(piece);
    inFlight += weightOf(copy);
    port.postMessage(copy satisfies Message, [copy.buffer]);
    if (inFlight >= WINDOW_BYTES) source.pause();
  };
  const end = (): void => {
    clearTimeout(idle);
    port.postMessage('end' satisfies Message);
  };
  port.on('message', (consumed: number) => {
    inFlight -= consumed;
    if (inFlight < WINDOW_BYTES / 2) source.resume();
  });
  port.once('close', () => {
    clearTimeout(idle);
    source.off('data', send).off('end', end).resume();
  });
  source.on('data', send).once('end', end).resume();
  source.once('error', () => port.close());
}

/** The other end of `sendBytes`. */
export async function* receiveBytes(port: MessagePort): AsyncGenerator<Uint8Array> {
  const closed = new AbortController();
  port.once('close', () => closed.abort());
  for await (const [message] of on(port, 'message', { signal: closed.signal }) as AsyncIterable<[Message]>) {
    if (message === 'end') return;
    port.postMessage(weightOf(message));
    yield message;
  }
}
