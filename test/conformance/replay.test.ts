import { relative } from 'node:path';
import { fileURLToPath } from 'node:url';
import { expect, test } from '@jest/globals';
import { compare } from './compare.js';
import { readRecording, recordingsIn } from './recording.js';

const FIXTURES = fileURLToPath(new URL('fixtures', import.meta.url));

test.each(recordingsIn(FIXTURES).map((file) => [relative(FIXTURES, file), file]))(
  'answers as Kubernetes did in %s',
  async (_, file) => {
    const checks = (await compare(readRecording(file))).flatMap(({ name, checks }) =>
      checks.map((check) => ({ name, ...check })),
    );

    expect(checks.length).toBeGreaterThan(0);
    expect(checks.filter((check) => !check.agrees)).toEqual([]);
  },
);
