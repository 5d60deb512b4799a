import { Text } from '@codemirror/state';
import { expect, test } from '@jest/globals';
import { InputError } from '../../src/engine/base/input-error.js';
import { readManifest } from '../../src/ingest/index.js';
import { FaultLines } from '../../web/src/ui/editor/fault-lines.js';
import { EXAMPLE } from '../../web/src/views/fit/example.js';
import { deployment } from '../support/objects.js';

/** The text of the line to which the server's first fault leads. */
function faultyLine(manifest: string): string | undefined {
  try {
    readManifest(manifest, { salt: '', path: 'manifest' });
    return undefined;
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    const text = Text.of(manifest.split('\n'));
    const line = new FaultLines(text).of(error.errors[0]?.path ?? '');
    return line === undefined ? undefined : text.line(line).text.trim();
  }
}

const broken = EXAMPLE.replace('750m', 'plenty');
const items = [deployment('a', { cpu: '1' }), deployment('b', { cpu: 'plenty' })];
const secondContainer = `${EXAMPLE}        # The proxy\n        - name: proxy\n          image: proxy\n          "ports": 7\n`;

test.each([
  ['a field', broken, 'cpu: plenty'],
  ['a later document', `${EXAMPLE.replaceAll('recommendations', 'other')}---\n# Source: x\n${broken}`, 'plenty'],
  ['a later item, with a quoted key', secondContainer, '"ports": 7'],
  ['a key with dots', EXAMPLE.replace('pool: General', 'example.com/pool: [1]'), 'example.com/pool'],
  ['a value with an anchor', broken.replace('resources:', 'resources: &shared'), 'plenty'],
  ['a missing field', EXAMPLE.replace('- name: app\n          image', '- image'), '- image'],
  ['a List in JSON', JSON.stringify({ apiVersion: 'v1', kind: 'List', items }, null, 2), '"cpu": "plenty"'],
  ['an array in JSON', JSON.stringify(items, null, '\t'), '"cpu": "plenty"'],
  ['JSON objects in a row', items.map((item) => JSON.stringify(item)).join('\n'), 'plenty'],
  ['bad syntax', EXAMPLE.replace('  replicas: 4', '\treplicas: 4'), 'replicas: 4'],
  ['a template', EXAMPLE.replace('replicas: 4', 'replicas: {{ .Values.count }}'), '{{ .Values'],
])('a fault in %s leads to its line', (_, manifest, line) => {
  expect(faultyLine(manifest)).toContain(line);
});
