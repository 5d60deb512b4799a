import { readFileSync } from 'node:fs';
import { codegen } from '@graphql-codegen/core';
import * as typedDocuments from '@graphql-codegen/typed-document-node';
import * as operations from '@graphql-codegen/typescript-operations';
import { buildSchema, parse, stripIgnoredCharacters } from 'graphql';
import { filesUnder, inRoot } from './project.js';

const HEADER = '// Written by `npm run schemas` from schema.graphql and web/src/**/*.graphql.\n';

/** The TypeScript source of the console's operations. It throws if one of them does not match the schema. */
export async function consoleTypes(schemaText) {
  const schema = buildSchema(schemaText);
  const documents = filesUnder(inRoot('web/src'), '.graphql').map((location) => ({
    location,
    document: parse(readFileSync(location, 'utf8')),
  }));
  const source = await codegen({
    filename: 'graphql.ts',
    schema: parse(schemaText),
    schemaAst: schema,
    documents,
    plugins: [{ operations: {} }, { typedDocuments: {} }],
    pluginMap: { operations, typedDocuments },
    config: {
      documentMode: 'string',
      useTypeImports: true,
      disableDescriptions: true,
      strictScalars: true,
      scalars: { JSON: 'Record<string, unknown>', LabelMap: 'Record<string, string>' },
    },
  });
  // Each operation repeats its fragments, and all of that text goes into the bundle.
  const compact = source.replace(/(?<=new TypedDocumentString\(`)[^`]+/g, stripIgnoredCharacters);
  return HEADER + compact.trimEnd();
}
