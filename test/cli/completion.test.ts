import { spawnSync } from 'node:child_process';
import { expect, test } from '@jest/globals';
import { completions, FILES } from '../../src/cli/completion.js';
import { commandsOf, program, useInstalledCommand } from './support.js';

const tree = program();
const offered = (line: string) => completions(tree, line.split(' '));

test.each([
  ['dra', ['drain', 'drainability']],
  ['help dra', ['drain', 'drainability']],
  ['__', []],
  ['watches put re', ['resilience']],
  ['fleet --sel', ['--selector']],
  ['fit -f x.yaml --regr', ['--regressions-only']],
  ['fit -f ', [FILES]],
  ['fit --from=', [FILES]],
  ['settings replace ', [FILES]],
  ['fit -o ma', ['markdown']],
  ['fit --output=s', ['--output=sarif']],
  ['fit --fail-on downtime,weak', ['downtime,weak-snapshot']],
  ['upgrade a --strategy in', ['in-place']],
  ['scale-up --drain --sel', ['--selector']],
  ['fit --cluster ', []],
  ['--nonsense x y ', []],
  ['completion ', ['bash', 'zsh', 'fish']],
])('"stowage %s" goes on with %j', (line, words) => {
  expect(offered(line)).toEqual(words);
});

test('every command offers each of its flags', () => {
  for (const { path, command } of commandsOf(tree).filter((each) => each.path !== '')) {
    expect(offered(`${path} --`)).toEqual(expect.arrayContaining(command.options.map(({ long }) => long)));
  }
});

const installed = useInstalledCommand();

test('Tab completes in a real bash', () => {
  // Bash's line editor reads keys from a pipe as it does from a terminal.
  const typed = [
    'watch pu\tres\tx --fail-o\t',
    'fit --output=mark\t--fail-on quorum,down\t-f depl\t',
    'fit $(touch ran) --regr\t',
  ];
  installed.file('deployment.yaml', '');
  // Ctrl-A goes to the start of the line, to make it a comment that only the history keeps.
  const keys = typed.map((line) => `stowage ${line}\x01#\n`).join('');
  spawnSync('bash', ['--norc', '-i'], {
    ...installed.options,
    input: `source <(stowage completion bash)\n${keys}history >typed\n`,
  });

  expect(installed.read('typed').match(/(?<=#stowage ).*\S/g)).toEqual([
    'watch put resilience x --fail-o',
    'fit --output=markdown --fail-on quorum,downtime -f deployment.yaml',
    'fit $(touch ran) --regressions-only',
  ]);
  expect(() => installed.read('ran')).toThrow('ENOENT');
});
