import { z } from 'zod';
import { fieldsOf, isRecord, type Schema, unwrap } from './inspect.js';

/** For showing a stored request again: an answer has null where the request left a field out. */
export function withNulls<Value>(schema: Schema, value: Value): Value {
  const { core } = unwrap(schema, 'output');
  if (core instanceof z.ZodArray && Array.isArray(value)) {
    return value.map((item: unknown) => withNulls(core.element, item)) as Value;
  }
  if (!(core instanceof z.ZodObject && isRecord(value))) return value;
  const fields = Object.entries(fieldsOf(core)).map(([key, field]) => [key, withNulls(field, value[key] ?? null)]);
  return Object.fromEntries(fields) as Value;
}
