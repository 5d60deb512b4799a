import { parseGoDuration } from '../base/go-duration.js';
import { listed } from '../base/words.js';
import type { Warnings } from '../model/warnings.js';

const TRUE = /^(1|t|true)$/i;
const FALSE = /^(0|f|false)$/i;

export function parseGoBoolean(text: string): boolean | null {
  return TRUE.test(text) || (FALSE.test(text) ? false : null);
}

/** A Go program's command line: `--name=value`, `--name value` or `--name`. Of a repeated flag, the last one counts. */
export class Flags {
  private readonly values = new Map<string, string[]>();
  private readonly read = new Set<string>();

  constructor(
    private readonly program: string,
    args: readonly string[],
    private readonly warnings: Warnings,
  ) {
    for (const [i, arg] of args.entries()) {
      const [, name, value] = /^--?([^=\s]+)(?:[=\s]\s*(.*))?$/s.exec(arg.trim()) ?? [];
      const next = args[i + 1];
      if (name !== undefined) {
        this.values.set(name, [...this.given(name), value ?? (next?.startsWith('-') === false ? next : 'true')]);
      } else if (!/^--?[^=\s]+$/.test(args[i - 1] ?? '')) this.warn(arg, 'is not a flag such as --name=value');
    }
  }

  /** Every value of a flag that may be repeated. */
  all(name: string): readonly string[] {
    this.read.add(name);
    return this.given(name);
  }

  /** `parse` gives null for what is not `expected`, which is then warned of. */
  value<T>(name: string, fallback: T, expected: string, parse: (text: string) => T | null): T {
    const text = this.all(name).at(-1);
    if (text === undefined) return fallback;
    const parsed = parse(text);
    if (parsed === null) this.warn(`--${name}`, `is "${text}", which is not ${expected}. Its default is used`);
    return parsed ?? fallback;
  }

  boolean(name: string, fallback: boolean): boolean {
    return this.value(name, fallback, 'true or false', parseGoBoolean);
  }

  number(name: string, fallback: number): number {
    return this.value(name, fallback, 'a number', (text) => (/^-?(\d+\.?\d*|\.\d+)$/.test(text) ? Number(text) : null));
  }

  /** In milliseconds. */
  duration(name: string, fallback: number): number {
    return this.value(name, fallback, 'a duration such as 10s', parseGoDuration);
  }

  /** The first choice is the default. */
  oneOf<const Choice extends string>(name: string, choices: readonly [Choice, ...Choice[]]): Choice {
    const parse = (text: string): Choice | null => choices.find((choice) => choice === text) ?? null;
    return this.value(name, choices[0], listed(choices, Infinity, 'or'), parse);
  }

  /** Call it last: it warns of every flag that nothing has read, but for those that cannot change an answer. */
  warnOfUnread(isHarmless: (name: string) => boolean): void {
    for (const name of this.values.keys()) {
      if (!this.read.has(name) && !isHarmless(name)) this.warn(`--${name}`, 'is not modelled, and is left out');
    }
  }

  warn(flag: string, problem: string): void {
    this.warnings.add('AUTOSCALER_FLAG_NOT_UNDERSTOOD', flag, `${this.program}'s ${flag} ${problem}.`);
  }

  private given(name: string): readonly string[] {
    return this.values.get(name) ?? [];
  }
}
