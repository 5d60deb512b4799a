import { Args, Mutation, Query, ResolveField, Resolver } from '@nestjs/graphql';
import type { z } from 'zod';
import { argumentsClass, graphqlField, objectClass } from '../schema/graphql-types.js';
import type { Schema } from '../schema/inspect.js';
import { parseInput } from '../schema/parse.js';

// Nest's resolver decorators, taking zod schemas. A field is named after its method.

export interface FieldOptions {
  readonly name?: string;
  /** What resolving the field adds to a query's cost, beside its own fields; 1 by default. */
  readonly cost?: number;
}

type FieldDecorator = (result: Schema, description: string, options?: FieldOptions) => MethodDecorator;

function takingSchemas(decorator: typeof Query | typeof Mutation | typeof ResolveField): FieldDecorator {
  return (result, description, { name, cost } = {}) =>
    (target, key, descriptor) => {
      const { type, nullable } = graphqlField(result, 'output', String(key));
      const options: object = { name: name ?? String(key), description, nullable, complexity: cost };
      return (decorator as typeof Query)(() => type, options)(target, key, descriptor);
    };
}

export const QueryOf = takingSchemas(Query);
export const MutationOf = takingSchemas(Mutation);
/** Adds a field to the type of the class's `@ResolverOf`. Guards do not run for it. */
export const FieldOf = takingSchemas(ResolveField);

export function ResolverOf(parent: z.ZodObject): ClassDecorator {
  const type = objectClass(parent, 'output');
  return Resolver(() => type);
}

/** Declares the schema's fields as arguments, and hands them over validated. */
export function ArgsOf(schema: z.ZodObject): ParameterDecorator {
  return (target, key, index) => {
    const type = argumentsClass(schema, `${target.constructor.name}.${String(key)}`);
    Args({ type: () => type }, { transform: (args: unknown) => parseInput(schema, args) })(target, key, index);
  };
}
