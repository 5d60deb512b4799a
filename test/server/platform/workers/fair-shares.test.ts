import { once } from 'node:events';
import { afterEach, expect, test } from '@jest/globals';
import { Lifetime, type Requester } from '../../../../src/server/platform/workers/lifetime.js';
import { WorkerPool } from '../../../../src/server/platform/workers/worker-pool.js';

let pool: WorkerPool;
let ended: AbortController;
/** The names of the work, in the order in which it began. */
let begun: string[];
afterEach(() => (ended.abort(), pool.close()));

function createPool(size: number, maxQueue = 100) {
  pool = new WorkerPool({ size, maxQueue, heapBytes: 2 ** 26, idleMs: Infinity });
  [ended, begun] = [new AbortController(), []];
}

const request = (caller: string): Requester => ({ caller, lifetime: new Lifetime(ended.signal) });
const quick = (requester: Requester, name: string) => pool.use({ requester }, async () => void begun.push(name));

/** Work that ends only by being interrupted. */
function endless(requester: Requester, name: string) {
  const work = pool.use({ requester, signal: requester.lifetime.deadline(3600) }, (_, lease) =>
    lease.repeatable(async (interrupt) => {
      begun.push(name);
      await Promise.race([once(interrupt, 'abort'), once(lease.signal, 'abort')]);
      throw new Error('stopped');
    }),
  );
  return work.catch((error) => error.refusal?.code);
}

test("callers take turns, and so do one caller's requests", async () => {
  createPool(1);
  const [many, other] = [request('a'), request('a')];
  await Promise.all([
    ...[1, 2, 3, 4].map((n) => quick(many, `a${n}`)),
    quick(other, 'other'),
    ...[1, 2].map((n) => quick(request('b'), `b${n}`)),
  ]);
  expect(begun).toEqual(['a1', 'a2', 'b1', 'other', 'b2', 'a3', 'a4']);
});

test.each(['another', 'greedy'])('the youngest long run gives way to %s caller, and begins again', async (caller) => {
  createPool(2);
  const greedy = request('greedy');
  for (const name of ['oldest', 'youngest', 'waiting']) void endless(greedy, name);
  await quick(request(caller), 'quick 1');
  await quick(request(caller), 'quick 2');
  expect(begun.filter((name) => name !== 'youngest' && name !== 'waiting')).toEqual(['oldest', 'quick 1', 'quick 2']);
  expect(pool.load).toEqual({ workers: 2, busy: 2, queued: 1 });
});

test('it is the caller with the most workers that gives one up', async () => {
  createPool(3);
  for (const name of ['a1', 'a2', 'b1']) void endless(request(name.charAt(0)), name);
  await quick(request('c'), 'quick');
  await new Promise(setImmediate);
  expect(begun).toEqual(['a1', 'a2', 'b1', 'quick', 'a2']);
});

test('a full queue turns away the caller that fills it, and not the newcomer', async () => {
  createPool(1, 3);
  const greedy = request('greedy');
  const fates = [1, 2, 3, 4, 5].map((n) => endless(greedy, `g${n}`));
  await quick(request('modest'), 'quick');
  expect(await Promise.all(fates.slice(3))).toEqual(['OVERLOADED', 'OVERLOADED']);
  expect(begun.slice(0, 2)).toEqual(['g1', 'quick']);
});
