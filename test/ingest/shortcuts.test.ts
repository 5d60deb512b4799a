import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { InputError } from '../../src/engine/base/input-error.js';
import { DEFAULT_LIMITS } from '../../src/ingest/index.js';
import type { ParseContext } from '../../src/ingest/syntax/source.js';
import { YamlStencils } from '../../src/ingest/syntax/yaml-stencils.js';
import { detach, parseYaml } from '../../src/ingest/syntax/yaml-value.js';
import { node, pod, upload } from './support.js';

const seed = 11;
const numRuns = Number(process.env.FUZZ_RUNS ?? 300);

async function outcomeOf(work: () => unknown): Promise<unknown> {
  try {
    return JSON.stringify(await work());
  } catch (error) {
    if (error instanceof InputError) return { code: error.code, errors: error.errors };
    throw error;
  }
}

const scalar = fc.oneof(
  fc.constantFrom(
    ...['web', 'a:b', 'a/b@c=', '1', '010', '0x1F', '0o17', '1e3', '1_000', '12:30', '1.', '1e999', '2025-01-31'],
    ...['true', 'No', 'y', 'off', 'null', 'Null', '~', '-1', '.5', 'a b', 'a:', 'a #b', '[]', '{}', '', '&a b', '*a'],
    ...['""', '"1"', '"a: b"', '"- c"', `"it's"`, "''", "'y'", `'"'`, "'a''b'", '"a\\nb"', '"é"', '"a', "b'", 'c"'],
  ),
  fc.stringMatching(/^["']?[01aeox_.:/=+-]{1,5}["']?$/),
);
/** Pieces of a mapping, with `@` for its key and `%` for each scalar. Many put one where it is no value. */
const field = fc.constantFrom(
  ...['@: %', '@: %', '@:\n  a: %\n  1: %', '@:\n- %\n- a: %\n  b: %\n- - %', '@:\n  __proto__: %', '# a: %'],
  ...['@: |\n  a: %\n  - %', '@: %\n  more', '@: %\n\n  - %', '@: "a\n  b: %\n  c"', "@: 'a\n  - %\n  c'", '@: a - %'],
  ...['@: {\n  a: %\n  }', '@: [\n  a: %\n  , b]', '? - %\n: %', '@: !!str %', '<<:\n  k0: %', 'k0: %', '@: % # - %'],
);

test('a stencil gives what the YAML parser gives, or its error at the same place', async () => {
  const context: ParseContext = { limits: DEFAULT_LIMITS, place: String };
  const change = fc.tuple(fc.nat(), scalar);
  const layouts = fc.tuple(fc.array(field, { minLength: 1, maxLength: 3 }), fc.constantFrom('\n', '\r\n'));
  await fc.assert(
    fc.asyncProperty(layouts, fc.array(change, { minLength: 8, maxLength: 20 }), async ([fields, lineEnd], changes) => {
      const layout = fields.map((each, index) => `${each.replace('@', `k${index}`)}\n`).join('');
      const [first = '', ...rest] = layout.replaceAll('\n', lineEnd).split('%');
      const scalars = rest.map(() => 'word');
      const stencils = new YamlStencils(context);
      for (const [at, value] of changes) {
        scalars[at % scalars.length] = value;
        const text = first + rest.map((after, index) => `${scalars[index]}${after}`).join('');
        const plain = await outcomeOf(() => detach(parseYaml(text, context).value));
        expect([text, await outcomeOf(() => stencils.parse(text))]).toEqual([text, plain]);
      }
    }),
    { seed, numRuns },
  );
});

test('JSON objects that are taken whole give what the scan gives, or its error at the same place', async () => {
  const nested = (depth: number): unknown => (depth === 0 ? 1 : [nested(depth - 1)]);
  const object = fc.oneof(
    fc.nat(9).map((index) => pod(`p${index}`)),
    fc.integer({ min: 5, max: 9 }).map((depth) => ({ ...pod('deep'), later: nested(depth) })),
    fc.constantFrom<object>(
      ...[pod('bad', { containers: 1 }), pod('large', { hostname: 'a'.repeat(700) }), { metadata: {} }, { a: '\n}' }],
      ...[{ kind: 'JobList' }, { kind: 'List', items: [pod('listed')] }, { kind: 'Status', status: 'Failure' }],
    ),
  );
  const printed = fc
    .tuple(object, fc.constantFrom(0, 0, 2), fc.constantFrom('', '', '', '', ' ', '\r', '\n', '{}', ','), fc.nat(40))
    .map(([value, indent, after, lost]) => JSON.stringify(value, null, indent).slice(0, lost ? undefined : -9) + after);
  const read = (lead: string, texts: readonly string[]) =>
    outcomeOf(async () => {
      const text = [JSON.stringify(node('a')), ...texts].map((each) => `${lead}${each}\n`).join('');
      const { objects, kinds, warnings } = await upload(text, { limits: { maxDepth: 7, maxObjectBytes: 800 } });
      return { objects, kinds, warnings };
    });
  await fc.assert(
    fc.asyncProperty(fc.array(printed, { maxLength: 5 }), async (texts) => {
      // An object that does not begin in the margin is always scanned.
      expect(await read('', texts)).toEqual(await read(' ', texts));
    }),
    { seed, numRuns },
  );
});
