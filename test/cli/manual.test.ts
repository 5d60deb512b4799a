import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { expect, test } from '@jest/globals';
import { stowage } from './support.js';

const ROOT = fileURLToPath(new URL('../..', import.meta.url));
const manual = readFileSync(`${ROOT}docs/cli.md`, 'utf8');

test('the manual has every command, and no flag that does not exist', async () => {
  const commands = [...(await stowage('--help')).stdout.matchAll(/^ {2}([a-z-]+)[ |]/gm)]
    .map(([, name = '']) => name)
    .filter((name) => !['helm', 'stowage', 'help'].includes(name));
  const helps = await Promise.all([...commands, 'token create'].map((name) => stowage(`${name} --help`)));
  const known = helps.map(({ stdout }) => stdout).join('');
  const flags = manual.replace(/^npm .*/gm, '').match(/(?<![\w-])--[a-z-]*[a-z]/g) ?? [];

  expect(commands).toContain('drain');
  expect(commands.filter((name) => !manual.includes(`| \`${name}`))).toEqual([]);
  expect(flags.filter((flag) => !known.includes(`${flag} `))).toEqual([]);
});
