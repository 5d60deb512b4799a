import { z } from 'zod';

export type Schema = z.core.$ZodType;

export interface Unwrapped {
  /** What is left under optional, nullable, default and the like. */
  readonly core: Schema;
  /** Whether a value may be null or absent. */
  readonly isNullable: boolean;
  /** In output, it stands in for a field that an answer of an earlier release lacks. */
  readonly defaultValue: unknown;
  readonly description: string | undefined;
}

/** Input and output differ where a schema has a default or converts its value. */
export type Direction = 'input' | 'output';

export function unwrap(schema: Schema, direction: Direction): Unwrapped {
  const description = z.globalRegistry.get(schema)?.description;
  const around = (inner: Schema, added: Partial<Unwrapped> = {}): Unwrapped => {
    const unwrapped = unwrap(inner, direction);
    return { ...unwrapped, description: description ?? unwrapped.description, ...added };
  };
  if (schema instanceof z.ZodOptional || schema instanceof z.ZodNullable) {
    return around(schema.unwrap(), { isNullable: true });
  }
  if (schema instanceof z.ZodDefault || schema instanceof z.ZodPrefault) {
    const { defaultValue } = schema.def;
    return around(schema.unwrap(), direction === 'input' ? { isNullable: true, defaultValue } : { defaultValue });
  }
  if (schema instanceof z.ZodReadonly || schema instanceof z.ZodLazy) return around(schema.unwrap());
  if (schema instanceof z.ZodPipe) return around(direction === 'input' ? schema.in : schema.out);
  return { core: schema, isNullable: false, defaultValue: undefined, description };
}

export interface Named {
  readonly id: string;
  readonly description: string | undefined;
  /** The schema that was given the id. `describe()` makes copies of it, which stand for the same type. */
  readonly origin: Schema;
}

export function nameOf(schema: Schema): Named | undefined {
  const { id, description } = z.globalRegistry.get(schema) ?? {};
  if (id !== undefined) return { id, description, origin: schema };
  return schema._zod.parent && nameOf(schema._zod.parent);
}

export function fieldsOf(schema: z.ZodObject): Readonly<Record<string, Schema>> {
  return schema.shape;
}

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}
