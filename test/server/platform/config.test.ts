import { readFileSync } from 'node:fs';
import { expect, test } from '@jest/globals';
import { Config, environment } from '../../../src/server/platform/config.js';
import { inRoot } from '../../api/support/process.js';

test('an empty variable counts as unset', () => {
  expect(new Config({ PORT: '', DATABASE_URL: '' })).toMatchObject({ port: 3000, database: { url: undefined } });
});

test.each([
  [{}, true],
  [{ HOST: '::1' }, true],
  [{ HOST: 'localhost' }, true],
  [{ HOST: '0.0.0.0' }, false],
  [{ HOST: '127.example' }, false],
  [{ STOWAGE_TOKEN: 'x'.repeat(16) }, false],
])('with %j, needing no token is %s', (variables, isOpen) => {
  expect(new Config(variables).isOpen).toBe(isOpen);
});

test.each([
  ['PORT', '70000'],
  ['DATABASE_URL', 'mysql://user:hunter2@db/stowage'],
  ['STOWAGE_TOKEN', 'hunter2'],
  ['STOWAGE_MAX_DUMP_BYTES', '4GiB'],
  ['STOWAGE_WORKERS', '0'],
])('a bad %s is named, and its value is not', (name, value) => {
  const create = () => new Config({ [name]: value });
  expect(create).toThrow(`${name}: `);
  expect(create).not.toThrow('hunter2');
});

test('the manual lists every setting', () => {
  const manual = ['operating', 'sign-on'].map((page) => readFileSync(inRoot(`docs/${page}.md`), 'utf8')).join('');
  expect(Object.keys(environment.shape).filter((name) => !manual.includes(`| \`${name}\``))).toEqual([]);
});
