import { on } from 'node:events';
import type { Readable } from 'node:stream';
import type { MessagePort } from 'node:worker_threads';

/** How far the sender may run ahead of the receiver. */
const WINDOW_BYTES = 8 * 2 ** 20;
/** A message costs far more than its bytes, so pieces are gathered up to this size while the receiver is busy. */
const BATCH_BYTES = 2 ** 20;
/** Small pieces count as this much, which bounds the number of messages in flight too. */
const MIN_PIECE_BYTES = 4096;
/** A source is slow once the receiver has been found waiting for it this often: for about half a second. */
const SLOW_SAMPLES = 10;
const SAMPLE_MS = 50;

/** Bytes, or the end of the stream. A channel that closes before the end was broken off. */
type Message = Batch | 'end';

interface Batch {
  readonly pieces: Uint8Array<ArrayBuffer>[];
  weight: number;
}

export interface SendOptions {
  /** How long the source may stay silent while the receiver waits for it. */
  readonly idleSeconds: number;
  readonly onIdle: () => void;
  /** Called once, when the receiver has waited for the source for a while in all. */
  readonly onSlow?: () => void;
}

/**
 * Streams bytes to another thread with backpressure, until the source ends or the channel closes.
 * The source is left open, so that an HTTP client can still be told why its upload was refused.
 */
export function sendBytes(source: Readable, port: MessagePort, { idleSeconds, onIdle, onSlow }: SendOptions): void {
  let inFlight = 0;
  let waits = 0;
  const sampling = setInterval(() => {
    if (inFlight === 0 && ++waits === SLOW_SAMPLES) onSlow?.();
  }, SAMPLE_MS);
  const idle = setTimeout(() => (inFlight === 0 ? onIdle() : idle.refresh()), idleSeconds * 1000);
  let batch: Batch = { pieces: [], weight: 0 };
  const flush = (): void => {
    if (batch.weight === 0) return;
    inFlight += batch.weight;
    port.postMessage(
      batch satisfies Message,
      batch.pieces.map(({ buffer }) => buffer),
    );
    batch = { pieces: [], weight: 0 };
    if (inFlight >= WINDOW_BYTES) source.pause();
  };
  const send = (piece: Buffer): void => {
    idle.refresh();
    // A socket's buffers may be shared, so only a copy can be given away.
    batch.pieces.push(new Uint8Array(piece));
    batch.weight += Math.max(piece.length, MIN_PIECE_BYTES);
    if (inFlight === 0 || batch.weight >= BATCH_BYTES) flush();
  };
  const end = (): void => {
    clearTimeout(idle);
    clearInterval(sampling);
    flush();
    port.postMessage('end' satisfies Message);
  };
  port.on('message', (consumed: number) => {
    inFlight -= consumed;
    if (inFlight < WINDOW_BYTES / 2) source.resume();
    if (inFlight === 0) flush();
  });
  port.once('close', () => {
    clearTimeout(idle);
    clearInterval(sampling);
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
    port.postMessage(message.weight);
    yield* message.pieces;
  }
}
