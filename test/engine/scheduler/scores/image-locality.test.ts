import { expect, test } from '@jest/globals';
import { node } from '../../../support/objects.js';
import { scoresOn } from '../judge.js';

const holding = (name: string, mebibytes: number) => ({
  status: { images: [{ names: [name], sizeBytes: mebibytes * 2 ** 20 }] },
});

test.each([
  ['an image on half of the nodes', 'app:1', holding('app:1', 1000), 48],
  ['a huge image', 'app:1', holding('app:1', 9000), 100],
  ['a tiny image', 'app:1', holding('app:1', 40), 0],
  ['an image with no tag', 'registry.example:5000/app', holding('registry.example:5000/app:latest', 1000), 48],
  ['an image under its full name', 'app:1', holding('docker.io/library/app:1', 1000), 0],
])('%s', async (_, image, held, score) => {
  expect(await scoresOn('ImageLocality', [node('a', held), node('b')], { image })).toEqual([score, 0]);
});
