import { z } from 'zod';
import { type Direction, isRecord, type Schema } from './inspect.js';

export interface OpenApiSchema {
  readonly schema: Record<string, unknown>;
  /** The named schemas that it refers to. */
  readonly components: Record<string, unknown>;
}

const DEFINITIONS = '#/definitions/';

/** Drops what zod writes for every integer and date, and says nothing to a reader. */
function tidy({ jsonSchema }: { jsonSchema: z.core.JSONSchema.BaseSchema }): void {
  if (jsonSchema.maximum === Number.MAX_SAFE_INTEGER) delete jsonSchema.maximum;
  if (jsonSchema.minimum === Number.MIN_SAFE_INTEGER) delete jsonSchema.minimum;
  if (jsonSchema.format === 'date-time') delete jsonSchema.pattern;
}

/** An answer may gain fields, which a generated client must not refuse. It has null, never a missing field. */
function asAnswer(schema: unknown): unknown {
  if (!isRecord(schema) || schema.type !== 'object' || !isRecord(schema.properties)) return schema;
  const required = [schema.required].flat();
  const fields = Object.entries(schema.properties).map(([key, field]): [string, unknown] => [
    key,
    required.includes(key) ? field : { ...(field as object), nullable: true },
  ]);
  const properties = Object.fromEntries(fields);
  return { ...schema, properties, required: Object.keys(properties), additionalProperties: undefined };
}

/** Converts a schema for OpenAPI 3.0. Types have the names that they have in GraphQL. */
export function openApiSchema(schema: Schema, direction: Direction): OpenApiSchema {
  // As a field, a named schema becomes a reference rather than a copy.
  const { properties, definitions } = z.toJSONSchema(z.object({ root: schema }), {
    target: 'openapi-3.0',
    io: direction,
    override: tidy,
  });
  const named = isRecord(definitions) ? definitions : {};
  const nameFor = (id: string): string => {
    const definition = named[id];
    return direction === 'input' && isRecord(definition) && definition.type === 'object' ? `${id}Input` : id;
  };
  const relink = (value: unknown): Record<string, unknown> =>
    JSON.parse(
      JSON.stringify(value, (_key, item: unknown) => (direction === 'output' ? asAnswer(item) : item)),
      (key, item: unknown) =>
        key === '$ref' && typeof item === 'string'
          ? `#/components/schemas/${nameFor(item.slice(DEFINITIONS.length))}`
          : item,
    ) as Record<string, unknown>;
  return {
    schema: relink(properties?.root),
    components: Object.fromEntries(Object.entries(named).map(([id, definition]) => [nameFor(id), relink(definition)])),
  };
}
