// An interface as a list of sentences. A later release may add to the list, and keeps the promise while none is lost.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Readable } from 'node:stream';
import type { Command } from 'commander';
import { load } from 'js-yaml';
import type { z } from 'zod';
import type { run } from '../../../src/cli/run.js';

const distinct = (facts: string[]) => [...new Set(facts)].sort();

export function flagFacts(command: Command, path = command.name()): string[] {
  const args = command.registeredArguments;
  const needed = [...args.filter(({ required }) => required), ...command.options.filter(({ mandatory }) => mandatory)];
  return distinct([
    `${path} needs ${needed.length} arguments or flags`,
    ...command.aliases().map((alias) => `${path} is also called ${alias}`),
    ...args.map((_, index) => `${path} takes argument ${index + 1}`),
    ...(args.at(-1)?.variadic ? [`${path} takes any number of arguments`] : []),
    ...command.options.flatMap(({ long, short, required, optional, argChoices = [], defaultValue }) => [
      `${path} ${long} takes ${required ? 'a value' : optional ? 'a value or none' : 'no value'}`,
      // Whoever gave it a value still can.
      ...(optional ? [`${path} ${long} takes a value`] : []),
      ...(short ? [`${path} ${long} is also ${short}`] : []),
      ...argChoices.map((choice) => `${path} ${long} takes ${choice}`),
      ...(defaultValue === undefined ? [] : [`${path} ${long} is ${JSON.stringify(defaultValue)} by default`]),
    ]),
    ...command.commands.flatMap((child) => flagFacts(child, `${path} ${child.name()}`)),
  ]);
}

/** A yes, a no and an error wherever a command has them. They ask the recorded cluster `shop`. */
const COMMAND_LINES = [
  '--version',
  'absent-command',
  'fit -f - --replicas 1',
  'fit -f - --replicas 500',
  'fit -f absent.yaml',
  'fit -f - --absent-flag',
  'fit -f - --max-age 1s',
  'explain',
  'drain general-1 --ignore-daemonsets --delete-emptydir-data --force',
  'drain memory-2 --ignore-daemonsets --timeout 1m',
  'drain absent-node',
  'drainability',
  'upgrade general-1 --ignore-daemonsets --delete-emptydir-data --force',
  'upgrade general-1',
  'resilience',
  'capacity --by pool',
  'capacity --cluster absent',
  'headroom -f -',
  'headroom -f - --at-least 500',
  'scale-up -f - --replicas 1',
  'audit',
  'pod-limits',
  'max-pods --absent-flag',
  'token list',
  'token revoke absent',
];

export async function exitCodeFacts(runLine: typeof run, server: string, manifest: string): Promise<string[]> {
  const facts = [];
  const env = { STOWAGE_SERVER: server, STOWAGE_CLUSTER: 'shop' };
  for (const line of COMMAND_LINES) {
    const silent = { write: () => true };
    const terminal = { stdin: Readable.from([Buffer.from(manifest)]), stdout: silent, stderr: silent, env };
    facts.push(`stowage ${line} exits with ${await runLine(line.split(' '), terminal)}`);
  }
  return facts;
}

/** On and around the bounds that settings have. */
const SAMPLE_VALUES = [
  ...[0, 0.5, 1, 2, 60, 1000, 65_535, 86_400, 2 ** 25, 2 ** 28, 2 ** 40].map(String),
  ...[
    'true',
    'false',
    'debug',
    'info',
    'warn',
    'error',
    'silent',
    '0123456789abcdef',
    'postgres://db',
    'postgresql://db',
  ],
];
const DEPENDS_ON_THE_MACHINE = ['STOWAGE_WORKERS'];

export function settingFacts(environment: z.ZodObject): string[] {
  const defaults = Object.entries(environment.safeParse({}).data ?? {});
  return distinct([
    ...defaults.flatMap(([name, value]) =>
      DEPENDS_ON_THE_MACHINE.includes(name) ? [] : `${name} is ${value} by default`,
    ),
    ...Object.keys(environment.shape).flatMap((name) =>
      SAMPLE_VALUES.flatMap((text) => {
        const value = environment.safeParse({ [name]: text }).data?.[name];
        return value === undefined ? [] : `${name} reads ${text} as ${JSON.stringify(value)}`;
      }),
    ),
  ]);
}

/** Labels whose values are Stowage's own words, which queries name. */
const FIXED_LABELS = ['le', 'name', 'outcome', 'resource', 'result', 'state', 'unit', 'work'];

/** A label more would break a query that joins two series, so each series' labels are one fact. */
export function metricFacts(exposition: string): string[] {
  const types = [...exposition.matchAll(/^# TYPE (stowage_\w+) (\w+)/gm)].map(
    ([, name, type]) => `${name} is a ${type}`,
  );
  const series = [...exposition.matchAll(/^(stowage_\w+)(.*)/gm)].flatMap(([, name, rest]) => {
    const labels = [...rest.matchAll(/(\w+)="([^"]*)"/g)];
    return [
      `${name} has the labels ${labels.map(([, label]) => label).sort()}`,
      ...labels.filter(([, label]) => FIXED_LABELS.includes(label)).map(([pair]) => `${name} has ${pair}`),
    ];
  });
  return distinct([...types, ...series]);
}

export interface Chart {
  readonly values: Record<string, unknown>;
  readonly templates: string;
}

export function readChart(root: string): Chart {
  const read = (...path: string[]) => readFileSync(join(root, 'deploy/helm/stowage', ...path), 'utf8');
  const templates = readdirSync(join(root, 'deploy/helm/stowage/templates')).map((file) => read('templates', file));
  return { values: load(read('values.yaml')), templates: templates.join('\n') };
}

/** Passed on whole, so their keys are the user's, and their defaults are tuning. */
const FREE_FORM = ['env', 'resources', 'podAnnotations', 'nodeSelector'];

export function chartFacts({ values, templates }: Chart, prefix = ''): string[] {
  return Object.entries(values).flatMap(([key, value]) => {
    const path = prefix + key;
    const isMapping = typeof value === 'object' && value !== null && !Array.isArray(value);
    if (isMapping && !FREE_FORM.includes(key)) return chartFacts({ values: value, templates }, `${path}.`);
    return [
      isMapping ? `${path} is a mapping` : `${path} is ${JSON.stringify(value)} by default`,
      ...(new RegExp(`\\.${key}\\b`).test(templates) ? [`${path} is named in a template`] : []),
    ];
  });
}
