import { z } from 'zod';
import { InputError, type InputProblem } from '../../../engine/base/input-error.js';
import { fieldsOf, isRecord, type Schema, unwrap } from './inspect.js';

const MAX_PROBLEMS = 20;

function fieldOf(schema: Schema, key: string): Schema | undefined {
  if (schema instanceof z.ZodRecord) return schema.valueType;
  return schema instanceof z.ZodObject && Object.hasOwn(schema.shape, key) ? fieldsOf(schema)[key] : undefined;
}

/** Drops null fields, which GraphQL clients send for what they leave out. Free-form values stay as they are. */
function withoutNulls(schema: Schema, value: unknown): unknown {
  const { core } = unwrap(schema, 'input');
  if (Array.isArray(value) && core instanceof z.ZodArray) return value.map((item) => withoutNulls(core.element, item));
  if (!isRecord(value) || !(core instanceof z.ZodObject || core instanceof z.ZodRecord)) return value;
  return Object.fromEntries(
    Object.entries(value).flatMap(([key, item]) => {
      const field = fieldOf(core, key);
      if (!field) return [[key, item]];
      // In a patch, null has a meaning of its own.
      const isMeant = core instanceof z.ZodRecord && field instanceof z.ZodNullable;
      return item === null && !isMeant ? [] : [[key, withoutNulls(field, item)]];
    }),
  );
}

function problemsOf(issue: z.core.$ZodIssue, root: readonly string[]): InputProblem[] {
  const at = (...rest: string[]): string => z.core.toDotPath([...root, ...issue.path, ...rest]);
  if (issue.code !== 'unrecognized_keys') return [{ path: at(), message: issue.message }];
  return issue.keys.map((key) => ({ path: at(key), message: 'Unknown field' }));
}

/** Validates what a caller sent. `name` is the place of a value that is not a whole request. */
export function parseInput<Output>(schema: z.ZodType<Output>, value: unknown, name?: string): Output {
  const result = schema.safeParse(withoutNulls(schema, value), {
    error: (issue) => (issue.code === 'invalid_type' && issue.input === undefined ? 'Required' : undefined),
  });
  if (result.success) return result.data;
  const root = name === undefined ? [] : [name];
  const problems = result.error.issues.slice(0, MAX_PROBLEMS).flatMap((issue) => problemsOf(issue, root));
  throw new InputError('INVALID_REQUEST', problems.slice(0, MAX_PROBLEMS));
}

function fromJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}

/** Text that does not convert stays text, for validation to name. */
export function fromText(schema: Schema, value: unknown): unknown {
  const { core } = unwrap(schema, 'input');
  if (core instanceof z.ZodArray) {
    if (typeof value === 'string' && value.startsWith('[')) return fromJson(value);
    const items = [value].flat().flatMap((item) => (typeof item === 'string' ? splitList(item) : [item]));
    return items.map((item) => fromText(core.element, item));
  }
  if (typeof value !== 'string') return value;
  if (core instanceof z.ZodBoolean) return value === '' ? true : fromJson(value);
  if (core instanceof z.ZodNumber) return /^[-+]?\d*\.?\d+(e[-+]?\d+)?$/i.test(value) ? Number(value) : value;
  return core instanceof z.ZodObject || core instanceof z.ZodRecord ? fromJson(value) : value;
}

function splitList(text: string): string[] {
  return text.startsWith('{') ? [text] : text.split(',').filter((item) => item !== '');
}

/** Gives a query string's values the schema's types. Lists are repeated or comma-separated; objects are JSON. */
export function fromQueryString(schema: Schema, query: unknown): Record<string, unknown> {
  const { core } = unwrap(schema, 'input');
  return Object.fromEntries(
    Object.entries(isRecord(query) ? query : {}).map(([key, value]) => {
      const field = fieldOf(core, key);
      return [key, field ? fromText(field, value) : value];
    }),
  );
}
