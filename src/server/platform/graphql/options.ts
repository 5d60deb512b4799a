import type { ApolloServerPlugin } from '@apollo/server';
import { unwrapResolverError } from '@apollo/server/errors';
import {
  ApolloServerPluginCacheControlDisabled,
  ApolloServerPluginSchemaReportingDisabled,
  ApolloServerPluginUsageReportingDisabled,
} from '@apollo/server/plugin/disabled';
import type { ApolloDriverConfig } from '@nestjs/apollo';
import type { Request } from 'express';
import { GraphQLError, type GraphQLFormattedError } from 'graphql';
import type { Config } from '../config.js';
import { toGraphqlError } from '../http/problem.js';
import { report } from '../errors/report.js';
import type { Logger } from '../logger.js';
import { GraphqlContext } from '../http/graphql-context.js';
import { withAttempt } from './attempt.js';
import { costLimit, depthLimit, MAX_QUERY_TOKENS } from './limits.js';
import { paceLists } from './pacing.js';
import { stringifyReply } from './raw-json.js';

/** Gives a resolver's error the code that REST would, and keeps an unexpected one's text from the client. */
const reportErrors: ApolloServerPlugin<GraphqlContext> = {
  requestDidStart: () =>
    Promise.resolve({
      didEncounterErrors({ errors, contextValue: { req } }) {
        for (const error of errors.filter(({ path }) => path !== undefined)) {
          const { message, extensions } = toGraphqlError(report(unwrapResolverError(error), req.log), req);
          Object.assign(error, { message, extensions });
        }
        return Promise.resolve();
      },
    }),
};

/** Apollo gives every validation error one code, and quotes the whole of a bad variable, which may be a manifest. */
function formatError(formatted: GraphQLFormattedError, error: unknown): GraphQLFormattedError {
  const original = error instanceof GraphQLError ? error.originalError : undefined;
  const code = (original instanceof GraphQLError ? original.extensions.code : undefined) ?? formatted.extensions?.code;
  return {
    ...formatted,
    message: formatted.message.replace(
      /(got invalid value) .*?((?: at "[^"]*")?; (?:Field|Expected|\w+ cannot))/s,
      '$1$2',
    ),
    extensions: { ...formatted.extensions, code },
  };
}

export function graphqlOptions({ limits }: Config, logger: Logger): ApolloDriverConfig {
  return {
    autoSchemaFile: true,
    graphiql: false,
    introspection: true,
    persistedQueries: false,
    // No cookie is ever trusted, and a server without tokens refuses other sites itself. So plain `curl -d` may work.
    csrfPrevention: false,
    includeStacktraceInErrorResponses: false,
    autoTransformHttpErrors: false,
    logger,
    context: ({ req }: { req: Request }) => new GraphqlContext(req),
    parseOptions: { maxLexicalTokens: MAX_QUERY_TOKENS },
    validationRules: [depthLimit(limits.graphqlDepth)],
    transformSchema: (schema) => paceLists(withAttempt(schema), limits.questionSeconds),
    stringifyResult: stringifyReply,
    formatError,
    plugins: [
      costLimit(limits.graphqlCost),
      reportErrors,
      // Cache control would wrap every field of a large answer.
      ApolloServerPluginCacheControlDisabled(),
      ApolloServerPluginUsageReportingDisabled(),
      ApolloServerPluginSchemaReportingDisabled(),
    ],
  };
}
