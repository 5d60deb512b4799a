import * as words from '../../../src/engine/base/words.js';

const DATE = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeStyle: 'short' });

export const number = (value: number): string => words.number(Number(value.toFixed(1)));

export const percent = (share: number): string => `${Math.round(share * 100)}%`;

export const plural = words.counted;

export const date = (iso: string): string => DATE.format(new Date(iso));

export const bytes = (value: number): string => words.bytes(value, 'PROSE');

export const duration = (seconds: number): string => words.time(seconds, 'PROSE');

/** DOES_NOT_FIT as "Does not fit". */
export const sentence = (code: string): string => code.charAt(0) + words.inWords(code.slice(1));
