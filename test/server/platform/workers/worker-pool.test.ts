import { Readable } from 'node:stream';
import { MessageChannel } from 'node:worker_threads';
import { afterEach, expect, test } from '@jest/globals';
// The built pool, since its threads run only JavaScript.
import { sendBytes } from '../../../../dist/server/platform/workers/byte-channel.js';
import { WorkerPool } from '../../../../dist/server/platform/workers/worker-pool.js';
import { eventually } from '../../../api/support/process.js';
import * as tasks from './tasks.js';

const MIB = 2 ** 20;
let pool;
afterEach(() => pool.close());

function createPool(options = {}) {
  pool = new WorkerPool({ size: 1, maxQueue: 1, heapBytes: 64 * MIB, idleMs: Infinity, ...options });
}
const run = (task, input?, claim = {}) => pool.use(claim, (worker) => worker.run(task, input, claim));
const sharedFlag = () => new Int32Array(new SharedArrayBuffer(4));

/** Keeps a worker until the result is called. */
async function occupy(claim = {}) {
  const release = await new Promise((held) => pool.use(claim, () => new Promise(held)));
  return release as () => void;
}

test('a refusal crosses the thread with its status, code and place', async () => {
  createPool();
  await expect(run(tasks.refuse)).rejects.toMatchObject({
    refusal: { status: 404, code: 'NODE_NOT_FOUND', errors: [{ path: 'nodes[0]' }] },
  });
});

test.each([
  ['exits', tasks.exit, /died/],
  ['runs out of memory', tasks.hoard, /ran out of memory/],
])('a worker that %s costs one request', async (_, task, message) => {
  createPool();
  const [lost, next] = await Promise.allSettled([run(task), run(tasks.whoAmI)]);
  expect(lost).toMatchObject({
    reason: { refusal: { status: 503, code: 'WORKER_LOST', message: expect.stringMatching(message) } },
  });
  expect(next.status).toBe('fulfilled');
});

test.each([
  ['keeps its thread if it reaches a checkpoint', true],
  ['loses its thread if it reaches none', false],
])('an abandoned task frees its worker, and %s', async (_, isPolite) => {
  createPool();
  const thread = await run(tasks.whoAmI);
  const [caller, started] = [new AbortController(), sharedFlag()];
  const abandoned = run(tasks.spin, { started, isPolite }, { signal: caller.signal });
  await eventually('it runs', () => Atomics.load(started, 0));
  caller.abort(new Error('hung up'));
  await expect(abandoned).rejects.toThrow('hung up');
  expect((await run(tasks.whoAmI)) === thread).toBe(isPolite);
});

test('a worker that rests ends its thread, unless a task is in it', async () => {
  createPool();
  await pool.use({}, async (worker) => {
    const busy = worker.run(tasks.whoAmI);
    await worker.rest();
    expect(await worker.run(tasks.whoAmI)).toBe(await busy);
    await worker.rest();
    expect(await worker.run(tasks.whoAmI)).not.toBe(await busy);
  });
});

test('the queue is bounded, and a caller who gives up leaves it', async () => {
  createPool();
  const release = await occupy();
  const caller = new AbortController();
  const queued = run(tasks.whoAmI, null, { signal: caller.signal });
  await expect(run(tasks.whoAmI)).rejects.toMatchObject({ refusal: { code: 'OVERLOADED' } });
  const admitted = run(tasks.whoAmI, null, { isAdmitted: true });
  caller.abort(new Error('hung up'));
  await expect(queued).rejects.toThrow('hung up');
  expect(pool.load).toEqual({ workers: 1, busy: 1, queued: 1 });
  release();
  await admitted;
});

test('work goes to the worker that holds its key, and elsewhere only after a wait', async () => {
  createPool({ size: 2 });
  const workerFor = (key: string) => pool.use({ key }, async (worker) => worker);
  const holder = await workerFor('a');
  holder.holds = ['a'];
  holder.heldBytes = MIB;
  expect(await workerFor('b')).toBe(holder);
  holder.heldBytes = 50 * MIB;
  expect(await workerFor('b')).not.toBe(holder);
  expect(await workerFor('a')).toBe(holder);

  let release = await occupy({ key: 'a' });
  const patient = workerFor('a');
  release();
  expect(await patient).toBe(holder);

  release = await occupy({ key: 'a' });
  expect(await workerFor('a')).not.toBe(holder);
  release();
});

test('bytes stream to a worker no faster than it takes them', async () => {
  createPool();
  let produced = 0;
  const source = new Readable({ read: () => source.push(produced++ < 100 ? Buffer.alloc(MIB) : null) });
  const [{ port1, port2: port }, gate] = [new MessageChannel(), sharedFlag()];
  const counted = pool.use({}, (worker) => worker.run(tasks.countBytes, { port, gate }, { transfer: [port] }));
  sendBytes(source, port1, { idleSeconds: 60, onIdle: () => port1.close() });

  await eventually('the source is held back', () => source.isPaused());
  expect(produced).toBeLessThan(12);
  Atomics.store(gate, 0, 1);
  Atomics.notify(gate, 0);
  expect(await counted).toBe(100 * MIB);
  port1.close();
});
