import { expect, test } from '@jest/globals';
import { RateLimiter } from '../../../src/server/auth/rate-limiter.js';

test("a caller may spend a minute's requests at once, and then waits for each", () => {
  const limiter = new RateLimiter(2);
  const waitAt = (seconds: number) => limiter.take('a', seconds * 1000);
  expect([0, 0, 0, 15, 30, 30].map(waitAt)).toEqual([0, 0, 30, 15, 0, 30]);
  expect([9000, 9000, 9000].map(waitAt)).toEqual([0, 0, 30]);
  expect(limiter.take('b', 9_000_000)).toBe(0);
});
