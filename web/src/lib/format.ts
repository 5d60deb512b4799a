const NUMBER = new Intl.NumberFormat('en', { maximumFractionDigits: 1 });
const DATE = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeStyle: 'short' });
const BYTE_UNITS = ['B', 'KiB', 'MiB', 'GiB', 'TiB', 'PiB'];

export const number = (value: number): string => NUMBER.format(value);

export const percent = (share: number): string => `${Math.round(share * 100)}%`;

export const plural = (count: number, noun: string): string => `${number(count)} ${noun}${count === 1 ? '' : 's'}`;

export const date = (iso: string): string => DATE.format(new Date(iso));

export function bytes(value: number): string {
  const power = Math.min(Math.floor(Math.log2(Math.max(Math.abs(value), 1)) / 10), BYTE_UNITS.length - 1);
  return `${number(value / 1024 ** power)} ${BYTE_UNITS[power] ?? ''}`;
}

/** 45s, 2m 5s, 3h 20m. */
export function duration(seconds: number): string {
  if (seconds < 60) return `${number(seconds)}s`;
  const [large, small, whole] = seconds < 3570 ? ['m', 's', Math.round(seconds)] : ['h', 'm', Math.round(seconds / 60)];
  return `${Math.floor(whole / 60)}${large}${whole % 60 === 0 ? '' : ` ${whole % 60}${small}`}`;
}

/** DOES_NOT_FIT as "Does not fit". */
export const sentence = (code: string): string => code.charAt(0) + code.slice(1).toLowerCase().replaceAll('_', ' ');
