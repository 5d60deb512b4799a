import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { timeOf } from '../../../src/engine/loading/timestamps.js';

test('any timestamp is read as Date.parse reads it', () => {
  const date = fc.date({ min: new Date('0001-01-01T00:00:00Z'), max: new Date('9999-01-01'), noInvalidDate: true });
  fc.assert(
    fc.property(date, fc.constantFrom('Z', '.25Z', '+08:00'), (time, ending) => {
      const text = time.toISOString().slice(0, 19) + ending;
      expect(timeOf(text)).toBe(Date.parse(text));
    }),
    { seed: 1, numRuns: 2000 },
  );
});
