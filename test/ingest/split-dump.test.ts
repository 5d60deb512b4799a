import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { dump } from 'js-yaml';
import { InputError } from '../../src/engine/base/input-error.js';
import { DEFAULT_LIMITS } from '../../src/ingest/index.js';
import { splitDump } from '../../src/ingest/syntax/split-dump.js';
import { TextWindow } from '../../src/ingest/text/text-window.js';
import { asJson, asYaml, fixture, list, manifest, node, pod, upload } from './support.js';

const runs = { seed: 7, numRuns: Number(process.env.FUZZ_RUNS ?? 200) };

/** Text that looks like the structure around it. */
const awkward = fc.string({
  unit: fc.constantFrom(...'{}[]",:\\ \n#-&*é😀a', '\n        }', '\n- ', '\n---\n', 'items:', '"items": ['),
  maxLength: 8,
});
const { value } = fc.letrec((tie) => ({
  value: fc.oneof(
    { maxDepth: 3 },
    awkward,
    fc.constantFrom(null, true, 0, -1.5),
    fc.array(tie('value'), { maxLength: 3 }),
    fc.dictionary(fc.oneof(awkward, fc.constant('items')), tie('value'), { maxKeys: 3, noNullPrototype: true }),
  ),
}));
const items = fc.array(fc.record({ kind: fc.constant('Thing'), spec: value }, { noNullPrototype: true }), {
  maxLength: 4,
});
const printers = fc.constantFrom<(document: unknown) => string>(
  asJson,
  (document) => asJson(document).replaceAll('\n', '\r\n'),
  (document) => JSON.stringify(document),
  (document) => JSON.stringify(document, null, '\t'),
  // Every brace on one level, so that guesses from the indentation are wrong.
  (document) => asJson(document).replace(/\n +/g, '\n '),
  (document) => `\n${asYaml(document)}`,
  (document) => `\n---\n${dump(document, { indent: 4, lineWidth: 20 })}`,
);

async function split(text: string, pieceSize: number) {
  let at = 0;
  const next = () => {
    const piece = text.slice(at, (at += pieceSize));
    return Promise.resolve(piece === '' ? { done: true as const, value: undefined } : { value: piece });
  };
  const found: unknown[] = [];
  const collect = (item: unknown) => void found.push(item);
  const sink = { item: collect, object: collect, endList: () => Promise.resolve(), kubectlError: () => undefined };
  await splitDump(new TextWindow({ next }), sink, DEFAULT_LIMITS);
  return found;
}

test('the splitter finds the items of any lists, however they are printed and cut', async () => {
  const documents = fc.array(fc.tuple(items, printers), { maxLength: 3 });
  await fc.assert(
    fc.asyncProperty(documents, fc.integer({ min: 1, max: 400 }), async (lists, pieceSize) => {
      const text = lists.map(([listed, print]) => print(list(...listed))).join('');
      expect(await split(text, pieceSize)).toEqual(lists.flatMap(([listed]) => listed));
    }),
    runs,
  );
});

const damage = fc.tuple(fc.nat(), fc.nat(3), awkward);
function damaged(text: string, [place, removed, added]: [number, number, string], from = 0) {
  const at = from + (place % (text.length - from));
  return text.slice(0, at) + added + text.slice(at + removed);
}

test('the splitter refuses damaged JSON exactly when JSON.parse does', async () => {
  await fc.assert(
    fc.asyncProperty(items, damage, async (listed, change) => {
      const text = damaged(asJson(list(...listed)).slice(0, -25), change, 40) + asJson(list()).slice(-25);
      const expected = await Promise.resolve(text)
        .then((json) => (JSON.parse(json) as { items: unknown }).items)
        .catch(() => 'refused');
      const found = await split(text, 50).catch((error: unknown) => (error instanceof InputError ? 'refused' : error));
      expect(found).toEqual(expected);
    }),
    runs,
  );
});

test('a dump that is cut off anywhere before its kind is refused', async () => {
  for (const text of [asJson, asYaml].map((print) => print(list(node('a'), pod('web'))))) {
    for (let length = 0; length < text.lastIndexOf('kind'); length += 3) {
      await expect(upload(text.slice(0, length))).rejects.toThrow(InputError);
    }
  }
});

test('damage to a manifest or dump gives no other error than an InputError, and none that shows a secret', async () => {
  const text = `${fixture('secrets.yaml').toString()}---\n${asYaml(node('a'))}`;
  await fc.assert(
    fc.asyncProperty(damage, async (change) => {
      for (const read of [manifest, upload]) {
        try {
          await read(damaged(text, change));
        } catch (error) {
          expect(error).toBeInstanceOf(InputError);
          expect(String(error)).not.toContain('hunter2');
        }
      }
    }),
    runs,
  );
});
