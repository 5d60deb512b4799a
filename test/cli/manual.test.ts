import { readFileSync } from 'node:fs';
import { expect, test } from '@jest/globals';
import { inRoot } from '../api/support/process.js';
import { commandsOf, program } from './support.js';

const manual = ['cli', 'cli-server'].map((page) => readFileSync(inRoot(`docs/${page}.md`), 'utf8')).join('');

test('the manual has every command, and no flag that does not exist', () => {
  const all = commandsOf(program());
  const names = all.map(({ path }) => path).filter((path) => /^\S+$/.test(path));
  const known = ['--help', ...all.flatMap(({ command }) => command.options.map(({ long }) => long))];
  const flags = manual.replace(/^npm .*/gm, '').match(/(?<![\w-])--[a-z-]*[a-z]/g) ?? [];

  expect(names).toContain('drain');
  expect(names.filter((name) => !new RegExp(`^\\|.*\`(stowage )?${name}[ \`]`, 'm').test(manual))).toEqual([]);
  expect(flags.filter((flag) => !known.includes(flag))).toEqual([]);
});
