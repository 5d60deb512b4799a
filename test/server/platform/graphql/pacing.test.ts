import { EventEmitter } from 'node:events';
import { expect, test } from '@jest/globals';
import { buildSchema, graphql } from 'graphql';
import { paceLists } from '../../../../src/server/platform/graphql/pacing.js';
import { GraphqlContext } from '../../../../src/server/platform/http/graphql-context.js';

const ITEMS = 20_000;

/** Reads a long list. `meanwhile` runs in the event loop's first turn after an item has been read. */
async function read(deadlineSeconds: number, meanwhile: (response: EventEmitter, read: number) => void) {
  const schema = paceLists(buildSchema('type Item { n: Int! } type Query { items: [Item!]! }'), deadlineSeconds);
  const res = new EventEmitter();
  let count = 0;
  const n = () => {
    if (count === 0) setImmediate(() => meanwhile(res, count));
    return count++;
  };
  const rootValue = { items: Array.from({ length: ITEMS }, () => ({ n })) };
  const contextValue = new GraphqlContext({ res, socket: {} } as never);
  const result = await graphql({ schema, source: '{ items { n } }', rootValue, contextValue });
  return { result, count };
}

test('other work runs while a long list is read', async () => {
  let readBefore = ITEMS;
  const { result } = await read(3600, (_, count) => (readBefore = count));
  expect(readBefore).toBeLessThan(ITEMS / 10);
  expect(result.data?.items).toEqual(Array.from({ length: ITEMS }, (_, n) => ({ n })));
});

test.each([
  ['a hang-up', 3600, (response: EventEmitter) => response.emit('close'), 'CLIENT_GONE'],
  ['the deadline', 0.001, () => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 5), 'DEADLINE_EXCEEDED'],
])('the rest of it is not read after %s', async (_, seconds, meanwhile, code) => {
  const { result, count } = await read(seconds, meanwhile);
  expect(result.errors).toMatchObject([{ originalError: { refusal: { code } } }]);
  expect(count).toBeLessThan(ITEMS / 10);
});
