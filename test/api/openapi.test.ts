import { readFileSync } from 'node:fs';
import { beforeAll, expect, test } from '@jest/globals';
import { Ajv } from 'ajv';
import { allowingNull } from '../../src/server/platform/schema/nullable.js';
import { dumpOf, manifestOf } from './support/dumps.js';
import { inRoot } from './support/process.js';
import { useServer } from './support/server.js';

const server = useServer();
const newValidator = () => new Ajv({ strict: false, validateFormats: false });

test.each([
  ['a type', { type: 'string' }],
  ['an enum', { type: 'string', enum: ['RED'] }],
  ['a reference', { allOf: [{ $ref: 'colour' }] }],
  ['alternatives', { oneOf: [{ $ref: 'colour' }, { type: 'boolean' }] }],
])('a nullable schema with %s allows null, and nothing more', (_, schema) => {
  const validator = newValidator().addSchema({ type: 'string', enum: ['RED'] }, 'colour');
  const allows = validator.compile(allowingNull({ ...schema, nullable: true }) as object);
  expect([null, 'RED', 1, {}].map((value) => allows(value))).toEqual([true, true, false, false]);
});

beforeAll(() => server.upload('demo', readFileSync(inRoot('examples/demo-cluster.json'))));

test('real answers, with their nulls, match the document', async () => {
  const { paths, components } = await server.get('/openapi.json');
  const validator = newValidator().addSchema({ components }, 'api');
  const expectMatch = (method: string, route: string, answer: unknown) => {
    const { schema } = paths[`/v1/clusters/{cluster}${route}`][method].responses[200].content['application/json'];
    validator.validate({ $ref: `api${schema.$ref}` }, answer);
    expect([route, validator.errors]).toEqual([route, null]);
  };

  await server.upload('small', dumpOf(1));
  expectMatch('get', '', await server.get('/v1/clusters/small'));
  const questions = { fit: { manifest: manifestOf(500) }, drain: { nodes: ['general-1'] }, explain: {} };
  for (const [route, request] of Object.entries(questions)) {
    expectMatch('post', `/${route}`, await server.ask('demo', route, request));
  }
});
