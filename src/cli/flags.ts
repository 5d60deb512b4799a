import { InvalidArgumentError, Option, type Command } from 'commander';
import { FORMATS, type Format } from './session.js';

const SECONDS_IN: Readonly<Record<string, number>> = { ms: 0.001, s: 1, m: 60, h: 3600, d: 86_400 };
const DURATION_PART = /(\d+(?:\.\d+)?)(ms|[smhd])/g;

export interface OutputFlags {
  readonly output: Format;
}

export interface ServerFlags {
  readonly server?: string;
  readonly token?: string;
}

export interface ClusterFlags extends ServerFlags {
  readonly cluster?: string;
  readonly context?: string;
  readonly kubeconfig?: string;
  readonly from?: readonly string[];
}

export interface ListFlags {
  readonly limit: number;
}

const OFFERED_WORDS = new WeakMap<object, readonly string[]>();

/** Notes the values that a flag's parser takes, for the shell to complete. */
export function offering<Parser extends object>(values: readonly string[], parser: Parser): Parser {
  OFFERED_WORDS.set(parser, values.map(asTyped));
  return parser;
}

export function wordsOfferedBy(parser: object | undefined): readonly string[] {
  return (parser && OFFERED_WORDS.get(parser)) ?? [];
}

export function addLimitFlag(command: Command): Command {
  const positive = (text: string): number => {
    if (wholeNumber(text) < 1) throw new InvalidArgumentError('Expected 1 or more.');
    return Number(text);
  };
  return command.option('--limit <count>', 'list only so many of the newest', positive, 50);
}

export function addOutputFlag(command: Command, formats: readonly Format[] = FORMATS): Command {
  return command.addOption(new Option('-o, --output <format>', 'how to print it').choices(formats).default('text'));
}

export function addServerFlags(command: Command): Command {
  return command
    .option('--server <url>', "the Stowage server's address (default: $STOWAGE_SERVER, or http://127.0.0.1:3000)")
    .option('--token <token>', 'its bearer token (default: $STOWAGE_TOKEN)');
}

export function addClusterFlags(command: Command): Command {
  return addServerFlags(command)
    .option('--cluster <name>', "the cluster's name on the server (default: $STOWAGE_CLUSTER, or the context's)")
    .option('--context <name>', 'the kubeconfig context (default: the current one)')
    .option('--kubeconfig <file>', 'the kubeconfig (default: $KUBECONFIG, or ~/.kube/config)');
}

/** Commander keeps the last of a flag's values. Of `--cluster a --cluster b`, that would answer for half. */
export function refuseRepeatedFlags(command: Command): void {
  for (const option of command.options.filter(({ required }) => required)) {
    let earlier: string | undefined;
    command.on(`option:${option.name()}`, (value: string) => {
      const isCollected = typeof command.getOptionValue(option.attributeName()) === 'object';
      if (!isCollected && (earlier ?? value) !== value) {
        command.error(`error: --${option.name()} is given twice, and takes one value`);
      }
      earlier = value;
    });
  }
  command.commands.forEach(refuseRepeatedFlags);
}

export function repeatable(value: string, earlier: readonly string[] = []): string[] {
  return [...earlier, value];
}

export function wholeNumber(text: string): number {
  if (!/^-?\d+$/.test(text)) throw new InvalidArgumentError('Expected a whole number.');
  return Number(text);
}

export function decimal(text: string): number {
  if (!/^\d+(\.\d+)?$/.test(text)) throw new InvalidArgumentError('Expected a number, such as 2 or 0.5.');
  return Number(text);
}

/** Seconds from a duration as kubectl takes it, such as `1m30s`. Days count too. */
export function duration(text: string): number {
  if (text === '0') return 0;
  if (text === '' || text.replace(DURATION_PART, '') !== '') {
    throw new InvalidArgumentError('Expected a duration with its unit, such as 90s, 5m or 1h30m.');
  }
  const parts = [...text.matchAll(DURATION_PART)];
  return parts.reduce((sum, [, amount, unit = '']) => sum + Number(amount) * (SECONDS_IN[unit] ?? 0), 0);
}

/** One of an API enum's values, which may be typed as `vpc-cni` for VPC_CNI. */
export function enumValue<Value extends string>(values: readonly Value[]): (text: string) => Value {
  return offering(values, (text: string): Value => {
    const value = values.find((known) => known === text.toUpperCase().replaceAll('-', '_'));
    if (value === undefined) throw new InvalidArgumentError(`Expected ${spelled(values)}.`);
    return value;
  });
}

export function spelled(values: readonly string[]): string {
  return new Intl.ListFormat('en-GB', { type: 'disjunction' }).format(values.map(asTyped));
}

function asTyped(value: string): string {
  return value.toLowerCase().replaceAll('_', '-');
}
