import { threadId } from 'node:worker_threads';
import { InputError } from '../../../../dist/engine/base/input-error.js';
import { receiveBytes } from '../../../../dist/server/platform/workers/byte-channel.js';

const task = (name, run) => ({ module: import.meta.url, name, run });

export const whoAmI = task('whoAmI', () => threadId);

export const refuse = task('refuse', () => {
  throw InputError.at('NODE_NOT_FOUND', 'nodes[0]', 'No such node');
});

export const exit = task('exit', () => process.exit(1));

export const hoard = task('hoard', () => {
  for (const kept = []; ;) kept.push(Array.from({ length: 10_000 }, () => ({})));
});

export const spin = task('spin', ({ started, isPolite }, { checkpoint }) => {
  Atomics.store(started, 0, 1);
  for (;;) if (isPolite) checkpoint();
});

export const countBytes = task('countBytes', async ({ port, gate }) => {
  Atomics.wait(gate, 0, 0);
  let count = 0;
  for await (const bytes of receiveBytes(port)) count += bytes.length;
  return count;
});
