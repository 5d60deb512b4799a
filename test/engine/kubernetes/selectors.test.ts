import { describe, expect, test } from '@jest/globals';
import { formatSelector, matchesSelector, parseSelector } from '../../../src/engine/kubernetes/selectors.js';

const LABELS = { app: 'web', tier: '', 'example.com/size': '8' };

describe("kubectl's -l syntax", () => {
  test.each([
    ['', true],
    ['app=web', true],
    ['app==web', true],
    [' app = web , tier ', true],
    ['app!=web', false],
    ['absent!=web', true],
    ['tier=', true],
    ['app in (db, web),tier', true],
    ['app notin (db,web)', false],
    ['absent notin (db)', true],
    ['!app', false],
    ['!absent', true],
    ['example.com/size>7', true],
    ['example.com/size<8', false],
    ['app>1', false],
    ['constructor', false],
  ])('%j gives %s', (text, expected) => {
    expect(matchesSelector(parseSelector(text, 'selector'), LABELS)).toBe(expected);
  });

  test.each(['app=web,', ',', 'app in web', 'app in (a', '!app=web', 'size>big', 'a b', 'app=web;rm'])(
    '%j is refused',
    (text) => {
      expect(() => parseSelector(text, 'podSelector')).toThrow(/^podSelector: Cannot read/);
    },
  );

  test('is also how a selector is shown', () => {
    const text = 'app=web,tier in (a,b),zone!=x,gpu,!spot';
    expect(formatSelector(parseSelector(text, 'selector'))).toBe(text);
  });
});

test('an absent selector matches nothing, and an empty one everything', () => {
  expect([matchesSelector(undefined, LABELS), matchesSelector({}, {})]).toEqual([false, true]);
});
