import type { ApolloServerPlugin } from '@apollo/server';
import { maxDepthRule } from '@escape.tech/graphql-armor-max-depth';
import { getNamedType, getNullableType, GraphQLError, isLeafType, isListType, type ValidationRule } from 'graphql';
import { type ComplexityEstimator, getComplexity } from 'graphql-query-complexity';
import type { ErrorCode } from '../errors/api-error.js';

/** Bounds the work of parsing and validating, which comes before any other limit. */
export const MAX_QUERY_TOKENS = 5000;
const ASSUMED_LIST_LENGTH = 10;

function refusal(code: ErrorCode, message: string): GraphQLError {
  return new GraphQLError(message, { extensions: { code, http: { status: 400 } } });
}

export function depthLimit(maxDepth: number): ValidationRule {
  const error = (): GraphQLError => refusal('QUERY_TOO_DEEP', `The query nests more than ${maxDepth} levels deep.`);
  return maxDepthRule({
    n: maxDepth,
    flattenFragments: true,
    propagateOnRejection: false,
    onReject: [(context) => context?.reportError(error())],
  });
}

/** About the number of values in the response. */
const estimate: ComplexityEstimator = ({ type, field, args, childComplexity }) => {
  const own = typeof field.extensions.complexity === 'number' ? field.extensions.complexity : 1;
  if (typeof args.first === 'number') return own + Math.max(args.first, 1) * childComplexity;
  const isObjectList = isListType(getNullableType(field.type)) && !isLeafType(getNamedType(field.type));
  const isCountedAbove = type.name.endsWith('Connection') || type.name.startsWith('__');
  return own + (isObjectList && !isCountedAbove ? ASSUMED_LIST_LENGTH : 1) * childComplexity;
};

/** A plugin rather than a validation rule, since a page's size may be in a variable. */
export function costLimit(maxCost: number): ApolloServerPlugin {
  return {
    requestDidStart: () =>
      Promise.resolve({
        didResolveOperation({ schema, document, request: { operationName, variables } }) {
          let cost: number;
          try {
            cost = getComplexity({ schema, query: document, operationName, variables, estimators: [estimate] });
          } catch (error) {
            // The variables do not fit their types, or fragments multiply beyond counting.
            throw refusal('INVALID_REQUEST', (error as Error).message);
          }
          if (cost <= maxCost) return Promise.resolve();
          const advice = 'Ask for smaller pages or fewer questions.';
          throw refusal('QUERY_TOO_COSTLY', `The query costs ${cost}, and the limit is ${maxCost}. ${advice}`);
        },
      }),
  };
}
