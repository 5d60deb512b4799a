import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from '@jest/globals';
import { answerTo, type Case, holds } from './case.js';

const FIXTURES = new URL('fixtures/', import.meta.url);
const files = readdirSync(FIXTURES, { recursive: true, encoding: 'utf8' }).filter((file) => file.endsWith('.json'));

test.each(files.sort())('%s', async (file) => {
  const each = JSON.parse(readFileSync(new URL(file, FIXTURES), 'utf8')) as Case;

  const answer = await answerTo(each);

  const verdict = holds(each, answer) === true ? each.expect : JSON.stringify(answer, null, 1);
  expect(verdict).toBe(each.expect);
});
