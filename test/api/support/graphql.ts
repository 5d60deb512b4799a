import { buildClientSchema, getIntrospectionQuery, getNamedType, type GraphQLOutputType, isObjectType } from 'graphql';
import type { Client } from './server.js';

export async function schemaOf(client: Client) {
  return buildClientSchema((await client.graphql(getIntrospectionQuery())).data);
}

/** A selection of every field of a type, at every depth. */
export function everyField(type: GraphQLOutputType): string {
  const named = getNamedType(type);
  if (!isObjectType(named)) return '';
  const fields = Object.values(named.getFields()).map((field) => `${field.name} ${everyField(field.type)}`);
  return `{ ${fields.join(' ')} }`;
}

export const codeOf = (result: { errors?: { extensions: { code: string } }[] }) => result.errors?.[0]?.extensions.code;
