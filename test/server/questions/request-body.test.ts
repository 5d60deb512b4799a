import { expect, test } from '@jest/globals';
import { fieldsInBody } from '../../../src/server/questions/request-body.js';

test.each([
  'kind: Pod',
  '# {"manifest": "no"}\nkind: Pod',
  '{"kind": "Pod"}',
  '{"items": []}',
  '{"apiVersion": "v1"}\n{"apiVersion": "v1"}',
  '{kind: Pod}',
  '{{ .Values.name }}',
])('%j is a manifest', (text) => {
  expect(fieldsInBody(text, true, JSON.parse)).toEqual({ manifest: text });
});

test.each(['{"manifest": "kind: Pod"}', '{"manifest": "", "kind": "a stray field"}', '{"replicas": 1}'])(
  '%j is a request',
  (text) => {
    expect(fieldsInBody(text, true, JSON.parse)).toEqual(JSON.parse(text));
  },
);

test.each([
  ['{"manifest": "kind: Pod",}', true],
  ['kind: Pod', false],
  ['[]', false],
])('%j is neither', (text, takesManifest) => {
  expect(() => fieldsInBody(text, takesManifest, JSON.parse)).toThrow();
});
