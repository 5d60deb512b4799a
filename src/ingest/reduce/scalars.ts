import { parseQuantity } from '../../engine/base/quantity.js';
import type { Reader, Reading } from './reading.js';

const TIMESTAMP =
  /^\d{4}-(?:0\d|1[0-2])(?<!00)-(?:[0-2]\d|3[01])(?<!00)[T ](?:[01]\d|2[0-3]):[0-5]\d:[0-5]\d(?:\.\d+)?(?:Z|[+-](?:[01]\d|2[0-3]):[0-5]\d)$/;
/** Names and labels become rows, and PostgreSQL takes neither a zero byte nor half a surrogate pair. */
const UNSTORABLE = /[\0\p{Surrogate}]/u;
const LARGEST_INT32 = 2 ** 31 - 1;

/** Names the type that was found, but never the value: in the wrong place it could be a secret. */
export function refuseType(expected: string, value: unknown, reading: Reading): unknown {
  if (typeof value === 'string' && value.includes('{{')) refuseTemplate(reading);
  else reading.refuse(`Expected ${expected}, but found ${typeInWords(value)}`);
  return undefined;
}

function typeInWords(value: unknown): string {
  if (value === null) return 'nothing';
  if (typeof value === 'object') return Array.isArray(value) ? 'a list' : 'a mapping';
  return typeof value === 'string' ? 'text' : `a ${typeof value}`;
}

function refuseTemplate(reading: Reading): void {
  reading.refuseAs(
    'UNRENDERED_TEMPLATE',
    'This still has {{ }} in it. Render it first, for example with helm template',
  );
}

/** Quotes a value that is never secret, cut short. */
export function quoted(value: string): string {
  return JSON.stringify(value.length > 80 ? `${value.slice(0, 80)}…` : value);
}

/** Any string, the empty one included. */
export const freeText: Reader = (value, reading) => {
  if (typeof value === 'string') return value;
  return refuseType(typeof value === 'object' ? 'text' : 'text in quotes', value, reading);
};

/** A string field, which Kubernetes takes as unset when it is empty. */
export const text: Reader = (value, reading) => (value === '' ? undefined : freeText(value, reading));

/** Text whose form the API server checks. `faultOf` says what is wrong with it, if anything. */
export function formatted(faultOf: (value: string) => string | undefined, base: Reader = text): Reader {
  return (value, reading) => {
    const result = base(value, reading);
    if (typeof result !== 'string') return result;
    if (!reading.strict) {
      if (UNSTORABLE.test(result)) reading.refuse(`${quoted(result)} has a character that no name or label can have`);
      return result;
    }
    const fault = faultOf(result);
    if (result.includes('{{')) refuseTemplate(reading);
    else if (fault !== undefined) reading.refuse(`${quoted(result)} ${fault}`);
    return result;
  };
}

/** A reference to something else, where an unrendered template would otherwise pass for a name. */
export const reference = formatted(() => undefined);

/** One of a set that later versions of Kubernetes may add to. */
export function oneOf(...allowed: readonly string[]): Reader {
  return formatted((value) => (allowed.includes(value) ? undefined : `is not one of ${allowed.join(', ')}`));
}

/** One of a set that the engine must know in full, even in a dump. */
export function exactlyOneOf(...allowed: readonly string[]): Reader {
  return (value, reading) => {
    const result = text(value, reading);
    if (typeof result === 'string' && !allowed.includes(result)) {
      reading.refuse(`${quoted(result)} is not one of ${allowed.join(', ')}`);
    }
    return result;
  };
}

export const flag: Reader = (value, reading) =>
  typeof value === 'boolean' ? value : refuseType('true or false, without quotes', value, reading);

export function integerIn(least: number, most: number = LARGEST_INT32): Reader {
  return (value, reading) => {
    if (typeof value !== 'number') return refuseType('a whole number', value, reading);
    if (!Number.isInteger(value)) reading.refuse(`${value} is not a whole number`);
    else if (reading.strict && value < least) reading.refuse(`${value} is less than ${least}`);
    else if (reading.strict && value > most) reading.refuse(`${value} is more than ${most}`);
    return value;
  };
}

export const integer = integerIn(-Infinity, Infinity);
export const count = integerIn(0);

export const integerOrName: Reader = (value, reading) => (typeof value === 'string' ? text : integer)(value, reading);

export const countOrPercent: Reader = (value, reading) => {
  if (typeof value !== 'string') return count(value, reading);
  if (!/^\d+%$/.test(value)) reading.refuse(`${quoted(value)} is neither a number without quotes nor a percentage`);
  return value;
};

export const timestamp: Reader = (value, reading) => {
  const result = text(value, reading);
  if (typeof result === 'string' && !TIMESTAMP.test(result)) {
    reading.refuse(`${quoted(result)} is not a time such as 2025-01-31T09:30:00Z`);
  }
  return result;
};

export const quantity: Reader = (value, reading) => {
  if (typeof value !== 'string' && typeof value !== 'number') return refuseType('a quantity', value, reading);
  const spelling = String(value).trim();
  const amount = parseQuantity(spelling);
  if (amount === null && spelling.includes('{{')) refuseTemplate(reading);
  else if (amount === null) reading.refuse(`${quoted(spelling)} is not a quantity${quantityAdvice(spelling)}`);
  else if (reading.strict && amount < 0n) reading.refuse(`${quoted(spelling)} is less than 0`);
  return spelling;
};

function quantityAdvice(spelling: string): string {
  const [, number, prefix] = /^(\d+(?:\.\d+)?) ?([KMGT])i?B?$/i.exec(spelling) ?? [];
  if (number === undefined || prefix === undefined || spelling.endsWith(' m')) return ', such as 250m, 2 or 512Mi';
  return `. Did you mean ${number}${prefix.toUpperCase()}i?`;
}
