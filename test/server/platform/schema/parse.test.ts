import { describe, expect, test } from '@jest/globals';
import fc from 'fast-check';
import { z } from 'zod';
import { InputError } from '../../../../src/engine/base/input-error.js';
import { withNulls } from '../../../../src/server/platform/schema/nulls.js';
import { fromQueryString, parseInput } from '../../../../src/server/platform/schema/parse.js';

const schema = z.strictObject({
  name: z.string().optional(),
  force: z.boolean().default(false),
  count: z.int().optional(),
  nodes: z.array(z.string()).optional(),
  labels: z.record(z.string(), z.string()).optional(),
  steps: z
    .array(z.strictObject({ node: z.string(), note: z.string().optional(), value: z.unknown().optional() }))
    .optional(),
});

function problems(value: unknown) {
  try {
    parseInput(schema, value);
  } catch (error) {
    if (error instanceof InputError) return error.errors;
    throw error;
  }
  return [];
}

describe('parseInput', () => {
  test('takes null for absent, but leaves free-form values alone', () => {
    const given = { force: null, labels: { a: null }, steps: [{ node: 'a', note: null, value: { kept: null } }] };
    expect(parseInput(schema, given)).toEqual({
      force: false,
      labels: {},
      steps: [{ node: 'a', value: { kept: null } }],
    });
  });

  test('names the place of each fault', () => {
    expect(problems({ steps: [{ node: null, nod: 'a' }], constructor: null })).toEqual([
      { path: 'steps[0].node', message: 'Required' },
      { path: 'steps[0].nod', message: 'Unknown field' },
      { path: 'constructor', message: 'Unknown field' },
    ]);
  });

  test('reports only the first faults of very many', () => {
    expect(problems({ nodes: Array(1000).fill(1) })).toHaveLength(20);
  });

  test('takes back what withNulls shows', () => {
    const value = parseInput(schema, { steps: [{ node: 'a' }] });
    expect(withNulls(schema, value)).toMatchObject({ name: null, steps: [{ node: 'a', note: null }] });
    expect(parseInput(schema, withNulls(schema, value))).toEqual(value);
  });

  test('fails on any JSON with an InputError or not at all', () => {
    const fields = fc.dictionary(fc.constantFrom(...Object.keys(schema.shape), '__proto__'), fc.jsonValue());
    const isReported = (value: unknown) => problems(value).every(({ message }) => message !== '');
    fc.assert(fc.property(fc.oneof(fields, fc.jsonValue()), isReported), { seed: 1 });
  });
});

test.each([
  [
    { name: '12', count: '12' },
    { name: '12', count: 12 },
  ],
  [{ force: '' }, { force: true }],
  [{ force: 'false' }, { force: false }],
  [
    { count: '', force: 'yes' },
    { count: '', force: 'yes' },
  ],
  [{ count: '0x10' }, { count: '0x10' }],
  [{ nodes: ['a,b', 'c'] }, { nodes: ['a', 'b', 'c'] }],
  [{ nodes: '["a"]' }, { nodes: ['a'] }],
  [{ steps: '{"node":"a","note":"b"}' }, { steps: [{ node: 'a', note: 'b' }] }],
  [
    { labels: '{"a":"b"}', other: '1' },
    { labels: { a: 'b' }, other: '1' },
  ],
])('the query string %j means %j', (query, expected) => {
  expect(fromQueryString(schema, query)).toEqual(expected);
});
