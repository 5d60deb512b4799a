import 'reflect-metadata';
import { describe, expect, test } from '@jest/globals';
import { NestFactory } from '@nestjs/core';
import { GraphQLSchemaBuilderModule, GraphQLSchemaFactory, Resolver } from '@nestjs/graphql';
import { type GraphQLObjectType, printType } from 'graphql';
import { z } from 'zod';
import { ArgsOf, QueryOf } from '../../../../src/server/platform/graphql/decorators.js';
import { graphqlField } from '../../../../src/server/platform/schema/graphql-types.js';
import { openApiSchema } from '../../../../src/server/platform/schema/json-schema.js';

const colour = z.enum(['RED', 'BLUE']).meta({ id: 'Colour', description: 'A colour.' });
const part = z.strictObject({ size: z.int().default(3), note: z.string().optional() }).meta({ id: 'Part' });
const thing = z
  .object({
    count: z.int().min(0),
    bytes: z.number().nullable(),
    colour: colour.describe('Its own colour.'),
    shade: colour.nullable(),
    labels: z.record(z.string(), z.string()),
    extra: z.record(z.string(), z.unknown()),
    parts: z.array(part),
    gaps: z.array(part.nullable()).optional(),
  })
  .meta({ id: 'Thing', description: 'A thing.' });

describe('GraphQL', () => {
  test('gets types, nullability, defaults and descriptions from zod', async () => {
    @Resolver()
    class ThingResolver {
      @QueryOf(thing, 'Finds a thing.')
      thing(@ArgsOf(z.object({ like: part, exact: z.boolean().default(true) })) args) {
        return args;
      }
    }
    const context = await NestFactory.createApplicationContext(GraphQLSchemaBuilderModule, { logger: false });
    const schema = await context.get(GraphQLSchemaFactory).create([ThingResolver]);
    const printed = (name: string) =>
      printType(schema.getType(name))
        .replace(/""".*?"""/gs, '')
        .replace(/\s+/g, ' ')
        .trim();

    expect(['Query', 'Thing', 'Part', 'PartInput', 'Colour'].map(printed)).toEqual([
      'type Query { thing(like: PartInput!, exact: Boolean = true): Thing! }',
      'type Thing { count: Int! bytes: Float colour: Colour! shade: Colour labels: LabelMap! extra: JSON! parts: [Part!]! gaps: [Part] }',
      'type Part { size: Int! note: String }',
      'input PartInput { size: Int = 3 note: String }',
      'enum Colour { RED BLUE }',
    ]);
    const type = schema.getType('Thing') as GraphQLObjectType;
    const descriptions = [type, type.getFields().colour, type.getFields().shade].map(({ description }) => description);
    expect(descriptions).toEqual(['A thing.', 'Its own colour.', 'A colour.']);
  });

  test.each([
    [z.object({ inner: z.object({}) }).meta({ id: 'Outer' }), 'Outer.inner needs .meta({ id })'],
    [z.object({ at: z.date() }).meta({ id: 'Dated' }), 'Dated.at is a zod date'],
    [
      z.object({ a: z.enum(['A']).meta({ id: 'Twin' }), b: z.enum(['B']).meta({ id: 'Twin' }) }).meta({ id: 'Pair' }),
      'both called Twin',
    ],
  ])('refuses a schema that it cannot express (%#)', (schema, message) => {
    expect(() => graphqlField(schema, 'output', 'test')).toThrow(message);
  });
});

describe('OpenAPI', () => {
  test('names input as GraphQL does, and keeps it strict', () => {
    expect(openApiSchema(part, 'input')).toEqual({
      schema: { $ref: '#/components/schemas/PartInput' },
      components: {
        PartInput: {
          type: 'object',
          properties: { size: { type: 'integer', default: 3 }, note: { type: 'string' } },
          additionalProperties: false,
        },
      },
    });
  });

  test('lets an answer grow, and gives it null for an absent field', () => {
    const { components } = openApiSchema(thing, 'output');
    expect(Object.keys(components).sort()).toEqual(['Colour', 'Part', 'Thing']);
    expect(components.Part).toEqual({
      type: 'object',
      properties: { size: { type: 'integer', default: 3 }, note: { type: 'string', nullable: true } },
      required: ['size', 'note'],
    });
  });
});
