/** One word for a POSIX shell, which hands it on as it is. zsh alone acts on a leading `=`. */
export function shellWord(word: string): string {
  return /^(?!=)[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`;
}

export function shellLine(words: readonly string[]): string {
  return words.map(shellWord).join(' ');
}

/** A command that tells the reader something. A comment would not do: an interactive zsh runs it. */
export function say(text: string): string {
  return shellLine(['echo', text]);
}

export function indented(lines: readonly string[]): string[] {
  return lines.map((line) => `  ${line}`);
}

/**
 * Makes one command of many lines. A shell reads all of it before it runs any, and an `exit` inside leaves the shell
 * that it was pasted into alive.
 */
export function subshell(lines: readonly string[]): string[] {
  return ['(', ...indented(lines), ')'];
}

/** Ends the enclosing subshell if the command fails. `set -e` would not: it is off wherever the status is tested. */
export function orExit(command: string): string {
  return `${command} || exit`;
}
