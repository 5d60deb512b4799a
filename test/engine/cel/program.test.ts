import { readFileSync } from 'node:fs';
import { describe, expect, test } from '@jest/globals';
import { CelFailure, CelProgram, PartialMap } from '../../../src/engine/cel/index.js';
import { devicesIn } from '../../../src/engine/devices/pools.js';
import { Selector } from '../../../src/engine/devices/selectors.js';
import type { DeviceFields } from '../../../src/engine/kubernetes/index.js';

const mapOf = (fields: object) => new Map(Object.entries(fields));

function outcome(expression: string, variables: object = {}) {
  const result = new CelProgram(expression).test(mapOf(variables));
  return result instanceof CelFailure ? result.kind : result;
}

describe('device selectors, as a real v1.34 scheduler evaluated them', () => {
  const file = new URL('fixtures/device-selectors.json', import.meta.url);
  const { driver, device, results } = JSON.parse(readFileSync(file, 'utf8')) as {
    driver: string;
    device: DeviceFields;
    results: { expression: string; result: boolean | 'error' | 'refused'; message?: string }[];
  };
  const devices = devicesIn({ driver, devices: [{ name: 'gpu-0', ...device }] });

  test.each(results.filter(({ result }) => result !== 'refused'))('$expression', ({ expression, result, message }) => {
    const outcomes = devices.map((it) => new Selector(expression).test(it));
    expect(outcomes.map((it) => (it instanceof CelFailure ? `${it.kind} ${it.message}` : it))).toEqual([
      result === 'error' ? `ERROR ${message}` : result,
    ]);
  });
});

test.each([
  ['pod.name == "web"', true],
  ['pod.args == []', 'UNKNOWN'],
  ['has(pod.args)', 'UNKNOWN'],
  ['"args" in pod', 'UNKNOWN'],
  ['"name" in pod && !("image" in pod)', true],
  ['pod.?args.orValue([]).size() == 0', 'UNKNOWN'],
  ['pod.?image.tag.orValue("none") == "none"', true],
  ['size(pod) == 1', 'UNKNOWN'],
  ['[pod] == [pod, pod].filter(p, true).map(p, p)', false],
  ['([pod] + [pod]).all(p, p.name == "web")', true],
  ['has(pod.args) || pod.name == "web"', true],
  ['has(pod.args) && pod.name == "db"', false],
  ['has(pod.args) || pod.image == ""', 'UNKNOWN'],
  ['pod.image == ""', 'ERROR'],
  ['nothing == null', true],
  ['authorizer.allowed', 'UNKNOWN'],
  ['url("https://a").getHost() == "a"', 'UNKNOWN'],
  ['{1: "a"}[1] == "a" && -1 < 0 && 1.0 / 2.0 == 0.5', true],
])('with a pod whose args are not known, %s is %s', (expression, expected) => {
  const pod = new PartialMap('pod', mapOf({ name: 'web' }), (key) => key === 'args');

  expect(outcome(expression, { pod, nothing: null })).toBe(expected);
});

test.each([
  '{}.constructor',
  '"".constructor',
  '[].length',
  '{"a": 1}["__proto__"]',
  'quantity("1").thousandths',
  '_run',
])('%s reaches nothing of JavaScript', (expression) =>
  expect(new CelProgram(expression).evaluate(new Map())).toBeInstanceOf(CelFailure),
);

const nested = (depth: number, seed: string, wrap: (inner: string) => string): string =>
  depth === 0 ? seed : wrap(nested(depth - 1, seed, wrap));

test.each([
  ['loops', nested(12, 'true', (inner) => `[0, 1, 2, 3, 4, 5, 6, 7, 8, 9].all(i, ${inner})`)],
  ['a text that doubles', `cel.bind(a, "ab", ${nested(40, 'a == ""', (inner) => `cel.bind(a, a + a, ${inner})`)})`],
  ['a list that doubles', `cel.bind(a, [1], ${nested(40, 'a == a', (inner) => `cel.bind(a, [a, a], ${inner})`)})`],
  ['replacements', `${nested(12, '"aaaaaaaaaa"', (inner) => `${inner}.replace("a", "aaaaaaaaaa")`)} == ""`],
])('the cost of %s is bounded', (_, expression) => {
  expect(new CelProgram(expression).test(new Map())).toMatchObject({ message: 'it costs too much to evaluate' });
});

test('a pattern does not backtrack', () => {
  expect(outcome(`"${'a'.repeat(200)}!".matches("^(a+)+$")`)).toBe(false);
});
