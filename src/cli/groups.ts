import type { Command } from 'commander';
import { nearMiss } from '../engine/base/near-words.js';
import { listed } from './output/words.js';

/** The command that a group runs when none is named. Commander has no getter for it. */
export function defaultOf(group: Command): Command | undefined {
  const name: unknown = Reflect.get(group, '_defaultCommandName');
  return group.commands.find((each) => each.name() === name);
}

/** Commander hands a misspelt command to the group's default, which then complains of its arguments. */
export function refuseUnknownCommands(group: Command): void {
  const fallback = defaultOf(group);
  const names = group.commands.map((each) => each.name());
  group.hook('preSubcommand', ({ args: [word = '-'] }, chosen) => {
    if (chosen !== fallback || word.startsWith('-') || names.includes(word)) return;
    if (chosen.registeredArguments.length > 0 && nearMiss(word, names) === undefined) return;
    group.error(`error: ${group.name()} has no command "${word}". Expected ${listed(names, Infinity, 'or')}.`);
  });
  group.commands.forEach(refuseUnknownCommands);
}
