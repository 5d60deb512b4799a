// schemas.js          writes schema.graphql, openapi.json and the console's GraphQL types from the code
// schemas.js --check  fails if they differ from it
import { readFileSync } from 'node:fs';
import { GraphQLSchemaHost } from '@nestjs/graphql';
import { lexicographicSortSchema, printSchema } from 'graphql';
import { Pool } from 'pg';
import build from './lib/build.js';
import { consoleTypes } from './lib/console-types.js';
import { inRoot, write } from './lib/project.js';

await build();
const { createApp } = await import('../dist/server/app.js');
const { Config } = await import('../dist/server/platform/config.js');
const { openApiDocument } = await import('../dist/server/platform/http/openapi.js');
const { createLogger } = await import('../dist/server/platform/logger.js');

const config = new Config({ STOWAGE_LOG_LEVEL: 'warn' });
// The pool never connects, since nothing is asked.
const app = await createApp({ config, logger: createLogger(config), pool: new Pool() });
const schema = printSchema(lexicographicSortSchema(app.get(GraphQLSchemaHost).schema));
const documents = {
  'schema.graphql': schema,
  'web/src/generated/graphql.ts': await consoleTypes(schema),
  'openapi.json': JSON.stringify(openApiDocument(app), null, 2),
};
await app.close();

for (const [file, text] of Object.entries(documents)) {
  if (!process.argv.includes('--check')) write(inRoot(file), `${text}\n`);
  else if (readFileSync(inRoot(file), 'utf8') !== `${text}\n`) {
    console.error(`${file} differs from the code; run \`npm run schemas\`.`);
    process.exitCode = 1;
  }
}
