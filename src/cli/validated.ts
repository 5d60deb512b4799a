import type { z } from 'zod';
import { InputError } from '../engine/base/input-error.js';

export function validated<Schema extends z.ZodType>(schema: Schema, value: unknown): z.output<Schema> {
  const result = schema.safeParse(value);
  if (result.success) return result.data;
  const errors = result.error.issues.map(({ path, message }) => ({ path: path.map(String).join('.'), message }));
  throw new InputError('INVALID_REQUEST', errors);
}
