import { extendSchema, type GraphQLSchema, parse } from 'graphql';

const ATTEMPT = parse(`
  extend type Query {
    "Any queries. If one of them fails, this field alone is null, and its siblings are still answered."
    attempt: Query
  }
`);

/** An error nulls the nearest nullable field above it. The released queries are not nullable, and must stay so. */
export function withAttempt(schema: GraphQLSchema): GraphQLSchema {
  const extended = extendSchema(schema, ATTEMPT);
  const attempt = extended.getQueryType()?.getFields().attempt;
  if (attempt) attempt.resolve = () => ({});
  return extended;
}
