import { ApolloDriver, type ApolloDriverConfig } from '@nestjs/apollo';
import { type DynamicModule, Module } from '@nestjs/common';
import { APP_FILTER, APP_INTERCEPTOR, APP_PIPE } from '@nestjs/core';
import { GraphQLModule } from '@nestjs/graphql';
import { Pool } from 'pg';
import { Config } from './config.js';
import { Database } from './database/database.js';
import { Schemas } from './database/schemas.js';
import { ProblemFilter } from './http/problem.js';
import { graphqlOptions } from './graphql/options.js';
import { BodyReader } from './http/body.js';
import { JsonBodyInterceptor, SchemaPipe } from './http/validation.js';
import { Jobs } from './jobs.js';
import { type Logger, LOGGER } from './logger.js';
import { Workers } from './workers/workers.js';

/** What exists before the application does, and outlives it. */
export interface Resources {
  readonly config: Config;
  readonly logger: Logger;
  readonly pool: Pool;
  readonly schemas?: Schemas;
}

@Module({})
export class PlatformModule {
  static using({ config, logger, pool, schemas = new Schemas() }: Resources): DynamicModule {
    const shared = [
      { provide: Config, useValue: config },
      { provide: LOGGER, useValue: logger },
      { provide: Pool, useValue: pool },
      { provide: Schemas, useValue: schemas },
      { provide: Database, useFactory: () => new Database(pool, schemas) },
      BodyReader,
      Jobs,
      Workers,
    ];
    return {
      module: PlatformModule,
      global: true,
      imports: [GraphQLModule.forRoot<ApolloDriverConfig>({ driver: ApolloDriver, ...graphqlOptions(config, logger) })],
      providers: [
        ...shared,
        { provide: APP_FILTER, useClass: ProblemFilter },
        { provide: APP_INTERCEPTOR, useClass: JsonBodyInterceptor },
        { provide: APP_PIPE, useClass: SchemaPipe },
      ],
      exports: shared,
    };
  }
}
