import type { Type } from '@nestjs/common';
import {
  ArgsType,
  Field,
  Float,
  InputType,
  Int,
  type NullableList,
  ObjectType,
  registerEnumType,
  type ReturnTypeFuncValue,
} from '@nestjs/graphql';
import { z } from 'zod';
import { JsonScalar, LabelMapScalar } from './scalars.js';
import { type Direction, fieldsOf, type Named, nameOf, type Schema, unwrap } from './inspect.js';

/** A zod schema in the terms of Nest's code-first decorators. */
export interface GraphqlField {
  readonly type: ReturnTypeFuncValue;
  readonly nullable: boolean | NullableList;
  readonly description: string | undefined;
  readonly defaultValue: unknown;
}

/** Nest keeps its types for the whole process, so these are kept as long. */
const typesByName = new Map<string, { origin: Schema; type: object }>();

function requireName(schema: Schema, place: string): Named {
  const named = nameOf(schema);
  if (!named) throw new Error(`${place} needs .meta({ id }) to become a GraphQL type`);
  return named;
}

/** The type is registered before it is filled, since its fields may lead back to it. */
function once<Made extends object>(name: string, origin: Schema, type: Made, fill: (type: Made) => void): Made {
  const known = typesByName.get(name);
  if (known && known.origin !== origin) throw new Error(`Two schemas are both called ${name}`);
  if (known) return known.type as Made;
  typesByName.set(name, { origin, type });
  fill(type);
  return type;
}

function emptyClass(name: string): Type<object> {
  return Object.defineProperty(class extends Object {}, 'name', { value: name });
}

function addFields(target: Type<object>, schema: z.ZodObject, direction: Direction): void {
  for (const [key, field] of Object.entries(fieldsOf(schema))) {
    const { type, ...options } = graphqlField(field, direction, `${target.name}.${key}`);
    Field(() => type, options as object)(target.prototype as object, key);
  }
}

/** The class that stands for a named object. As input, its name ends in `Input`. */
export function objectClass(schema: z.ZodObject, direction: Direction, place = 'An object'): Type<object> {
  const { id, description, origin } = requireName(schema, place);
  const name = direction === 'input' ? `${id}Input` : id;
  return once(name, origin, emptyClass(name), (target) => {
    addFields(target, schema, direction);
    (direction === 'input' ? InputType : ObjectType)(name, { description })(target);
  });
}

/** A class whose fields become a GraphQL field's arguments. */
export function argumentsClass(schema: z.ZodObject, name: string): Type<object> {
  const target = emptyClass(name);
  addFields(target, schema, 'input');
  ArgsType()(target);
  return target;
}

function enumObject(schema: z.ZodEnum, place: string): object {
  const { id, description, origin } = requireName(schema, place);
  return once(id, origin, { ...schema.enum }, (values) => registerEnumType(values, { name: id, description }));
}

function coreType(core: Schema, direction: Direction, place: string): ReturnTypeFuncValue {
  if (core instanceof z.ZodObject) return objectClass(core, direction, place);
  if (core instanceof z.ZodEnum) return enumObject(core, place);
  if (core instanceof z.ZodArray) return [graphqlField(core.element, direction, place).type];
  if (core instanceof z.ZodRecord) return core.valueType instanceof z.ZodString ? LabelMapScalar : JsonScalar;
  if (core instanceof z.ZodNumber) return core.format?.includes('int') ? Int : Float;
  const { type } = core._zod.def;
  if (type === 'string') return String;
  if (type === 'boolean') return Boolean;
  if (type === 'unknown' || type === 'union') return JsonScalar;
  throw new Error(`${place} is a zod ${type}, which has no GraphQL type`);
}

export function graphqlField(schema: Schema, direction: Direction, place: string): GraphqlField {
  const { core, isNullable, defaultValue, description } = unwrap(schema, direction);
  const hasNullItems = core instanceof z.ZodArray && unwrap(core.element, direction).isNullable;
  const nullableList = isNullable ? 'itemsAndList' : 'items';
  return {
    type: coreType(core, direction, place),
    nullable: hasNullItems ? nullableList : isNullable || core instanceof z.ZodUnknown,
    description,
    defaultValue,
  };
}
