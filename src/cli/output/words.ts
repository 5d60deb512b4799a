import type { WorkloadRef } from '../../engine/contract/common.js';

const BYTE_UNITS = ['', 'Ki', 'Mi', 'Gi', 'Ti', 'Pi'];
const NUMBER_FORMAT = new Intl.NumberFormat('en', { maximumFractionDigits: 3 });

/** Text from a dump must not move the cursor, start a line of its own, or turn the writing around. */
export function printable(text: string): string {
  return text.replace(/[\t\n\r]/g, ' ').replace(/[\p{Cc}\p{Zl}\p{Zp}\p{Bidi_Control}]/gu, '\uFFFD');
}

export function number(value: number): string {
  return NUMBER_FORMAT.format(value);
}

export function counted(count: number, singular: string, plural = `${singular}s`): string {
  return `${number(count)} ${count === 1 ? singular : plural}`;
}

export function bytes(value: number): string {
  const power = Math.min(Math.floor(Math.log2(Math.max(value, 1)) / 10), BYTE_UNITS.length - 1);
  return `${Number((value / 1024 ** power).toFixed(1))}${BYTE_UNITS[power] ?? ''}`;
}

/** A length of time as kubectl spells it, such as `2m5s`. */
export function time(seconds: number): string {
  if (seconds < 59.95) return `${Number(seconds.toFixed(1))}s`;
  const whole = Math.round(seconds);
  const parts = { h: Math.floor(whole / 3600), m: Math.floor(whole / 60) % 60, s: whole % 60 };
  return Object.entries(parts)
    .map(([unit, amount]) => (amount === 0 ? '' : `${amount}${unit}`))
    .join('');
}

export function moment(isoDate: string): string {
  return `${isoDate.slice(0, 16).replace('T', ' ')} UTC`;
}

export function listed(names: readonly string[], most: number, conjunction = 'and'): string {
  const shown = names.length > most ? [...names.slice(0, most), `${number(names.length - most)} more`] : names;
  return shown.length < 2 ? shown.join('') : `${shown.slice(0, -1).join(', ')} ${conjunction} ${shown.at(-1) ?? ''}`;
}

export function workloadName({ kind, namespace, name }: WorkloadRef): string {
  return `${kind} ${namespace}/${name}`;
}

/** `TIMED_OUT` as `timed out`. */
export function inWords(code: string): string {
  return code.toLowerCase().replaceAll('_', ' ');
}

/** Groups in the order of their first members. */
export function groupBy<Member>(members: readonly Member[], keyOf: (member: Member) => string): [string, Member[]][] {
  const groups = new Map<string, Member[]>();
  for (const member of members) {
    const key = keyOf(member);
    const group = groups.get(key);
    if (group === undefined) groups.set(key, [member]);
    else group.push(member);
  }
  return [...groups];
}
