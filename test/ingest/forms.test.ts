import { gzipSync } from 'node:zlib';
import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { filesInForm, readDumpFiles } from '../../src/ingest/index.js';
import { node, pod } from '../support/objects.js';

type Part = [field: string, name: string | null, content: string | Buffer];

const [NODE, POD] = [JSON.stringify(node('a')), JSON.stringify(pod('web', { on: 'a' }))];
const MIXED: Part[] = [
  ['file', 'nodes.json.gz', gzipSync(NODE)],
  ['file', 'pods.json', Buffer.from(`\uFEFF${POD}`, 'utf16le')],
];

/** Reads a form as a browser writes it, in pieces of `size` bytes and less its last `cut`. */
async function read(parts: Part[], { size = 65_536, cut = 0 } = {}) {
  const form = new FormData();
  for (const [field, name, content] of parts) {
    if (name === null) form.append(field, content.toString());
    else form.append(field, new File([Buffer.from(content)], name));
  }
  const message = new Response(form);
  const whole = Buffer.from(await message.arrayBuffer());
  const bytes = whole.subarray(0, Math.max(0, whole.length - cut));
  async function* pieces() {
    for (let at = 0; at < bytes.length; at += size) yield bytes.subarray(at, at + size);
  }
  return readDumpFiles(filesInForm(pieces(), message.headers.get('content-type') ?? ''));
}

test('each file of a form has its own encoding, however the bytes arrive', () =>
  fc.assert(
    fc.asyncProperty(fc.integer({ min: 1, max: 900 }), async (size) => {
      expect((await read(MIXED, { size })).counts).toEqual({ Node: 1, Pod: 1 });
    }),
    { seed: 1, numRuns: 20 },
  ));

test('a form that is cut off anywhere is refused', () =>
  fc.assert(
    fc.asyncProperty(fc.integer({ min: 5, max: 1100 }), fc.constantFrom(7, 65_536), (cut, size) =>
      expect(read(MIXED, { cut, size })).rejects.toMatchObject({ code: 'INVALID_REQUEST' }),
    ),
    { seed: 1, numRuns: 40 },
  ));

test('an unrelated file is passed over in a folder, and named if it was picked by hand', async () => {
  const parts = (field: string): Part[] => [
    [field, 'größe/package.json', '{"name": "shop"}'],
    [field, 'nodes.json', NODE],
  ];
  expect((await read(parts('folder'))).counts).toEqual({ Node: 1 });
  await expect(read(parts('file'))).rejects.toThrow('größe/package.json');
});

test("of a bundle, only the collector's own files count", async () => {
  const { counts } = await read([
    ['bundle', 'bundle/notes/copy.json', POD],
    ['bundle', 'bundle/cluster-resources/nodes.json', NODE],
  ]);
  expect(counts).toEqual({ Node: 1 });
});

test('a part that is no file is not dropped in silence', () =>
  expect(read([...MIXED, ['file', null, 'more.json']])).rejects.toThrow('curl -F file=@FILE'));
