import { describe, expect, test } from '@jest/globals';
import { loadAll } from 'js-yaml';
import { decodeChunk, stripManifest, stripPatchValue } from '../../src/ingest/index.js';
import {
  asJson,
  asYaml,
  fixture,
  manifest,
  node,
  pod,
  refusalOf,
  SECRET,
  templateOf,
  upload,
  withContainer,
} from './support.js';

const text = fixture('secrets.yaml').toString();
const options = { salt: 'salt', path: 'manifest' };

function digestsOf(content: string | object, salt?: string) {
  const { secretsDigest, spec } = templateOf(manifest(content, {}, salt).objects[0]);
  return [secretsDigest, ...[...(spec.initContainers ?? []), ...spec.containers].map((each) => each.secretsDigest)];
}

describe('no secret is kept', () => {
  test('of a dump', async () => {
    const [{ spec }] = loadAll(text) as [{ spec: { template: { spec: object } } }];
    const failed = {
      ...pod('web', spec.template.spec),
      status: {
        message: SECRET,
        conditions: [
          { type: 'Ready', status: 'False', message: SECRET },
          { type: 'PodScheduled', status: 'False', message: '0/1 nodes are available' },
        ],
        containerStatuses: [{ name: 'app', state: { waiting: { reason: 'CrashLoopBackOff', message: SECRET } } }],
      },
    };
    const { chunks } = await upload(text + asJson(node('a')) + asJson(failed));
    const stored = JSON.stringify(chunks.flatMap((chunk) => decodeChunk(chunk)));
    expect(stored).not.toContain(SECRET);
    for (const kept of ['sidecar.istio.io/inject', 'share-1', 'CrashLoopBackOff', '0/1 nodes'])
      expect(stored).toContain(kept);
  });

  test('of a saved manifest, which still reads as the original does', () => {
    const custom = {
      apiVersion: 'example.com/v1',
      kind: 'App',
      metadata: { name: 'a' },
      spec: withContainer({ args: [SECRET] }),
    };
    const original = `${text}---\n${asYaml(custom)}`;
    const stripped = stripManifest(original, options);
    expect(stripped).not.toContain(SECRET);
    expect(manifest(stripped)).toEqual(manifest(original));
  });

  test.each([
    ['/spec/template/spec/containers/1/env/0/value', SECRET, '[removed]'],
    ['/spec/template/spec/containers/0/args/-', SECRET, '[removed]'],
    ['/spec/template/metadata/annotations/example.com~1key', SECRET, '[removed]'],
    ['/spec/jobTemplate/spec/template/spec/containers/0/env/-', { name: 'A', value: SECRET }, { name: 'A' }],
    ['/spec/template/spec/nodeSelector/example.com~1gpu', 'true', 'true'],
    ['/spec/containers/0/resources/requests/cpu', '250m', '250m'],
  ])('of a patch at %s', (pointer, value, kept) => {
    expect(stripPatchValue(pointer, value)).toEqual(kept);
  });

  test.each([
    text.replace(`value: ${SECRET}`, `value: *${SECRET}`),
    text.replace(`value: ${SECRET}`, `value: !${SECRET}`),
    asJson(withContainer({ args: [SECRET] })).replace(`"${SECRET}"`, SECRET),
    asYaml(withContainer({ env: [`PASSWORD=${SECRET}`] })),
    asYaml(withContainer({ command: `login ${SECRET}` })),
  ])('in an error, case %#', async (broken) => {
    expect((await refusalOf(() => manifest(broken))).message).not.toContain(SECRET);
  });
});

describe('digests', () => {
  test('change, one at a time, with each secret of a template', () => {
    const original = digestsOf(text);
    const [start, end] = [text.indexOf('template:'), text.indexOf('\n---')];
    const places = [...text.matchAll(new RegExp(SECRET, 'g'))].filter(({ index }) => index > start && index < end);
    expect(places).toHaveLength(18);
    for (const { index } of places) {
      const changed = digestsOf(`${text.slice(0, index)}x${text.slice(index)}`);
      expect(changed.filter((digest, position) => digest !== original[position])).toHaveLength(1);
    }
  });

  test('do not depend on the order of keys', () => {
    const reversed = (_: string, value: unknown) =>
      typeof value === 'object' && value !== null && !Array.isArray(value)
        ? Object.fromEntries(Object.entries(value).reverse())
        : value;
    const [object] = loadAll(text);
    expect(digestsOf(JSON.stringify(object, reversed))).toEqual(digestsOf(JSON.stringify(object)));
  });

  test('all differ with the salt', () => {
    expect(new Set([...digestsOf(text, 'one'), ...digestsOf(text, 'other')]).size).toBe(6);
  });

  test('tell where an argument ends', () => {
    expect(digestsOf(withContainer({ args: ['a', 'b'] }))).not.toEqual(digestsOf(withContainer({ args: ['a,b'] })));
  });
});
