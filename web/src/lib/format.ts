import * as words from '../../../src/engine/base/words.js';

const DATE = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeStyle: 'short' });
const DAY = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeZone: 'UTC' });

export const number = (value: number): string => words.number(Number(value.toFixed(1)));

export const percent = (share: number): string => `${Math.round(share * 100)}%`;

export const plural = words.counted;

export const date = (time: string | number): string => DATE.format(new Date(time));

/** A forecast's days are in UTC. */
export const day = (time: string | number): string => DAY.format(new Date(time));

export const secondsSince = (iso: string, until?: string): number =>
  ((until === undefined ? Date.now() : Date.parse(until)) - Date.parse(iso)) / 1000;

const UNITS = Object.entries({ day: 86_400, hour: 3600, minute: 60 });

/** "3 hours ago". */
export function age(iso: string): string {
  const seconds = secondsSince(iso);
  const [unit, length] = UNITS.find(([, each]) => seconds >= each) ?? [];
  return unit && length ? `${plural(Math.floor(seconds / length), unit)} ago` : 'just now';
}

export const bytes = (value: number): string => words.bytes(value, 'PROSE');

export const duration = (seconds: number): string => words.time(seconds, 'PROSE');

/** DOES_NOT_FIT as "Does not fit". */
export const sentence = (code: string): string => code.charAt(0) + words.inWords(code.slice(1));
