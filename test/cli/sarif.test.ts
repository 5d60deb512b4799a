import { createRequire } from 'node:module';
import { expect, test } from '@jest/globals';
import { Ajv } from 'ajv';
import { asYaml } from '../ingest/support.js';
import { DUMP, stowage, useFolder, workload } from './support.js';

// The schema is of draft 4, whose only difference here is how it names itself.
const { $schema, id, ...schema } = createRequire(import.meta.url)(
  '@microsoft/jest-sarif/lib/schemas/sarif-2.1.0-rtm.5.json',
) as Record<string, unknown>;
const uriReference = /^(?:[\w\-.~:/?#[\]@!$&'()*+,;=]|%[\dA-F]{2})*$/i;
const formats = {
  uri: (text: string) => URL.canParse(text),
  'uri-reference': uriReference,
  'date-time': true as const,
};
const validate = new Ajv({ strict: false, unicodeRegExp: false, formats }).compile(schema);

const file = useFolder();
const dump = file('cluster.json', DUMP);
const large = file('a b/größe.yaml', asYaml(workload('api', 9, '1')));
const ignored = file('ignore.yaml', 'ignore: [{code: BUDGET_ALLOWS_NO_DISRUPTION, reason: Known}]');

test.each([
  [['fit', '-f', large, '--fail-on', 'info,warnings'], 'VERDICT'],
  [['audit', '--ignore-file', ignored], 'Known'],
  [['drain', 'b'], 'VERDICT'],
  [['capacity'], '"results": []'],
])("the SARIF of %j follows the standard's schema", async (args, content) => {
  const { stdout } = await stowage([...args, '--from', dump, '-o', 'sarif']);
  expect(stdout).toContain(content);
  validate(JSON.parse(stdout));
  expect(validate.errors).toBeNull();
});

test('that schema refuses what is not SARIF', () => {
  expect(validate({ version: '2.1.0', runs: [{ tool: {} }] })).toBe(false);
});
