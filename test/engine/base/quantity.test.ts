import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { canonicalQuantity, parseQuantity } from '../../../src/engine/base/quantity.js';

const runs = { seed: 3, numRuns: Number(process.env.FUZZ_RUNS ?? 3000) };
const POWERS_OF_TEN = new Map(Object.entries({ n: -9, u: -6, m: -3, '': 0, k: 3, M: 6, G: 9, T: 12, P: 15, E: 18 }));
const BINARY = ['Ki', 'Mi', 'Gi', 'Ti', 'Pi', 'Ei'];

/** The grammar of quantities, followed one character at a time on a fraction. */
function reference(text: string): bigint | null {
  const isDigit = (character = '') => character >= '0' && character <= '9';
  let at = text.startsWith('+') || text.startsWith('-') ? 1 : 0;
  let [top, bottom, digits, hasPoint] = [0n, 1n, 0, false];
  for (; isDigit(text[at]) || (text[at] === '.' && !hasPoint); at++) {
    if (text[at] === '.') {
      hasPoint = true;
    } else {
      top = top * 10n + BigInt(text.charAt(at));
      if (hasPoint) bottom *= 10n;
      digits++;
    }
  }
  const suffix = text.slice(at);
  const power = POWERS_OF_TEN.get(suffix) ?? (/^[eE][+-]?\d+$/.test(suffix) ? Number(suffix.slice(1)) : undefined);
  if (digits === 0 || (power === undefined && !BINARY.includes(suffix)) || (power ?? 0) > 400) return null;
  for (let step = 0; step <= BINARY.indexOf(suffix); step++) top *= 1024n;
  for (let step = 0; step < (power ?? 0); step++) top *= 10n;
  for (let step = 0; step > Math.max(power ?? 0, -1000); step--) bottom *= 10n;
  if (BINARY.includes(suffix) && top > (2n ** 63n - 1n) * bottom) [top, bottom] = [2n ** 63n - 1n, 1n];
  const size = (top * 1000n) / bottom + ((top * 1000n) % bottom === 0n ? 0n : 1n);
  if (size > 10n ** 63n) return null;
  return text.startsWith('-') ? -size : size;
}

const wellFormed = fc.stringMatching(/^[+-]?(\d{1,22}\.?|\d{0,5}\.\d{1,12})([numkMGTPE]|[KMGTPE]i|[eE][+-]?\d{1,2})?$/);
const anyText = fc.string({ unit: fc.constantFrom(...'0159.+-eEiKkMmn \n'), maxLength: 7 });

test.each([
  ['250m', 250n, '250m'],
  ['.5', 500n, '500m'],
  ['1.5Gi', 1_610_612_736_000n, '1536Mi'],
  ['0.5Ki', 512_000n, '512'],
  ['129e6', 129_000_000_000n, '129e6'],
  ['1E', 10n ** 21n, '1E'],
  ['1n', 1n, '1m'],
  ['1000', 1_000_000n, '1k'],
  ['-2Ki', -2_048_000n, '-2Ki'],
  ['9Ei', (2n ** 63n - 1n) * 1000n, '9223372036854775807'],
])('%s is %i thousandths, and is spelt %s', (text, thousandths, spelling) => {
  expect([parseQuantity(text), canonicalQuantity(text)]).toEqual([thousandths, spelling]);
});

test.each(['', '.', 'Mi', '1K', '1 Mi', '1mi', '1e', '1e3Mi', '1,5', '0x10', '1e61', '1e999999999'])(
  '%j is no quantity',
  (text) => {
    expect(parseQuantity(text)).toBeNull();
  },
);

test('any text is parsed as the plain reference parses it', () => {
  fc.assert(
    fc.property(fc.oneof(wellFormed, anyText), (text) => parseQuantity(text) === reference(text)),
    runs,
  );
});

test('the canonical spelling keeps the value', () => {
  fc.assert(
    fc.property(wellFormed, (text) => {
      fc.pre(parseQuantity(text) !== null);
      return parseQuantity(canonicalQuantity(text)) === parseQuantity(text);
    }),
    runs,
  );
});
