// A program that was written against the release keeps working.
import { afterAll, beforeAll, describe, expect, test } from '@jest/globals';
import { Option } from 'commander';
import { buildSchema, findBreakingChanges, findDangerousChanges, printSchema } from 'graphql';
import { z } from 'zod';
import { createProgram, run } from '../../../src/cli/run.js';
import { Session } from '../../../src/cli/session.js';
import { environment } from '../../../src/server/platform/config.js';
import { EXAMPLE_MANIFEST } from '../support/dumps.js';
import { schemaOf } from '../support/graphql.js';
import { inRoot } from '../support/process.js';
import { TestServer } from '../support/server.js';
import { chartFacts, exitCodeFacts, flagFacts, metricFacts, readChart, settingFacts } from './facts.js';
import { openApiBreaks } from './openapi-breaks.js';
import { recorded, recordedJson, releasedStorage } from './recorded.js';

const server = new TestServer();
beforeAll(async () => server.start(await releasedStorage()));
afterAll(() => server.dispose());

/** The release's facts that hold no longer. */
function lost(file: string, facts: string[]) {
  const released = recorded(`${file}.txt`).toString().trim().split(/\r?\n/);
  return released.filter((fact) => !facts.includes(fact));
}

describe('OpenAPI', () => {
  const released = recordedJson('openapi');

  test('has no breaking change', async () => {
    expect(openApiBreaks(released, await server.get('/openapi.json'))).toEqual([]);
  });

  function breaksAfter(change) {
    const changed = structuredClone(released);
    change(changed.components.schemas, changed.paths);
    return openApiBreaks(released, changed);
  }

  test.each([
    ['GET /livez is gone', (_, paths) => delete paths['/livez']],
    ['GET /v1/clusters.query limit is gone', (_, paths) => (paths['/v1/clusters'].get.parameters = [])],
    ['GET /livez.200 is gone', (_, paths) => delete paths['/livez'].get.responses[200]],
    ['FitAnswer.fits is gone', ({ FitAnswer }) => delete FitAnswer.properties.fits],
    ['FitAnswer.fits is optional now', ({ FitAnswer }) => (FitAnswer.required = [])],
    [
      'FitAnswer.fits is of type boolean,null, not boolean',
      ({ FitAnswer }) => (FitAnswer.properties.fits.nullable = true),
    ],
    ['PatchInput.value is required now', ({ PatchInput }) => PatchInput.required.push('value')],
    [
      'PatchInput.path is of type integer, not string',
      ({ PatchInput }) => (PatchInput.properties.path.type = 'integer'),
    ],
    ['PatchInput.path has another maxLength', ({ PatchInput }) => (PatchInput.properties.path.maxLength = 9)],
    ['PatchInput.op has lost remove', ({ PatchOperation }) => PatchOperation.enum.pop()],
    ['DrainRequestInput.force has another default', (all) => (all.DrainRequestInput.properties.force.default = true)],
  ])('would fail with: %s', (fault, change) => {
    expect(breaksAfter(change)).toContain(fault);
  });

  test('may gain what no client trips over', () => {
    const additions = ({ FitAnswer, PatchInput, PatchOperation }) => {
      FitAnswer.properties.more = PatchInput.properties.more = { type: 'string' };
      FitAnswer.required.push('more');
      FitAnswer.properties.planId = { anyOf: [{ type: 'string' }, { type: 'null' }] };
      PatchInput.required.pop();
      PatchOperation.enum.push('move');
    };
    expect(breaksAfter(additions)).toEqual([]);
  });
});

describe('GraphQL', () => {
  const released = recordedJson('graphql');

  function breaksIn(text: string) {
    const schemas = [buildSchema(released), buildSchema(text)] as const;
    const defaults = findDangerousChanges(...schemas).filter(({ type }) => type === 'ARG_DEFAULT_VALUE_CHANGE');
    return [...findBreakingChanges(...schemas), ...defaults].map(({ description }) => description);
  }

  test('has no breaking change', async () => {
    expect(breaksIn(printSchema(await schemaOf(server)))).toEqual([]);
  });

  test.each([
    ['fits: Boolean!', 'doesFit: Boolean!', 'fits was removed'],
    ['fits: Boolean!', 'fits: Boolean', 'changed type'],
    ['force: Boolean = false', 'force: Boolean = true', 'changed defaultValue'],
  ])('would fail if %s became %s', (before, after, fault) => {
    expect(breaksIn(released.replace(before, after)).join()).toContain(fault);
  });
});

test('flags are as released, and a renamed or a mandatory one would fail', () => {
  const program = createProgram(new Session(process));
  expect(lost('flags', flagFacts(program))).toEqual([]);

  const drain = program.commands.find((command) => command.name() === 'drain');
  drain.options.find(({ long }) => long === '--force').long = '--forced';
  drain.addOption(new Option('--reason <text>').makeOptionMandatory());
  expect(lost('flags', flagFacts(program))).toEqual([
    'stowage drain --force takes no value',
    'stowage drain needs 0 arguments or flags',
  ]);
});

test('exit codes are as released, and an error that passed for a no would fail', async () => {
  expect(lost('exit-codes', await exitCodeFacts(run, server.url, EXAMPLE_MANIFEST))).toEqual([]);
  const alwaysNo = await exitCodeFacts(async () => 1, server.url, EXAMPLE_MANIFEST);
  expect(lost('exit-codes', alwaysNo)).toContain('stowage drain absent-node exits with 2');
});

test('settings are as released, and a narrower or a required one would fail', () => {
  expect(lost('settings', settingFacts(environment))).toEqual([]);

  const changed = (shape: object) => lost('settings', settingFacts(z.object({ ...environment.shape, ...shape })));
  expect(changed({ PORT: z.coerce.number().min(1).default(80) })).toEqual([
    'PORT is 3000 by default',
    'PORT reads 0 as 0',
  ]);
  expect(changed({ STOWAGE_LICENCE: z.string() })).toContain('HOST is 127.0.0.1 by default');
});

test('metrics are as released, and another name or label would fail', async () => {
  await server.get('/livez');
  const { text } = await server.api.get('/metrics');
  expect(lost('metrics', metricFacts(text))).toEqual([]);

  const changed = (before: string, after: string) => lost('metrics', metricFacts(text.replaceAll(before, after)));
  expect(changed('stowage_nodes', 'stowage_node_count')).toContain('stowage_nodes is a gauge');
  expect(changed('stowage_nodes{', 'stowage_nodes{arch="arm",')).toEqual(['stowage_nodes has the labels cluster']);
});

test("the chart's values are as released, and a moved or an unused one would fail", () => {
  const { values, templates } = readChart(inRoot(''));
  expect(lost('chart', chartFacts({ values, templates }))).toEqual([]);

  const changed = {
    values: { ...values, rbac: { enabled: true } },
    templates: templates.replaceAll('.schedule', '.cron'),
  };
  expect(lost('chart', chartFacts(changed))).toEqual([
    'snapshot.schedule is named in a template',
    'rbac.create is true by default',
    'rbac.create is named in a template',
  ]);
});
