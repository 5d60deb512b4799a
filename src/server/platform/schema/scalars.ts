import { GraphQLScalarType } from 'graphql';

// Both pass values through as they are. The field's zod schema validates them, with the same errors as over REST.

export const JsonScalar = new GraphQLScalarType({ name: 'JSON', description: 'Any JSON value.' });

export const LabelMapScalar = new GraphQLScalarType({
  name: 'LabelMap',
  description: 'An object whose values are strings, such as labels. Keys with a dot or a slash need a variable.',
});
