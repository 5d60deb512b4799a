import { expect, test } from '@jest/globals';
import type { Patch } from '../../../src/engine/contract/fit.js';
import { applyPatch } from '../../../src/engine/questions/json-patch.js';

const DOCUMENT = Object.freeze({ list: Object.freeze([1, 2]), map: Object.freeze({ 'a/b~': 'x' }) });
const patched = (op: Patch['op'], path: string, value?: unknown) =>
  applyPatch(
    DOCUMENT,
    { workload: { kind: 'Deployment', namespace: 'default', name: 'web' }, op, path, value },
    'patches[0].path',
  );

test.each<[Patch['op'], string, object]>([
  ['add', '/list/0', { list: [9, 1, 2] }],
  ['add', '/list/-', { list: [1, 2, 9] }],
  ['replace', '/list/1', { list: [1, 9] }],
  ['remove', '/list/0', { list: [2] }],
  ['replace', '/map/a~1b~0', { map: { 'a/b~': 9 } }],
  ['remove', '/map/a~1b~0', { map: {} }],
  ['add', '/other', { other: 9 }],
])('%s at %s', (op, path, changed) => {
  expect(patched(op, path, 9)).toEqual({ ...DOCUMENT, ...changed });
});

test.each<[Patch['op'], string]>([
  ['replace', '/absent'],
  ['remove', '/list/2'],
  ['add', '/list/3'],
  ['add', '/absent/key'],
  ['add', '/list/0/key'],
  ['add', '/__proto__/key'],
])('%s at %s names the place', (op, path) => {
  expect(() => patched(op, path, 9)).toThrow(`patches[0].path: The object has nothing at ${path}`);
});
