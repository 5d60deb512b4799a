import { z } from 'zod';
import { fieldsOf, isRecord, type Schema, unwrap } from './inspect.js';

/** For showing what was stored: an answer has a field's default, or null, where that lacks the field. */
export function withNulls<Value>(schema: Schema, value: Value): Value {
  const { core } = unwrap(schema, 'output');
  if (core instanceof z.ZodArray && Array.isArray(value)) {
    return value.map((item: unknown) => withNulls(core.element, item)) as Value;
  }
  if (!(core instanceof z.ZodObject && isRecord(value))) return value;
  const fields = Object.entries(fieldsOf(core)).map(([key, field]) => {
    const item = value[key] === undefined ? unwrap(field, 'output').defaultValue : value[key];
    return [key, withNulls(field, item ?? null)] as const;
  });
  return Object.fromEntries(fields) as Value;
}
