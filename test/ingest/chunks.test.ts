import { randomUUID } from 'node:crypto';
import { describe, expect, test } from '@jest/globals';
import fc from 'fast-check';
import type { KubeObject, PodObject } from '../../src/engine/kubernetes/index.js';
import { ChunkEncoder } from '../../src/ingest/chunks/chunk-encoder.js';
import { decodeChunk, exportSnapshot } from '../../src/ingest/index.js';
import { asJson, fixture, list, node, pod, refusalOf, upload } from './support.js';

describe('chunks', () => {
  test('give back any objects', async () => {
    const { value } = fc.letrec((tie) => ({
      value: fc.oneof(
        { maxDepth: 4 },
        fc.constantFrom('', 'a', '1', 'é\n', true, false, 0, 1, -1, -2, -3, 0.5),
        fc.array(tie('value'), { maxLength: 3 }),
        fc.dictionary(fc.constantFrom('a', 'b', '1', 'constructor'), tie('value'), { noNullPrototype: true }),
      ),
    }));
    await fc.assert(
      fc.asyncProperty(fc.array(value), async (values) => {
        const encoder = new ChunkEncoder();
        for (const object of values) encoder.add(object as KubeObject);
        expect(JSON.stringify(decodeChunk(await encoder.finish()))).toBe(JSON.stringify(values));
      }),
      { seed: 1, numRuns: 200 },
    );
  });

  test('share what pods have in common, also where their token volumes differ', async () => {
    const replica = (name: string) =>
      pod(name, {
        containers: [
          { name: 'app', resources: { requests: { cpu: '1' } }, volumeMounts: [{ name: `kube-api-access-${name}` }] },
        ],
        tolerations: [{ operator: 'Exists' }],
      });
    const { chunks } = await upload(asJson(list(replica('a'), node('a'), pod('other'), replica('b'))));
    const [first, , , second] = chunks.flatMap((chunk) => decodeChunk(chunk)) as PodObject[];
    expect(second).toEqual(replica('b'));
    expect(second?.spec.tolerations).toBe(first?.spec.tolerations);
    expect(second?.spec.containers[0]?.resources).toBe(first?.spec.containers[0]?.resources);
  });

  test('are cut as they fill, and each stands alone', async () => {
    const pods = Array.from({ length: 600 }, (_, index) => pod(`p${index}`, { hostname: randomUUID().repeat(500) }));
    const { chunks, objects } = await upload(asJson(list(node('a'), ...pods)));
    expect(chunks).toHaveLength(3);
    expect(chunks.flatMap((chunk) => decodeChunk(chunk))).toEqual(objects);
  });

  test('of format 1 still open', () => {
    expect(decodeChunk(fixture('format-1.chunk'), 1)).toEqual(JSON.parse(fixture('format-1.json').toString()));
  });

  test('of a later format are refused', () => {
    expect(() => decodeChunk(fixture('format-1.chunk'), 2)).toThrow('storage format 2');
  });
});

describe('an export', () => {
  async function exported() {
    const given = { kinds: ['Job' as const], kubernetesVersion: 'v1.33.1', takenAt: '2025-01-31T09:30:00.000Z' };
    const original = await upload(fixture('secrets.yaml').toString() + asJson(node('a')), given);
    let text = '';
    for await (const piece of exportSnapshot({ ...original, takenAt: given.takenAt }, original.chunks)) text += piece;
    return { original, text };
  }

  test('uploads again as the same snapshot', async () => {
    const { original, text } = await exported();
    expect(await upload(text)).toEqual({ ...original, bytes: text.length });
  });

  test('is refused if it has lost its last lines', async () => {
    const { text } = await exported();
    expect(await refusalOf(() => upload(text.slice(0, text.lastIndexOf(',\n'))))).toHaveProperty('code', 'TRUNCATED');
  });

  test('is refused after objects that were digested with another salt', async () => {
    const { text } = await exported();
    expect(await refusalOf(() => upload(asJson(node('b')) + text))).toHaveProperty('code', 'INVALID_EXPORT');
  });
});
