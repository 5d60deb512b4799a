import { isImageField, withoutCredentials } from '../image-credentials.js';
import { nestedTooDeep } from '../limits.js';
import { isFields, isList, type Fields } from '../values.js';
import type { Reader, Reading } from './reading.js';
import { refuseType } from './scalars.js';
import { reportUnknownField } from './unknown-fields.js';

export type FieldReaders = Readonly<Record<string, Reader>>;

export interface StructOptions<Value> {
  readonly required?: readonly string[];
  /** What an unknown field is in a manifest. By default that depends on what it resembles. */
  readonly unknown?: 'refused' | Reader;
  /** Reads an unknown field in the `spec` of a dump's object. By default all of it is kept but what looks secret. */
  readonly later?: Reader;
  /** The API server's rules across fields. It runs on manifests only, and only if every field was sound. */
  readonly check?: (value: Value, reading: Reading) => void;
}

/** A field that Kubernetes knows and Stowage does not keep. */
export const dropped: Reader = () => undefined;

const LOOKS_SECRET =
  /command|args|env|value(?!s)|header|option|param|attribute|annotation|config|data|secret|token|passw/i;
const laterField = anythingBut((key) => LOOKS_SECRET.test(key));

/** Fields that share one reader, to be spread into a struct. */
export function each<const Name extends string>(reader: Reader, ...names: readonly Name[]): Record<Name, Reader> {
  return Object.fromEntries(names.map((name) => [name, reader])) as Record<Name, Reader>;
}

/** A mapping of which only the listed fields are kept. The compiler sees to it that all those of `Value` are. */
export function struct<Value = unknown>(
  fields: Readonly<Record<keyof NoInfer<Value>, Reader>> & FieldReaders,
  { required = [], unknown, later = laterField, check }: StructOptions<Value> = {},
): Reader {
  const readers = new Map<string, Reader>(Object.entries(fields));
  const fallback = unknown === 'refused' ? undefined : unknown;
  return (value, reading) => {
    if (!isFields(value)) return refuseType('a mapping', value, reading);
    const problemsBefore = reading.problemCount;
    const kept: Fields = {};
    for (const key in value) {
      const reader = readers.get(key) ?? fallback;
      if (reader !== undefined) readField(reader, value[key], key, kept, reading);
      else if (reading.strict) reportUnknownField(key, [...readers.keys()], unknown === 'refused', reading);
      else if (reading.options.keepsLaterFields && reading.path[0] === 'spec') {
        readField(later, value[key], key, kept, reading);
      }
    }
    if (reading.problemCount > problemsBefore) return kept;
    for (const key of required) if (kept[key] === undefined) reading.refuse('This field is required', key);
    if (reading.strict && reading.problemCount === problemsBefore) check?.(kept as Value, reading);
    return kept;
  };
}

/** The listed fields of a mapping whose others do not matter, such as a status. */
export function some(fields: FieldReaders, ...required: readonly string[]): Reader {
  return struct(fields, { required, unknown: dropped });
}

export function mapOf(reader: Reader, keyReader?: Reader): Reader {
  return (value, reading) => {
    if (!isFields(value)) return refuseType('a mapping', value, reading);
    const kept: Fields = {};
    for (const key in value) {
      keyReader?.(key, reading);
      readField(reader, value[key], key, kept, reading);
    }
    return kept;
  };
}

export function listOf(reader: Reader): Reader {
  return (value, reading) => {
    if (!isList(value)) return refuseType('a list', value, reading);
    const kept: unknown[] = [];
    for (let index = 0; index < value.length; index++) {
      if (value[index] === null) continue;
      reading.path.push(index);
      const element = reader(value[index], reading);
      reading.path.pop();
      if (element !== undefined) kept.push(element);
    }
    return kept;
  };
}

/** A value of any shape that the engine does not read, less its nulls and the fields in `omitted`. */
export function anything(...omitted: readonly string[]): Reader {
  return anythingBut((key) => omitted.includes(key));
}

function anythingBut(isOmitted: (key: string) => boolean): Reader {
  const read: Reader = (value, reading) => {
    if (isOmitted(String(reading.path.at(-1)))) return undefined;
    if (typeof value === 'number' && !Number.isFinite(value)) return refuseType('a finite number', value, reading);
    if (typeof value === 'string' && value.includes('@') && reading.path.some((key) => isImageField(String(key)))) {
      return withoutCredentials(value);
    }
    if (typeof value !== 'object') return value;
    const { limits } = reading.options;
    if (reading.path.length >= limits.maxDepth) throw nestedTooDeep(reading.objectPlace(), limits);
    return (isList(value) ? list : map)(value, reading);
  };
  const list = listOf(read);
  const map = mapOf(read);
  return read;
}

/** Adjusts what a reader returns. */
export function amended<Value>(reader: Reader, amend: (value: Value) => Value | undefined): Reader {
  return (value, reading) => {
    const problemsBefore = reading.problemCount;
    const result = reader(value, reading);
    return result === undefined || reading.problemCount > problemsBefore ? result : amend(result as Value);
  };
}

export function readField(reader: Reader, value: unknown, key: string, kept: Fields, reading: Reading): void {
  if (value === null || value === undefined || key === '__proto__') return;
  reading.path.push(key);
  const result = reader(value, reading);
  reading.path.pop();
  if (result !== undefined) kept[key] = result;
}
