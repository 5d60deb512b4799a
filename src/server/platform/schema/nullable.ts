import { isRecord } from './inspect.js';

/** How OpenAPI 3.0, which has no type for it, says "null and nothing else". */
const ONLY_NULL = { type: 'object', nullable: true, enum: [null] };

/**
 * Makes a schema that is marked `nullable` really allow null. In OpenAPI 3.0 the mark only widens the `type` beside it:
 * a reference, an `enum` or a list of alternatives still refuses null.
 *
 *     { nullable: true, allOf: [Role] }  becomes  { anyOf: [Role, ONLY_NULL] }
 */
export function allowingNull(schema: unknown): unknown {
  if (!isRecord(schema) || schema.nullable !== true) return schema;
  if (schema.type !== undefined) {
    return Array.isArray(schema.enum) ? { ...schema, enum: [...new Set<unknown>(schema.enum).add(null)] } : schema;
  }
  const { description, default: fallback, ...rest } = schema;
  delete rest.nullable;
  const only: unknown = Array.isArray(rest.allOf) && rest.allOf.length === 1 ? rest.allOf[0] : rest;
  return { description, default: fallback, anyOf: [only, ONLY_NULL] };
}
