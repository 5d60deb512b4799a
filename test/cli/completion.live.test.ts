import { spawnSync } from 'node:child_process';
import { expect, test } from '@jest/globals';
import { useInstalledCommand } from './support.js';

const { file, read, options } = useInstalledCommand();
file('deployment.yaml', '');

const LINES = [
  ['watch put res', 'watch put resilience'],
  ['fit --output=mark', 'fit --output=markdown'],
  ['fit -f depl', 'fit -f deployment.yaml'],
];

test.each(LINES)('fish completes "stowage %s"', (typed, whole) => {
  const script = 'stowage completion fish | source; complete -C "stowage $argv[1]"';
  const { stdout } = spawnSync('fish', ['--no-config', '-c', script, typed], options);
  expect(stdout.split(/\s/)[0]).toBe(whole.split(' ').at(-1));
});

test('Tab completes in zsh', () => {
  // Its line editor needs a terminal. Ctrl-A and # make each line a comment, which only the history keeps.
  const keys = [
    'setopt interactive_comments; autoload compinit; compinit -uD; source <(stowage completion zsh)',
    ...LINES.map(([typed]) => `stowage ${typed}\t\x01#`),
    'fc -ln 1 >typed; exit',
  ];
  const script = 'zmodload zsh/zpty; zpty shell zsh -f -o emacs; zpty -w shell "$1"; zpty -r shell';
  spawnSync('zsh', ['-fc', script, 'zsh', keys.join('\n')], { ...options, timeout: 60_000 });
  expect(read('typed').match(/(?<=^#stowage ).*\S/gm)).toEqual(LINES.map(([, whole]) => whole));
});
