import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { DIGEST_FIELDS } from '../../src/engine/kubernetes/index.js';
import { ChunkEncoder } from '../../src/ingest/chunks/chunk-encoder.js';
import { tokenTextOf } from '../../src/ingest/chunks/decode-chunk.js';
import { withoutCredentials } from '../../src/ingest/image-credentials.js';
import { decodeChunk, scrubChunk, scrubRequest, stripManifest, stripPatchValue } from '../../src/ingest/index.js';
import { asJson, asYaml, deployment, list, node, pod, SECRET, templateOf, upload, withContainer } from './support.js';

const HEX = 'ab'.repeat(32);
const NAMES = ['app', 'app:1', 'registry.example:5000/team/app:1', `app@sha256:${HEX}`, `r.example/a:1@blake3:${HEX}`];
const CLEAN = 'registry.example/app:1';
const LEAKY = `ci:${SECRET}@${CLEAN}`;

/** An image in each place that can name one, beside an `@` that is none of this. */
function objectsNaming(image: string) {
  const containers = (name: string) => [{ name, image }];
  const spec = {
    containers: containers('app'),
    initContainers: containers('init'),
    volumes: [
      { name: 'model', image: { reference: image } },
      { name: 'disk', rbd: { image: 'disk@monday', monitors: ['ceph'] } },
    ],
  };
  return [
    { ...node('a'), status: { images: [{ names: [image], sizeBytes: 1 }] } },
    pod('web', { ...spec, ephemeralContainers: containers('debug'), laterField: { helperImage: image } }),
    deployment(spec),
  ];
}

const withoutDigests = (value: unknown) =>
  JSON.stringify(value, (key, item) => (DIGEST_FIELDS.has(key) ? undefined : item));

test('any user and password go, and the name stays whole', () => {
  const parts = [fc.constantFrom('', 'https://'), fc.stringMatching(/^\w+$/), fc.string(), fc.constantFrom(...NAMES)];
  fc.assert(
    fc.property(fc.tuple(...parts), ([scheme, user, password, name]) => {
      expect(withoutCredentials(`${scheme}${user}:x${password}@${name}`)).toBe(scheme + name);
      expect(withoutCredentials(`${scheme}${name}`)).toBe(scheme + name);
    }),
    { seed: 1 },
  );
});

test('a dump, a manifest and a patch lose them wherever an image is named', async () => {
  const [leaky, clean] = await Promise.all(
    [LEAKY, CLEAN].map((image) => upload(asJson(list(...objectsNaming(image))))),
  );
  expect(withoutDigests(leaky.objects)).toBe(withoutDigests(clean.objects));
  expect(withoutDigests(leaky.objects)).toContain('disk@monday');
  const stripped = stripManifest(asJson(objectsNaming(LEAKY)[2]), { salt: 'salt', path: 'manifest' });
  expect(stripped).toContain(CLEAN);
  expect(stripped).not.toContain(SECRET);
  expect(stripPatchValue('/spec/template/spec/containers/0/image', LEAKY)).toBe(CLEAN);
});

test("a change to them is still a change to a controller's template", async () => {
  const images = [LEAKY, LEAKY, `ci:other@${CLEAN}`, CLEAN];
  const items = images.map((image, index) => ({ ...withContainer({ image }), metadata: { name: `web-${index}` } }));
  const { objects } = await upload(asJson(list(node('a'), ...items)));
  const [first, ...others] = objects.slice(1).map((object) => JSON.stringify(templateOf(object)));
  expect(others.map((template) => template === first)).toEqual([true, false, false]);
});

test('a chunk that has them is read without them, and can be rewritten', async () => {
  const encoder = new ChunkEncoder();
  for (const object of objectsNaming(LEAKY)) encoder.add(object);
  const stored = await encoder.finish();
  expect(decodeChunk(stored)).toEqual(objectsNaming(CLEAN));

  const scrubbed = await scrubChunk(stored, 1);
  expect(tokenTextOf(scrubbed, 1)).not.toContain(SECRET);
  expect(decodeChunk(scrubbed)).toEqual(objectsNaming(CLEAN));
  expect(await scrubChunk(scrubbed, 1)).toBeNull();
});

test('a saved question loses them in its manifests and patches', () => {
  const requestNaming = (image: string) =>
    JSON.stringify({
      manifest: [1, 2].map(() => asYaml({ spec: { image } })).join('---\n'),
      patch: [
        { op: 'replace', path: '/spec/template/spec/containers/0/image', value: image },
        { op: 'add', path: '/spec/template/spec/volumes/0/image/reference', value: image },
        { op: 'add', path: '/spec/template/spec/containers/-', value: { name: 'side', image } },
        { op: 'add', path: '/spec/schedule', value: '@daily' },
        { op: 'remove', path: '/spec/replicas' },
      ],
    });
  expect(scrubRequest(requestNaming(LEAKY))).toBe(requestNaming(CLEAN));
  expect(scrubRequest(requestNaming(CLEAN))).toBeNull();
});
