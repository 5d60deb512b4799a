// Figures and lists in words, for the engine's messages, the command line and the console alike.

const NUMBER = new Intl.NumberFormat('en', { maximumFractionDigits: 3 });
/** British English, which puts no comma before the last item. */
const LISTS = {
  and: new Intl.ListFormat('en-GB', { type: 'conjunction' }),
  or: new Intl.ListFormat('en-GB', { type: 'disjunction' }),
};
const BINARY_PREFIXES = ['', 'Ki', 'Mi', 'Gi', 'Ti', 'Pi'];

/** KUBECTL writes `1.5Gi` and `2m5s`, and PROSE `1.5 GiB` and `2m 5s`. */
export type Spelling = 'KUBECTL' | 'PROSE';

export function number(value: number): string {
  return NUMBER.format(value);
}

export function counted(count: number, singular: string, plural = `${singular}s`): string {
  return `${number(count)} ${count === 1 ? singular : plural}`;
}

/** With a fixed number of decimals, so that a column lines up. */
export function money(amount: number, decimals: number, currency: string | null = null): string {
  const figure = amount.toLocaleString('en', { minimumFractionDigits: decimals, maximumFractionDigits: decimals });
  return currency === null ? figure : `${figure} ${currency}`;
}

/** The first few names, and how many more there are. */
export function listed(names: readonly string[], most = 5, conjunction: keyof typeof LISTS = 'and'): string {
  const rest = names.length - most;
  return LISTS[conjunction].format(rest > 0 ? [...names.slice(0, most), `${number(rest)} more`] : names);
}

export function bytes(value: number, spelling: Spelling = 'KUBECTL'): string {
  const power = Math.min(Math.floor(Math.log2(Math.max(Math.abs(value), 1)) / 10), BINARY_PREFIXES.length - 1);
  const [amount, prefix = ''] = [Number((value / 1024 ** power).toFixed(1)), BINARY_PREFIXES[power]];
  return spelling === 'PROSE' ? `${number(amount)} ${prefix}B` : `${amount}${prefix}`;
}

/** A length of time, to the tenth of a second under a minute and to the second above. */
export function time(seconds: number, spelling: Spelling = 'KUBECTL'): string {
  if (seconds < 59.95) return `${Number(seconds.toFixed(1))}s`;
  const whole = Math.round(seconds);
  const parts = { h: Math.floor(whole / 3600), m: Math.floor(whole / 60) % 60, s: whole % 60 };
  return Object.entries(parts)
    .flatMap(([unit, amount]) => (amount === 0 ? [] : `${amount}${unit}`))
    .join(spelling === 'PROSE' ? ' ' : '');
}

/** `TIMED_OUT` as `timed out`. */
export function inWords(code: string): string {
  return code.toLowerCase().replaceAll('_', ' ');
}
