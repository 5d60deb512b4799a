// What the shell may offer next, worked out from the tree of commands.
import type { Argument, Command, Option } from 'commander';
import { wordsOfferedBy } from './flags.js';
import { defaultOf } from './groups.js';

/** In place of words, this asks the shell for its own completion of files. */
export const FILES = ':files';

/** `typed` is the line after the program's name, up to and with the word under the cursor. */
export function completions(program: Command, typed: readonly string[]): string[] {
  const { command, pending, operands } = follow(program, typed.slice(0, -1));
  const word = typed.at(-1) ?? '';
  if (pending && (pending.required || !word.startsWith('-'))) return valuesOf(pending, word);

  const options = command.createHelp().visibleOptions(defaultOf(command) ?? command);
  const [, flag, value = ''] = /^(--[\w-]+)=(.*)$/s.exec(word) ?? [];
  if (flag !== undefined) {
    const option = options.find(({ long }) => long === flag);
    return option ? valuesOf(option, value).map((each) => (each === FILES ? each : `${flag}=${each}`)) : [];
  }
  if (word.startsWith('-')) return options.flatMap(({ long }) => (long?.startsWith(word) ? long : []));
  const names = command
    .createHelp()
    .visibleCommands(command)
    .map((each) => each.name());
  if (names.length > 0) return operands > 0 ? [] : names.filter((name) => name.startsWith(word));
  const known = command.registeredArguments;
  const argument = known[operands] ?? known.find(({ variadic }) => variadic);
  return argument ? valuesOf(argument, word) : [];
}

interface Position {
  readonly command: Command;
  /** A flag that waits for its value. */
  readonly pending?: Option | undefined;
  readonly operands: number;
}

function follow(program: Command, words: readonly string[]): Position {
  return words.reduce<Position>(
    ({ command, pending, operands }, word) => {
      if (word.startsWith('-') && !pending?.required) {
        const option = (defaultOf(command) ?? command).options.find(
          ({ long, short }) => word === long || word === short,
        );
        return { command, operands, pending: option?.required || option?.optional ? option : undefined };
      }
      if (pending || (word === 'help' && command.commands.length > 0)) return { command, operands };
      const next = command.commands.find((each) => each.name() === word || each.aliases().includes(word));
      return next && operands === 0 ? { command: next, operands } : { command, operands: operands + 1 };
    },
    { command: program, operands: 0 },
  );
}

function valuesOf(taker: Option | Argument, word: string): string[] {
  const placeholder = 'flags' in taker ? (taker.flags.split(' ').at(-1) ?? '') : taker.name();
  if (/file|path|folder/.test(placeholder)) return [FILES];
  const earlier = placeholder === '<list>' ? word.slice(0, word.lastIndexOf(',') + 1) : '';
  const words = taker.argChoices ?? wordsOfferedBy(taker.parseArg);
  return words.map((each) => earlier + each).filter((each) => each.startsWith(word));
}
